import { collapseSpace } from '../text.ts';

export const HEADINGS = 'h1, h2, h3, h4, h5, h6';
export const MEDIA = 'img, picture, video, audio, canvas, iframe, object, embed, svg';
export const BLOCKS = `${HEADINGS}, p, div, section, article, main, header, footer, aside, nav, form, center, address, blockquote, pre, figure, figcaption, details, summary, hr, ul, ol, li, dl, dt, dd, table, tr, td, th`;

const NOT_PROSE = 'a[href], svg, style, script, noscript';
/** In characters: about a sentence, and about a short paragraph. */
export const SENTENCE = 60;
export const PARAGRAPH = 140;

export function lengthOf(node: Node): number {
  return lengthOfText(collapseSpace(node.textContent ?? ''));
}

/** In Latin letters: one ideograph or syllable block says about as much as three. */
export function lengthOfText(text: string): number {
  return text.length + 2 * (text.match(/[\u3040-\u9fff\uac00-\ud7af]/g)?.length ?? 0);
}

/** The share of an element's text that is in links. */
export function linkShare(element: Element): number {
  const links = element.matches('a[href]') ? [element] : [...element.querySelectorAll('a[href]')];
  return links.reduce((sum, link) => sum + lengthOf(link), 0) / (lengthOf(element) || 1);
}

export function isProse(element: Element): boolean {
  return lengthOf(element) >= SENTENCE && linkShare(element) < 0.5;
}

/** How much of an element is in sentences. */
export function proseLength(element: Element): number {
  let prose = 0;
  /** Returns the length of the text that runs on in the block around this element. */
  const measure = (box: Element): number => {
    let running = 0;
    for (let node = box.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) running += lengthOf(node);
      else if (node instanceof Element && !node.matches(NOT_PROSE)) running += measure(node);
    }
    if (box !== element && !box.matches(BLOCKS)) return running;
    if (running >= SENTENCE) prose += running;
    return 0;
  };
  measure(element);
  return prose;
}

/** False for an empty shell, or a form with its labels. */
export function hasContent(content: Element): boolean {
  return lengthOf(content) >= PARAGRAPH || proseLength(content) > 0;
}

export function totalLength(elements: Element[]): number {
  return elements.reduce((sum, element) => sum + lengthOf(element), 0);
}

export function tagAndClassesOf(element: Element): string {
  return [element.localName, ...element.classList].join('.');
}

/** In document order. False where one holds the other. */
export function isBefore(one: Node, other: Node): boolean {
  return one.compareDocumentPosition(other) === Node.DOCUMENT_POSITION_FOLLOWING;
}
