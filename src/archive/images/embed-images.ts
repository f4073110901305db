import { addStyle, type Draft, ownFragment, removeAttributes, retag, select } from '../draft.ts';
import { isWithin } from '../drawn-parent.ts';
import { locate } from '../locate.ts';
import { HTML } from '../namespaces.ts';
import type { Pass, PassContext } from '../pass.ts';
import { suspectsIn } from '../unseen/concealed-parts.ts';
import { type Choice, chooseSources } from './choose-source.ts';
import { embedImage, pixelsNeeded } from './embed-image.ts';
import { mayBePixelArt } from './pixel-art.ts';

const LARGEST_TRACKING_PIXEL = 2;

/** Starts the downloads for img elements, which need not wait for the stylesheets. A concealed one may yet be dropped. */
export const requestImages: Pass = (draft, context) => {
  const hidden = new Set(suspectsIn(draft, draft.snapshot.live !== undefined));
  for (const image of imagesOf(draft)) {
    if (draft.live.get(image)?.picture === undefined && !isWithin(image, hidden))
      for (const choice of chooseSources(image, draft)) addressOf(choice, image, draft, context);
  }
};

export const embedImages: Pass = (draft, context) => {
  for (const image of imagesOf(draft)) embedImg(image, draft, context);
  for (const canvas of select(draft, 'canvas')) replaceCanvas(canvas, draft, context);
  const embedAttribute = (element: Element, name: string): void => {
    const written = element.getAttribute(name);
    const location = written?.startsWith('#') ? undefined : locate(draft.snapshot, written);
    if (!location) return;
    const image = { ...location, exact: mayBePixelArt(draft, element) };
    element.setAttribute(name, ownFragment(draft, location.url) ?? embedImage(image, draft, context));
  };
  for (const input of select(draft, 'input[type=image i]')) embedAttribute(input, 'src');
  for (const box of select(draft, ':is(body, table, thead, tbody, tfoot, tr, td, th)[background]'))
    embedAttribute(box, 'background');
  for (const image of select(draft, 'image, feImage'))
    embedAttribute(image, image.hasAttribute('href') ? 'href' : 'xlink:href');
};

function imagesOf(draft: Draft): Element[] {
  return select(draft, 'img').filter(({ namespaceURI }) => namespaceURI === HTML);
}

/** The token of the pixels that capture took from an element, if it took any. */
export function pictureOf(element: Element, draft: Draft, { assets }: PassContext): string | undefined {
  const picture = draft.snapshot.pictures[draft.live.get(element)?.picture ?? -1];
  return picture && assets.add(picture, { exact: mayBePixelArt(draft, element) });
}

function embedImg(image: Element, draft: Draft, context: PassContext): void {
  const picture = pictureOf(image, draft, context);
  const choices = picture ? [] : chooseSources(image, draft);
  const last = choices.at(-1);
  for (const source of image.parentElement?.localName === 'picture'
    ? image.parentElement.querySelectorAll(':scope > source')
    : []) {
    const choice = choices.find(({ element }) => element === source);
    if (choice && choice !== last)
      source.setAttribute('srcset', `${addressOf(choice, image, draft, context)} ${choice.descriptor}`.trim());
    else source.remove();
  }
  if (picture) image.setAttribute('src', picture);
  if (!last) return image.removeAttribute('srcset');

  for (const name of last.element === image ? [] : ['sizes', 'width', 'height']) {
    const value = last.element.getAttribute(name);
    if (value) image.setAttribute(name, value);
  }
  const address = addressOf(last, image, draft, context);
  removeAttributes(image, 'src', 'srcset');
  if (last.descriptor) image.setAttribute('srcset', `${address.replaceAll(' ', '%20')} ${last.descriptor}`);
  else image.setAttribute('src', address);
  // `sizes=auto` counts only on a lazy image.
  if (!last.descriptor.endsWith('w')) image.removeAttribute('sizes');
}

function addressOf(
  { url, alternatives, isOtherArt }: Choice,
  image: Element,
  draft: Draft,
  context: PassContext,
): string {
  const live = draft.live.get(image);
  // Until an image has loaded, a small box may be just that of its placeholder or its alternative text.
  const isSizeKnown =
    (live?.image?.state === 'loaded' && url === live.image.source) || live?.size?.every((side) => side >= 50);
  const needed = isSizeKnown && !isOtherArt ? pixelsNeeded(live?.size, draft) : undefined;
  const referrerPolicy = image.getAttribute('referrerpolicy');
  return embedImage(
    {
      url,
      alternatives,
      needed,
      exact: mayBePixelArt(draft, image),
      referrerPolicy,
      importance: isTrackingPixel(image, draft) ? 'minor' : undefined,
    },
    draft,
    context,
  );
}

function isTrackingPixel(image: Element, { live }: Draft): boolean {
  const { size, image: state } = live.get(image) ?? {};
  const isTiny = (side: number): boolean => side <= LARGEST_TRACKING_PIXEL;
  const written = ['width', 'height'].map((name) => parseFloat(image.getAttribute(name) ?? ''));
  const isHiddenBeacon = !image.getAttribute('alt') && /display:\s*none/.test(image.getAttribute('style') ?? '');
  return (
    written.every(isTiny) ||
    isHiddenBeacon ||
    (state?.state === 'loaded' && isTiny(state.naturalWidth) && size?.every(isTiny) === true)
  );
}

/** A canvas shows its fallback content where scripts are off, so an image takes its place. */
function replaceCanvas(canvas: Element, draft: Draft, context: PassContext): void {
  const picture = pictureOf(canvas, draft, context);
  if (!picture) return;
  const side = (name: string, usual: number): number => parseInt(canvas.getAttribute(name) ?? '', 10) || usual;
  const [width, height, alt] = [side('width', 300), side('height', 150), canvas.textContent.trim()];
  canvas.replaceChildren();
  const image = retag(draft, canvas, 'img');
  // On an image these would set the size shown. On a canvas they set only the natural size.
  removeAttributes(image, 'width', 'height');
  addStyle(image, `contain:size;contain-intrinsic-size:${width}px ${height}px;aspect-ratio:${width}/${height}`);
  image.setAttribute('src', picture);
  image.setAttribute('alt', alt);
}
