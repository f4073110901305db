import { makeElement } from '../make-element.ts';
import { BLOCKS, HEADINGS, lengthOf, MEDIA, PARAGRAPH } from './prose.ts';

const LEAST_ILLUSTRATION_WIDTH = 200;
export const CAPTION = ['class', 'data-component', 'data-testid', 'itemprop']
  .flatMap((attribute) => [`[${attribute}*=caption i]`, `[${attribute}*=credit i]`])
  .join();
const PICTURE_FILE = /\.(jpe?g|png|gif|webp|avif|svg)\b/i;
export const LONGEST_CAPTION = 4 * PARAGRAPH;
const NOT_A_CAPTION = `${MEDIA}, pre, table, blockquote, math`;

/** A large picture that leads to no other page. */
export function isIllustration(element: Element): boolean {
  const pictures = element.matches(MEDIA) ? [element] : [...element.querySelectorAll('img, canvas, video')];
  const isLarge = (picture: Element): boolean =>
    picture.hasAttribute('width')
      ? parseInt(picture.getAttribute('width') ?? '') >= LEAST_ILLUSTRATION_WIDTH
      : picture.closest('figure') !== null;
  return (
    pictures.length === 1 &&
    pictures.every((picture) => isLarge(picture) && !leadsAway(picture)) &&
    !element.querySelector(HEADINGS)
  );
}

export function leadsAway(picture: Element): boolean {
  const href = picture.closest('a')?.getAttribute('href');
  return !!href && !PICTURE_FILE.test(href);
}

/** Makes a `figcaption` of whatever a site uses for captions and credits. */
export function wrapCaptions(content: Element): void {
  const named = [...content.querySelectorAll(`${CAPTION}, figure:has(img) *`)].filter(isCaption);
  for (const caption of named) {
    if (caption.closest('figcaption')) continue;
    const box = caption.parentElement;
    const wrapper = content.ownerDocument.createElement('figcaption');
    caption.replaceWith(wrapper);
    wrapper.append(caption);
    if (box?.matches('div:not(figure *)') && isOnlyFigure(box))
      box.append(makeElement(content.ownerDocument, 'figure', {}, ...box.childNodes));
  }
}

function isCaption(element: Element): boolean {
  const length = lengthOf(element);
  if (length === 0 || length > LONGEST_CAPTION || element.closest('pre, table, blockquote, svg, math')) return false;
  if (element.matches(NOT_A_CAPTION) || element.querySelector(`${NOT_A_CAPTION}, figcaption`)) return false;
  if (element.closest('figure')) return !element.closest('p:has(img), ul, ol, dl');
  return (
    element.matches(BLOCKS) ||
    (element.parentElement?.matches(`div:has(${MEDIA})`) === true && lengthOf(element.parentElement) < 2 * length)
  );
}

function isOnlyFigure(box: Element): boolean {
  const captioned = [...box.querySelectorAll('figcaption')].reduce((sum, caption) => sum + lengthOf(caption), 0);
  return box.querySelector(MEDIA) !== null && !box.querySelector('figure') && captioned >= lengthOf(box) - 1;
}
