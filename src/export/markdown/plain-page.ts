import { footnotesIn } from '../../extract/article/footnotes.ts';
import { revealFormulas } from '../../extract/article/formulas.ts';
import { codeOf, listingIn } from '../../extract/article/listings.ts';
import { BLOCKS, HEADINGS } from '../../extract/article/prose.ts';
import { makeElement } from '../../extract/make-element.ts';
import { textOf } from '../../extract/text.ts';
import { inertMarkup } from './inert-markup.ts';
import { plainLists } from './plain-lists.ts';
import { plainEmphasis } from './plain-emphasis.ts';
import { texOf, withoutBars } from './tex.ts';

/** A Markdown cell holds one line of text. */
const NOT_FOR_A_CELL = `table, pre, ul, ol, dl, blockquote, hr, ${HEADINGS}, p ~ p, div ~ div`;
const LINES = 'p, summary, b, strong, i, em, s, del, u, mark, sub, sup';
/** What is left of a note's own number, and of its links back, once those links are gone. */
const NOTE_LABEL = /^[\s\d^↑.,:()[\]]*$/;

/** Rewrites a page so that each of its parts has one form in Markdown. */
export function plainPage(page: HTMLElement, url: string): HTMLElement {
  // The converter would take a page's own `md-` elements for our placeholders.
  for (const element of page.querySelectorAll('*')) if (element.localName.startsWith('md-')) retag(element, 'span');
  replaceListings(page);
  replaceFormulas(page);
  keepBlocksOutOfLines(page);
  for (const table of page.querySelectorAll('table:not(:has(th))'))
    if (table.matches(`[role=presentation], .footnote, :has(${NOT_FOR_A_CELL})`)) stackCells(table);
  const rawTables = [...page.querySelectorAll('table')].filter(needsMarkup);
  gatherFootnotes(page, rawTables);
  plainLists(page);
  resolveLinks(page, url);
  for (const table of rawTables)
    table.replaceWith(makeElement(page.ownerDocument, 'p', {}, placeholder(page, 'md-markup', markupOf(table))));
  for (const drawing of page.querySelectorAll('svg'))
    drawing.replaceWith(placeholder(page, 'md-markup', inertMarkup(drawing)));
  for (const caption of page.querySelectorAll('table > caption')) caption.parentElement?.before(retag(caption, 'p'));
  for (const cellBlock of page.querySelectorAll(`:is(td, th) :is(${BLOCKS})`)) retag(cellBlock, 'span').after(' ');
  for (const lineBreak of page.querySelectorAll(':is(td, th) br'))
    lineBreak.replaceWith(placeholder(page, 'md-markup', '<br>'));
  // A bar would end the cell, and an escaped one is another sign in TeX.
  for (const formula of page.querySelectorAll(':is(td, th) md-formula'))
    formula.replaceWith(placeholder(page, 'md-formula', withoutBars(formula.textContent)));
  plainEmphasis(page);
  return page;
}

function replaceListings(page: Element): void {
  for (const element of page.querySelectorAll('pre, code, table')) {
    const listing = page.contains(element) ? listingIn(element) : undefined;
    if (listing) element.replaceWith(makeElement(page.ownerDocument, 'pre', {}, codeOf(listing, page.ownerDocument)));
  }
}

function replaceFormulas(page: Element): void {
  revealFormulas(page);
  for (const math of page.querySelectorAll('math')) {
    const isBlock = math.getAttribute('display') === 'block' && !math.closest(`td, th, a, ${HEADINGS}`);
    math.replaceWith(placeholder(page, isBlock ? 'md-block-formula' : 'md-formula', texOf(math)));
  }
}

/** In Markdown a paragraph, a heading or an emphasis holds no blocks. */
function keepBlocksOutOfLines(page: Element): void {
  for (const block of page.querySelectorAll(`:is(${HEADINGS}) :is(${BLOCKS})`)) retag(block, 'span').after(' ');
  for (const line of page.querySelectorAll(`:is(${LINES}):has(${BLOCKS}, md-block-formula)`)) retag(line, 'div');
}

/** Puts the cells of a table that only lays out a page one below the other. */
function stackCells(table: Element): void {
  const parts = [...table.querySelectorAll('caption, thead, tbody, tfoot, tr, td')];
  for (const part of [...parts.filter((one) => one.closest('table') === table), table]) retag(part, 'div');
}

function needsMarkup(table: HTMLTableElement): boolean {
  const isMerged = [...table.querySelectorAll('td, th')].some(
    (cell) => cell instanceof HTMLTableCellElement && cell.colSpan * cell.rowSpan !== 1,
  );
  return isMerged || table.querySelector(NOT_FOR_A_CELL) !== null;
}

/** Numbers the footnotes afresh, since each page of a joined article has a note 1, and moves them to the end. */
function gatherFootnotes(page: Element, rawTables: Element[]): void {
  const isWritable = (element: Element): boolean => !rawTables.some((table) => table.contains(element));
  // A parser drops a note that has no reference, and reads none inside HTML.
  const footnotes = footnotesIn(page).filter(({ refs, parts }) => refs.some(isWritable) && parts.every(isWritable));
  for (const [index, { refs, parts, backlinks }] of footnotes.entries()) {
    const number = String(index + 1);
    const label = /\d+/.exec(refs[0]?.textContent ?? '')?.[0];
    for (const ref of refs)
      ref.replaceWith(isWritable(ref) ? placeholder(page, 'md-reference', number) : `[${number}]`);
    for (const backlink of backlinks) backlink.remove();
    const note = placeholder(page, 'md-note', number);
    note.replaceChildren(...parts.map((part) => retag(part, 'div')));
    removeLabel(note, label);
    page.append(note);
  }
  for (const list of page.querySelectorAll('ol, ul')) if (list.children.length === 0) list.remove();
}

/** `label` is the number that the page gave the note. Any other number is the start of its text. */
function removeLabel(box: Element, label: string | undefined): void {
  const isLabel = (node: Node): boolean => {
    const text = node.textContent ?? '';
    const isOwnNumber = (/\d+/.exec(text)?.[0] ?? label) === label;
    const opensAside = /[([]\s*$/.test(text) && !NOTE_LABEL.test(node.nextSibling?.textContent ?? '');
    return NOTE_LABEL.test(text) && isOwnNumber && !opensAside && !isContent(node);
  };
  while (box.firstChild && isLabel(box.firstChild)) box.firstChild.remove();
  if (box.firstChild instanceof Element && box.firstChild.matches(BLOCKS)) removeLabel(box.firstChild, label);
}

const isContent = (node: Node): boolean => node instanceof Element && node.matches('img, code, :has(img, code)');

/** Markdown has no ids to link to, so a link within the page leads to that place on the site. */
function resolveLinks(page: Element, url: string): void {
  for (const link of page.querySelectorAll('a:not(svg *)')) {
    const href = link.getAttribute('href');
    const isBlank = textOf(link) === '' && !link.querySelector('img, svg');
    if (!href || isBlank) link.replaceWith(...link.childNodes);
    else if (href.startsWith('#')) link.setAttribute('href', URL.parse(href, url)?.href ?? href);
  }
}

function markupOf(table: Element): string {
  for (const formula of table.querySelectorAll('md-formula')) formula.replaceWith(`$${formula.textContent}$`);
  return inertMarkup(table);
}

/**
 * An element for a handler in markdown-of.ts. It has its value as text too: the converter drops spaces around an empty
 * one.
 */
function placeholder(page: Element, tag: string, value: string): Element {
  return makeElement(page.ownerDocument, tag, { 'data-value': value }, value);
}

function retag(element: Element, tag: string): Element {
  const replacement = makeElement(element.ownerDocument, tag, {}, ...element.childNodes);
  if (element.id) replacement.id = element.id;
  element.replaceWith(replacement);
  return replacement;
}
