import { codeOf, listingIn } from '../../extract/article/listings.ts';
import { BLOCKS, HEADINGS, MEDIA } from '../../extract/article/prose.ts';
import { makeElement } from '../../extract/make-element.ts';

const KEPT_TAGS = new Set(
  `a abbr address aside b bdi bdo blockquote br caption cite code col colgroup dd del details dfn dl dt em figcaption figure
  h1 h2 h3 h4 h5 h6 hr i ins kbd li mark ol p q rp rt ruby s samp section small strong sub summary sup table tbody td
  tfoot th thead time tr u ul var wbr`.split(/\s+/),
);
const RENAMED: Record<string, string> = { tt: 'code', strike: 's', acronym: 'abbr' };
const KEPT_ATTRIBUTES = 'id lang dir href title colspan rowspan span scope start reversed value datetime'.split(' ');
/** What a writer means by an inline style, as opposed to how a site lays it out. */
const KEPT_STYLES = ['font-variant-caps', 'text-decoration-line', 'text-align'];
const DROPPED =
  'script, style, link, meta, template, noscript, select, textarea, .copybutton, input:not([type=checkbox])';
const CALLOUT =
  /(^|\s)(admonition|callout|alert|notecard|note|warning|caution|tip|important|sidebar|sidenote|marginnote)(\s|$)/;

/** Puts in the copy the page's own element for a picture, player or frame, about which the save knows more, or nothing. */
export type MediaSource = (element: Element) => Element | undefined;

/** An article's content as plain semantic markup, with its text exactly as it was and none of the site's styling. */
export function readingMarkup(parent: Element, page: Document, mediaFor: MediaSource): Node[] {
  const childrenOf = (element: Element): Node[] =>
    [...element.childNodes].flatMap((node) => {
      if (node instanceof Text) return page.createTextNode(runningText(node, element));
      return node instanceof Element ? convert(node) : [];
    });

  function convert(element: Element): Node[] {
    if (element.matches(DROPPED) || isControl(element)) return [];
    if (element.matches(MEDIA)) return [mediaFor(element) ?? []].flat();
    if (element.localName === 'math') return [page.importNode(element, true)];
    if (element.localName === 'input') return [page.createTextNode(element.hasAttribute('checked') ? '☑ ' : '☐ ')];
    const listing = listingIn(element);
    if (listing) return [make('pre', element, [codeOf(listing, page)])];
    const copy = make(tagFor(element), element, childrenOf(element));
    if (copy.localName === 'table') return [makeElement(page, 'div', { class: 'table' }, copy)];
    if (copy.localName === 'details') copy.setAttribute('open', '');
    const isWrapper = copy.matches('span, div') && !copy.hasAttributes();
    if (isWrapper && (copy.localName === 'span' || holdsOnlyBlocks(copy))) return [...copy.childNodes];
    return isBlank(copy) ? anchorsIn(copy) : [copy];
  }

  function make(tag: string, original: Element, children: Node[]): HTMLElement {
    const copy = page.createElement(tag);
    for (const name of KEPT_ATTRIBUTES) {
      const value = original.getAttribute(name);
      if (value !== null) copy.setAttribute(name, value);
    }
    if (original.matches('a[name]:not([id])')) copy.id = original.getAttribute('name') ?? '';
    if (original.matches('ol[type]')) copy.setAttribute('type', original.getAttribute('type') ?? '');
    if (original instanceof HTMLElement && original.hasAttribute('style')) {
      for (const name of KEPT_STYLES) copy.style.setProperty(name, original.style.getPropertyValue(name));
    }
    if (original.matches('center, [align=center]:not(table)')) copy.style.textAlign = 'center';
    for (const child of children) copy.append(child);
    return copy;
  }

  function anchorsIn(blank: Element): Node[] {
    const ids = [blank, ...blank.querySelectorAll('[id]')].map(({ id }) => id).filter(Boolean);
    const space = blank.matches(BLOCKS) ? '' : blank.textContent;
    return [...ids.map((id) => Object.assign(page.createElement('span'), { id })), page.createTextNode(space)];
  }

  return childrenOf(parent);
}

/** Without the indentation of the page's source. */
function runningText({ data }: Text, parent: Element): string {
  return !data.includes('\n') || parent.closest('code') ? data : data.replace(/[ \t]*\n[ \t\n]*/g, '\n');
}

function tagFor(element: Element): string {
  const { localName } = element;
  if (element.matches('table, tbody, tr, td') && isLayoutTable(element.closest('table'))) return 'div';
  if (element.matches('div, section') && CALLOUT.test(element.className)) return 'aside';
  if (KEPT_TAGS.has(localName)) return localName;
  const holdsBlocks = element.querySelector(BLOCKS) !== null;
  if (element.matches(BLOCKS)) return holdsBlocks || element.matches('figcaption *, li > :only-child') ? 'div' : 'p';
  return RENAMED[localName] ?? (holdsBlocks ? 'div' : 'span');
}

function isLayoutTable(table: HTMLTableElement | null): boolean {
  return (
    table !== null && (table.role === 'presentation' || (table.rows.length === 1 && table.rows[0]?.cells.length === 1))
  );
}

/** A button that is not a word in a sentence, or the sign beside a heading that links to the heading. */
function isControl(element: Element): boolean {
  if (element.localName === 'button') return !element.closest('p, li, td, h2, h3, h4') && !element.querySelector('img');
  const isSelfLink =
    element.matches('a[href*="#"]') && element.closest(`${HEADINGS}, dt, caption, figcaption`) !== null;
  return (
    isSelfLink && !element.id && /^[\s¶§#🔗\p{Co}\p{Cf}]*$/u.test(element.textContent) && !element.hasAttribute('name')
  );
}

function holdsOnlyBlocks(element: Element): boolean {
  return [...element.childNodes].every((node) =>
    node instanceof Element ? node.matches(`${BLOCKS}, span[id]:empty`) : !node.textContent?.trim(),
  );
}

function isBlank(element: Element): boolean {
  const meansSomethingEmpty = 'br, wbr, hr, col, colgroup, td, th';
  return (
    !element.matches(meansSomethingEmpty) &&
    !element.textContent.trim() &&
    !element.querySelector(`${MEDIA}, math, hr, td, th${element.matches(BLOCKS) ? '' : ', br'}`)
  );
}
