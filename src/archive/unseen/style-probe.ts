import type { Snapshot } from '../../model/archive/snapshot.ts';
import { readableUrl } from '../../extract/resolve-url.ts';
import { declarationsIn } from '../css/declarations-of.ts';
import { mayHoldUrl } from '../css/replace-urls.ts';
import { DOCTYPES } from '../draft-of-snapshot.ts';
import { type Draft, type Root, rootOf, select } from '../draft.ts';
import { HTML } from '../namespaces.ts';
import { WRITTEN_TRANSFORM } from './concealment.ts';
import { CHANGES, PROBE_FLAGS, probeCss, type Situation, forProbe } from './probe-css.ts';

/** For a page that was never shown, and a frame that was folded away. */
const USUAL_WINDOW = { width: 1280, height: 800, isDark: false };
const POLICY = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`;
const LOADS_OR_RUNS = /^(src|srcset|srcdoc|data|poster|background|(xlink:)?href|http-equiv|autofocus|is|d|on.*)$/;
const INERT_TAGS: Record<string, string> = { iframe: 'img', frame: 'img', link: 'style', script: 'template' };

/** The browser's own cascade over a draft. Nothing is laid out, so lengths are as they were declared. */
export interface StyleProbe {
  styleOf: (element: Element, pseudo?: string) => CSSStyleDeclaration;
  /** Changes what `styleOf` answers for. `opened` gives declarations that beat all others. False for paper that has no rules of its own. */
  assume: (situation: Situation, opened?: ReadonlyMap<Element, string>, openers?: Element[]) => boolean;
  /** Follows a change to an element's style attribute. */
  updateStyle: (element: Element) => void;
}

/** What a probe needs of a draft. */
export type Styled = Pick<Draft, 'document' | 'sheets' | 'addedSheets' | 'live' | 'shadowRoots'> & {
  snapshot: Pick<Snapshot, 'mode' | 'live'>;
};

/** Gives `use` a probe, which is a bare twin of the draft in a frame of its own. It starts at rest. */
export function withStyleProbe<Result>(draft: Styled, use: (probe: StyleProbe) => Result): Result {
  const shownIn = draft.snapshot.live?.window;
  const { width, height, isDark } = shownIn?.width ? shownIn : USUAL_WINDOW;
  const frame = document.createElement('iframe');
  frame.sandbox.value = 'allow-same-origin';
  frame.style.cssText = `position:fixed;visibility:hidden;border:0;width:${width}px;height:${height}px;color-scheme:${isDark ? 'dark' : 'light'}`;
  document.body.append(frame);
  try {
    // Media queries see the frame's size only once it has been laid out.
    frame.getBoundingClientRect();
    return use(probeIn(frame.contentWindow as Window & typeof globalThis, draft));
  } finally {
    frame.remove();
  }
}

function probeIn(view: Window & typeof globalThis, draft: Styled): StyleProbe {
  const page = view.document;
  page.write(DOCTYPES[draft.snapshot.mode] + POLICY);
  page.close();
  for (const name of [...Object.values(CHANGES), WRITTEN_TRANSFORM])
    view.CSS.registerProperty({ name, syntax: '*', inherits: false });
  const twins = new Map<Element | Root, Element | Root>();
  const twinOf = (element: Element): HTMLElement => twins.get(element) as HTMLElement;
  const root = makeTwin(draft.document.documentElement, page, draft, twins) as HTMLElement;
  twins.set(draft.document, root);
  // The browser then computes only the styles that are asked for.
  root.style.setProperty('display', 'none', 'important');
  page.documentElement.replaceWith(root);
  for (const target of linkTargetsIn(draft)) twinOf(target).setAttribute(PROBE_FLAGS.linked, '');

  const sheets = Array.from(draft.sheets).flatMap(([owner, rules]) => {
    const home = draft.addedSheets.get(owner);
    const style = home ? twins.get(home)?.appendChild(page.createElement('style')) : twinOf(owner);
    return style && rules.length > 0 ? { style, rules } : [];
  });
  let undo: (() => void)[] = [];
  const override = (twin: Element, name: string, value: string): void => {
    const before = twin.getAttribute(name);
    undo.unshift(() => (before === null ? twin.removeAttribute(name) : twin.setAttribute(name, before)));
    twin.setAttribute(name, `${before ?? ''};${value}`);
  };
  const assume: StyleProbe['assume'] = (situation, opened = new Map(), openers = []) => {
    if (situation === 'print' && !hasMedia) return false;
    for (const step of undo) step();
    undo = [];
    for (const [element, declarations] of opened) override(twinOf(element), 'style', styleForProbe(declarations));
    for (const opener of openers) override(twinOf(opener), PROBE_FLAGS.opener, '');
    // Components often share one sheet.
    const texts = new Map<unknown, string>();
    for (const { style, rules } of sheets) {
      const css = texts.get(rules) ?? probeCss(rules, situation);
      texts.set(rules, css);
      if (style.textContent !== css) style.textContent = css;
    }
    return true;
  };
  assume('rest');
  const hasMedia = sheets.some(({ style }) => /@media[^{]*(print|screen)/i.test(style.textContent));
  return {
    assume,
    styleOf: (element, pseudo) => view.getComputedStyle(twinOf(element), pseudo),
    updateStyle: (element) => twinOf(element).setAttribute('style', styleForProbe(element.getAttribute('style') ?? '')),
  };
}

function styleForProbe(style: string): string {
  return mayHoldUrl(style) || style.includes('transform') ? declarationsIn(style).map(forProbe).join('') : style;
}

function makeTwin(element: Element, page: Document, draft: Styled, twins: Map<Node, Node>): Element {
  const { localName, namespaceURI, shadowRoot } = element;
  const twin =
    namespaceURI === HTML
      ? page.createElement(Object.hasOwn(INERT_TAGS, localName) ? (INERT_TAGS[localName] as string) : localName)
      : page.createElementNS(namespaceURI, localName);
  twins.set(element, twin);
  for (const name of element.getAttributeNames()) {
    if (LOADS_OR_RUNS.test(name) && !(name === 'href' && localName === 'a')) continue;
    const value = element.getAttribute(name) ?? '';
    twin.setAttribute(name, name === 'style' ? styleForProbe(value) : value);
  }
  const { states, topLayer } = draft.live.get(element) ?? {};
  if (states) twin.setAttribute(PROBE_FLAGS.states, states.join(' '));
  if (topLayer) (twin as HTMLElement).style.setProperty('display', topLayer.display, 'important');
  const fill = (from: ParentNode, to: ParentNode): void => {
    for (let child = from.firstElementChild; child; child = child.nextElementSibling)
      to.append(makeTwin(child, page, draft, twins));
    // For `:empty`.
    if (from.firstChild && !to.firstChild && localName !== 'style') to.append(' ');
  };
  fill(element, twin);
  if (shadowRoot) {
    const shadow = twin.attachShadow({ mode: 'open' });
    twins.set(shadowRoot, shadow);
    fill(shadowRoot, shadow);
  }
  return twin;
}

/** The element that a link within the page leads to. */
export function targetOf(link: Element): Element | null {
  const href = link.getAttribute('href') ?? '';
  if (!href.startsWith('#')) return null;
  const root = rootOf(link);
  return (
    root.getElementById(href.slice(1)) ?? (href.includes('%') ? root.getElementById(readableUrl(href.slice(1))) : null)
  );
}

function linkTargetsIn(draft: Styled): Element[] {
  return select(draft, 'a[href^="#"]').flatMap((link) => targetOf(link) ?? []);
}
