import type { Concealed, Concealment } from '../../model/archive/snapshot.ts';
import type { Draft } from '../draft.ts';
import { drawnChildren, drawnParent, drawnWithin, isWithin } from '../drawn-parent.ts';
import { HTML, SVG } from '../namespaces.ts';
import { concealmentOfBox, concealmentOfPlace, concealmentOfText, hasWords, isInvisible } from './concealment.ts';
import type { StyleProbe } from './style-probe.ts';

/** These hold no text of the page's, or are dealt with by other passes. A browser hides the last three by itself. */
const NOT_CONTENT =
  /^(style|link|meta|script|noscript|template|source|track|param|map|area|br|wbr|title|desc|defs|symbol|datalist|rp|annotation(-xml)?)$/;
const SHOWS_A_VALUE = /^(input|textarea)$/;

export type Parts = Map<Element, Concealed>;

export function isContent({ localName }: Element): boolean {
  return !NOT_CONTENT.test(localName);
}

/** The outermost elements that may be concealed or hold what is. The tab has seen that all others show. */
export function suspectsIn(draft: Draft, trustsTab: boolean): Element[] {
  if (!trustsTab) return [draft.document.body];
  return outermost(draft.live.keys().filter((element) => draft.live.get(element)?.concealed && element.isConnected));
}

function outermost(elements: Iterable<Element>): Element[] {
  const all = new Set(elements);
  const isInner = (element: Element): boolean => {
    const parent = drawnParent(element);
    return parent !== null && isWithin(parent, all);
  };
  return [...all].filter((element) => !isInner(element));
}

/** Each element under the suspects that does not show when the copy is opened, and why. */
export function concealedAtRest(suspects: Element[], draft: Draft, probe: StyleProbe): Parts {
  const found: Parts = new Map();
  const visit = (element: Element, isShown: boolean): void => {
    if (!isContent(element)) return;
    const seen = draft.live.get(element)?.concealed;
    const byLayout =
      seen && seen !== 'by-style'
        ? ({ how: seen, scope: seen === 'camouflaged' ? 'text' : 'box', byLayout: true } as const)
        : undefined;
    const byStyle = concealedByStyle(element, probe);
    // A style only hints at a place. A tab that showed the element knows better.
    const isOverruled = isShown && !seen && (byStyle?.how === 'off-page' || byStyle?.how === 'flat');
    const concealed = (isOverruled ? undefined : byStyle) ?? byLayout;
    if (concealed) found.set(element, concealed);
    for (const child of drawnChildren(element)) if (child instanceof Element) visit(child, isShown && !seen);
  };
  for (const suspect of suspects) visit(suspect, draft.snapshot.live !== undefined);
  return found;
}

/** The parts at or under the roots that `stays` takes, without those inside a box that it took. */
export function stillConcealed(
  roots: Element[],
  concealed: Parts,
  stays: (element: Element, atRest: Concealed) => boolean = () => true,
): Parts {
  const found: Parts = new Map();
  const visit = (element: Element): void => {
    const atRest = concealed.get(element);
    if (atRest && stays(element, atRest)) {
      found.set(element, atRest);
      if (atRest.scope === 'box') return;
    }
    for (const child of drawnChildren(element)) if (child instanceof Element) visit(child);
  };
  outermost(roots).forEach(visit);
  return found;
}

export function boxesOf(parts: Parts): Set<Element> {
  return new Set(parts.keys().filter((element) => parts.get(element)?.scope === 'box'));
}

/** Whether an element's style conceals it in the situation that the probe assumes. */
export function concealedByStyle(element: Element, probe: StyleProbe): Concealed | undefined {
  // The chosen option shows in its menu, even where the list hides it.
  if (element instanceof HTMLOptionElement && element.selected) return undefined;
  const style = probe.styleOf(element);
  const how = concealmentOfBox(style) ?? (element.namespaceURI === HTML ? concealmentOfPlace(style) : undefined);
  if (how) return { how, scope: 'box' };
  if (isInvisible(style)) {
    const isWhole = drawnWithin(element).every((inner) => isInvisible(probe.styleOf(inner)));
    return { how: 'invisible', scope: isWhole ? 'box' : 'text' };
  }
  const hasText = SHOWS_A_VALUE.test(element.localName) || drawnChildren(element).some(hasWords);
  const ofText = hasText ? concealmentOfOwnText(element, style, probe.styleOf) : undefined;
  return ofText && { how: ofText, scope: 'text' };
}

/** Takes an element of the page or of a draft. */
export function concealmentOfOwnText(
  element: Element,
  style: CSSStyleDeclaration,
  styleOf: (element: Element) => CSSStyleDeclaration,
): Concealment | undefined {
  if (element.namespaceURI === SVG) return style.fill === 'none' && style.stroke === 'none' ? 'inkless' : undefined;
  const how = concealmentOfText(style);
  // Clear letters show where a background is cut to their shape.
  for (let at: Element | null = element; how === 'inkless' && at; at = drawnParent(at))
    if (styleOf(at).backgroundClip.includes('text')) return undefined;
  return how;
}
