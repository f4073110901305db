import { collapseSpace } from '../text.ts';

export const HEADINGS = 'h1, h2, h3, h4, h5, h6';
export const MEDIA = 'img, picture, video, audio, canvas, iframe, object, embed, svg';
export const BLOCKS = `${HEADINGS}, p, div, section, article, main, header, footer, aside, nav, form, center, address, blockquote, pre, figure, figcaption, details, summary, hr, ul, ol, li, dl, dt, dd, table, tr, td, th`;

/** About a sentence, and about a short paragraph. */
const SENTENCE = 60;
const PARAGRAPH = 140;
/** A list of teasers has less than this under each linked heading. */
const TEASER = 500;

/** In Latin letters: one ideograph or syllable block says about as much as three. */
export function lengthOf(node: Node): number {
  const text = collapseSpace(node.textContent ?? '');
  return text.length + 2 * (text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu)?.length ?? 0);
}

/** The share of an element's text that is in links. */
export function linkShare(element: Element): number {
  const links = element.matches('a[href]') ? [element] : [...element.querySelectorAll('a[href]')];
  return links.reduce((sum, link) => sum + lengthOf(link), 0) / (lengthOf(element) || 1);
}

export function isProse(element: Element): boolean {
  return lengthOf(element) >= SENTENCE && linkShare(element) < 0.5;
}

/** How much of an element is in sentences, counting only the blocks `among` a set if there is one. */
export function proseLength(element: Element, among?: Set<Element>): number {
  const blocks = [element, ...element.querySelectorAll(BLOCKS)].filter((block) => among?.has(block) ?? true);
  return total(blocks.map(ownTextLength).filter((length) => length >= SENTENCE));
}

/** False for a front page, a shop's shelf, a dashboard or a form: whatever is mostly not running text. */
export function readsAsArticle(content: Element): boolean {
  const prose = proseLength(content);
  const headings = [...content.querySelectorAll(HEADINGS)];
  const teasers = headings.filter((heading) => heading.closest(LINK_AWAY) ?? heading.querySelector(LINK_AWAY)).length;
  if (teasers >= 3 && teasers > headings.length / 2 && prose / teasers < TEASER) return false;
  // Verse and dialogue have short lines, but no links.
  const lines = total(Array.from(content.querySelectorAll('p'), lengthOf));
  const isVerse = lines >= 2 * PARAGRAPH && lines > 0.8 * lengthOf(content) && linkShare(content) < 0.1;
  const hasStructure = content.querySelector('pre, dl, math') !== null;
  return isVerse || (prose >= PARAGRAPH && (hasStructure || prose > 10 * PARAGRAPH || prose > lengthOf(content) / 4));
}

const LINK_AWAY = 'a[href]:not([href*="#"])';

/** The text of a block itself, without its links and the blocks within it. */
function ownTextLength(element: Element): number {
  const lengths = Array.from(element.childNodes, (node) => {
    if (!(node instanceof Element)) return lengthOf(node);
    return node.matches(`${BLOCKS}, a[href], svg, style, script, noscript`) ? 0 : ownTextLength(node);
  });
  return element.closest('a[href]') ? 0 : total(lengths);
}

const total = (lengths: number[]): number => lengths.reduce((sum, length) => sum + length, 0);
