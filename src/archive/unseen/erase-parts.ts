import type { Concealed } from '../../model/archive/snapshot.ts';
import { probeOf } from '../css/may-match.ts';
import { preludesOf } from '../css/rewrite-selectors.ts';
import { compoundsOf, type Selector } from '../css/selector.ts';
import { addSheet } from '../css/sheet-owners.ts';
import { addStyle, create, type Draft, removeAttributes, rootOf } from '../draft.ts';
import { drawnChildren } from '../drawn-parent.ts';
import { HTML } from '../namespaces.ts';
import { hasWords } from './concealment.ts';

/** These act on the rest of the page from wherever they stand. */
const ACTS_ELSEWHERE = 'style, link, script, map, svg [id]';
/** A label, a rule or an assigned element elsewhere may depend on these. */
const USED_ELSEWHERE = 'slot, input[id]:is([type=checkbox], [type=radio])';
const FIGURE_SPACE = '\u2007';
const GAP_STYLE = `
  sp-gap { all: unset !important; padding-inline-start: var(--sp-gap, 0) !important }
  sp-gap[blurred] { background: color-mix(in srgb, currentColor 30%, transparent) !important }`;

export interface Erasure extends Concealed {
  element: Element;
  /** Whether the part takes up room that the page's layout needs, or paints something. */
  keepsRoom: boolean;
}

/** Takes the text, pictures and frames out of parts, other than what is `spared`. Their boxes stay as they were. */
export function eraseParts(parts: Erasure[], spared: ReadonlySet<Element>, draft: Draft): void {
  const needed = [USED_ELSEWHERE, ...askedForByHas(draft)].join();

  /** Removes what is under an element and is not needed. Tells whether the element itself is. */
  function thin(element: Element): boolean {
    if (spared.has(element) || element.matches(ACTS_ELSEWHERE)) return true;
    const children = [...(element.shadowRoot?.children ?? []), ...element.children];
    const unneeded = children.filter((child) => !thin(child));
    // A space keeps `:empty` false.
    for (const child of unneeded) child.replaceWith(' ');
    return unneeded.length < children.length || element.matches(needed);
  }

  function eraseBox(element: Element, part: Erasure): void {
    if (spared.has(element) || /^(style|link|script)$/.test(element.localName)) return;
    eraseOwn(element, part, draft);
    dropContent(element, part, draft);
    for (const child of drawnChildren(element)) if (child instanceof Element) eraseBox(child, part);
  }

  for (const part of parts) {
    const { element, scope, keepsRoom } = part;
    if (scope === 'text') {
      if (!spared.has(element)) eraseOwn(element, part, draft);
      continue;
    }
    if (!keepsRoom) thin(element);
    eraseBox(element, part);
  }
}

/** What a `:has()` looks for, since taking that away could restyle something that shows. */
function askedForByHas(draft: Draft): string[] {
  const within = (selector: Selector, isAsked: boolean): string[] => [
    ...(isAsked
      ? compoundsOf(selector).flatMap(({ parts }) => (parts.length > 0 ? (probeOf(parts, true).test ?? '*') : []))
      : []),
    ...selector.flatMap(({ name, selectors = [] }) => selectors.flatMap((inner) => within(inner, name === 'has'))),
  ];
  const selectors = [...preludesOf(draft, (prelude) => prelude.includes(':has(')).values()].flat();
  return [...new Set(selectors.flatMap((selector) => within(selector, false)))].map((test) => `:is(${test})`);
}

function eraseOwn(element: Element, part: Erasure, draft: Draft): void {
  draft.erased.set(element, part);
  if (element instanceof HTMLOptionElement) keepWidthOfMenu(element, draft);
  const lines = draft.live.get(element)?.lines;
  const takesGaps = element.namespaceURI === HTML && !/^(textarea|option|select)$/.test(element.localName);
  for (const [index, text] of drawnChildren(element).filter(hasWords).entries()) {
    const widths = takesGaps ? lines?.[index] : undefined;
    if (!part.keepsRoom || element.localName === 'textarea') text.data = ' ';
    else if (part.how === 'masked') text.data = '•'.repeat(text.data.trim().length);
    else if (widths?.some((width) => width > 0)) leaveGap(text, widths, part, draft);
    else text.data = blanksFor(text.data);
  }
}

/** A menu is as wide as its longest option, even a hidden one. */
function keepWidthOfMenu(option: Element, { live, erased }: Draft): void {
  const menu = option.closest('select');
  const [width] = (menu && !erased.has(menu) && live.get(menu)?.size) || [];
  if (menu && width && !menu.getAttribute('style')?.includes('min-width'))
    addStyle(menu, `min-width:min(100%,${width}px)`);
}

/** An empty line of the same width for each line of a text. */
function leaveGap(text: Text, widths: number[], { how }: Erasure, draft: Draft): void {
  // A character of no width gives the line its height.
  const lines = widths.map((width) =>
    create(draft, 'sp-gap', { style: `--sp-gap:${width}px`, ...(how === 'blurred' && { blurred: '' }) }, '\ufeff'),
  );
  const [only, second] = lines;
  const gap = only && !second ? only : create(draft, 'sp-gap');
  if (second) gap.append(...lines.flatMap((line) => ['\n', line]).slice(1));
  text.replaceWith(gap);
  addSheet(draft, rootOf(gap), GAP_STYLE);
}

/** About as long as the text, where no tab could measure it. The lengths of its words do not show. */
function blanksFor(text: string): string {
  const { length } = text.trim().replace(/\s+/g, ' ');
  return `${FIGURE_SPACE.repeat(5)} `.repeat(Math.ceil(length / 6)).slice(0, length);
}

function dropContent(element: Element, { keepsRoom, how }: Erasure, draft: Draft): void {
  // A blurred picture shows.
  if (how === 'blurred' && !/frame|object|embed/.test(element.localName)) return;
  if (!/^(img|source|iframe|frame|object|embed|video|audio|canvas)$/.test(element.localName)) return;
  const { size: [width = 0, height = 0] = [], states, isUndrawn } = draft.live.get(element) ?? {};
  if (keepsRoom && width + height > 0) addStyle(element, `box-sizing:border-box;width:${width}px;height:${height}px`);
  // A picture without a file takes its size only as a box.
  if (keepsRoom && width + height > 0 && element.localName === 'img')
    addStyle(element, 'content:linear-gradient(#0000,#0000)');
  const lazy = element.getAttributeNames().filter((name) => name.startsWith('data-') && element.getAttribute(name));
  removeAttributes(element, 'src', 'srcset', 'srcdoc', 'data', 'poster', ...lazy);
  draft.live.set(element, { states, isUndrawn });
}
