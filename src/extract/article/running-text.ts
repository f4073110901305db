import { HEADINGS, isProse, lengthOf, linkShare, PARAGRAPH, proseLength } from './prose.ts';
import { isClutter, isIllustration, keepWhole, shapeOf } from './second-opinion.ts';

const ASIDES =
  'aside, footer, nav, [hidden], [style*="display:none"], .sidebar, #sidebar, [class*=comment i]:not(body, html, article), [id*=comment i]';
const CONTENT_TAGS = `${HEADINGS}, p, ul, ol, dl, pre, table, figure, blockquote, section, details, hr, img, math`;
const SOURCES = ['footnote', 'endnote', 'reference', 'biblio']
  .map((name) => `[class*=${name} i]:not(a), [id*=${name} i]`)
  .join();
/** In a box of teasers, there is less than this in sentences for each link. */
const PROSE_PER_TEASER = 30;
/** A wrapper with this share of the prose is the article's body. */
const BODY_SHARE = 0.6;

/**
 * An article's paragraphs are set alike, even where the site deals them out among several boxes. Defuddle takes one box,
 * and now and then the wrong one. These are the boxes that hold more of the same text, or far more text than it found.
 */
export function keepRunningText(document: Document, kept: Set<Element>): void {
  const paragraphs = [...document.body.querySelectorAll('p')].filter((one) => isProse(one) && !one.closest(ASIDES));
  const settings = [...Map.groupBy(paragraphs, settingOf).values()];
  const keptOf = (alike: Element[]): Element[] => alike.filter((paragraph) => kept.has(paragraph));
  const [found = []] = settings.toSorted((a, b) => totalLength(keptOf(b)) - totalLength(keptOf(a)));
  const [longest = []] = settings.toSorted((a, b) => totalLength(b) - totalLength(a));
  const story = keptOf(found)[0]?.closest('article');
  const isOneBox = new Set(longest.map(({ parentElement }) => parentElement)).size === 1;
  const isOverlooked = isOneBox && longest.length >= 3 && totalLength(longest) > 1.5 * totalLength(keptOf(found));
  const continuing = found.filter(({ parentElement: box }) => box?.hasAttribute('class') && !isClutter(box));
  for (const { parentElement: box } of [...continuing, ...(isOverlooked ? longest : [])]) {
    if (box && !kept.has(box) && (story === undefined || box.closest('article') === story)) keepWhole(box, kept);
  }
}

/** Around the article's body, a page has boxes of links and labels whose names give nothing away. */
export function dropSurroundings(parent: Element, kept: Set<Element>): void {
  const children = [...parent.children].filter((child) => kept.has(child));
  const lengths = children.map((child) => proseLength(child, kept));
  const least = BODY_SHARE * lengths.reduce((sum, length) => sum + length, 0);
  const body = children.find(
    (child, index) => child.matches('div, article, main, section, center') && (lengths[index] ?? 0) > least,
  );
  if ([...parent.childNodes].some((node) => node instanceof Text && lengthOf(node) > PARAGRAPH)) return;
  if (!body) return;
  for (const box of children) {
    if (box === body || (box.hasAttribute('class') && shapeOf(box) === shapeOf(body)) || !isFurniture(box, kept))
      continue;
    for (const element of [box, ...box.querySelectorAll('*')]) kept.delete(element);
  }
  dropSurroundings(body, kept);
}

function isFurniture(box: Element, kept: Set<Element>): boolean {
  if (box.matches(`:is(${CONTENT_TAGS}):not(:is(ul, p):is([class], [id])), ${SOURCES}`) || isIllustration(box))
    return false;
  if (box.querySelector(`pre, math, th, figure, blockquote, iframe, video, ${SOURCES}`)) return false;
  if (box.matches('a[href]') || linkShare(box) >= 0.5) return true;
  const links = box.querySelectorAll('a[href]').length;
  return links > 0 && proseLength(box, kept) < links * PROSE_PER_TEASER;
}

function settingOf({ parentElement: box }: Element): string {
  return [box, box?.parentElement].map((element) => element && shapeOf(element)).join();
}

const totalLength = (elements: Element[]): number => elements.reduce((sum, element) => sum + lengthOf(element), 0);
