import { imageDataOf, pixelWordsOf } from '../../../src/platform/browser-differences.ts';
import { tabChannel } from '../../../src/platform/page-channel.ts';
import { nextPaint } from '../../walk/waits.ts';
import { canvasOf, fileOf } from './canvas.ts';
import { rememberScroll } from '../remember-scroll.ts';

/** Each view takes two screenshots, and the browser allows two a second. */
const MOST_VIEWS = 8;
/** Hides what an element draws, and leaves its background, which the copy has too. */
const OUT_OF_SIGHT = '-99999px -99999px';

/** What is photographed of an element: where that is, and how it is hidden. */
interface Layer {
  boxOf: (element: Element) => DOMRect;
  hidden: PropertyIndexedKeyframes;
}

const CONTENT: Layer = { boxOf: contentBox, hidden: { objectPosition: [OUT_OF_SIGHT, OUT_OF_SIGHT] } };
export const BACKGROUND: Layer = { boxOf: paddingBox, hidden: { backgroundSize: ['0 0', '0 0'] } };

interface Subject {
  element: Element;
  box: () => DOMRect;
  picture: HTMLCanvasElement;
  /** How far down the element has been photographed, in CSS pixels. */
  done: number;
  anyPixels: boolean;
}

/**
 * Takes elements whose pixels the page may not read from the screen. Each view is shot with and without them, and only
 * what differs is kept, so nothing in front or behind comes along. An element that proves empty maps to `undefined`.
 */
export async function photograph(elements: Element[], layer = CONTENT): Promise<Map<Element, Blob | undefined>> {
  const origin = originInTab();
  if (elements.length === 0 || !origin || document.hidden) return new Map();
  const restoreScroll = rememberScroll(elements);
  const subjects = elements.map((element): Subject => {
    const { width, height } = layer.boxOf(element);
    return {
      element,
      box: () => layer.boxOf(element),
      picture: canvasOf(Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)),
      done: 0,
      anyPixels: false,
    };
  });
  const isWhole = ({ box, done }: Subject): boolean => done >= box().height - 1;
  for (let view = 0; view < MOST_VIEWS; view++) {
    const next = subjects.find((subject) => !isWhole(subject));
    if (!next) break;
    bringIntoView(next);
    const difference = await shootDifference(elements, layer);
    if (!difference) break;
    for (const subject of subjects) copyFrom(difference, subject);
  }
  restoreScroll();
  return new Map(
    subjects
      .filter(isWhole)
      .map(({ element, picture, anyPixels }) => [element, anyPixels ? fileOf(picture) : undefined]),
  );
}

/** Where this frame's viewport starts in the tab's. Unknown inside a frame of another origin. */
function originInTab(): DOMPoint | undefined {
  const origin = new DOMPoint();
  for (let view: Window = window; view !== view.parent; view = view.parent) {
    if (!view.frameElement) return undefined;
    const { x, y } = contentBox(view.frameElement);
    origin.x += x;
    origin.y += y;
  }
  return origin;
}

function contentBox(element: Element): DOMRect {
  const { x, y } = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const [top = 0, right = 0, bottom = 0, left = 0] = [
    style.paddingTop,
    style.paddingRight,
    style.paddingBottom,
    style.paddingLeft,
  ].map(parseFloat);
  return new DOMRect(
    x + element.clientLeft + left,
    y + element.clientTop + top,
    element.clientWidth - left - right,
    element.clientHeight - top - bottom,
  );
}

function paddingBox(element: Element): DOMRect {
  const { x, y } = element.getBoundingClientRect();
  return new DOMRect(x + element.clientLeft, y + element.clientTop, element.clientWidth, element.clientHeight);
}

function bringIntoView({ element, box, done }: Subject): void {
  const { top, bottom } = box();
  if (window === parent && top + done >= 0 && bottom <= innerHeight) return;
  element.scrollIntoView({ block: element.clientHeight <= innerHeight ? 'center' : 'start', behavior: 'instant' });
  if (done > 0) scrollBy({ top: box().top + done, behavior: 'instant' });
}

async function shootDifference(elements: Element[], layer: Layer): Promise<ImageData | undefined> {
  const shown = await shoot();
  const hiding = elements.map((element) => element.animate(layer.hidden, { duration: 1, fill: 'both' }));
  const hidden = await shoot().finally(() => hiding.forEach((animation) => animation.cancel()));
  if (!shown || !hidden) return undefined;
  const [pixels, without] = [pixelWordsOf(shown), pixelWordsOf(hidden)];
  for (let index = 0; index < pixels.length; index++) if (pixels[index] === without[index]) pixels[index] = 0;
  return imageDataOf(pixels, shown.width);
}

async function shoot(): Promise<ImageData | undefined> {
  await nextPaint();
  const screenshot = await tabChannel.call('screenshot');
  if (!screenshot) return undefined;
  const bitmap = await createImageBitmap(screenshot);
  const context = canvasOf(bitmap.width, bitmap.height).getContext('2d');
  context?.drawImage(bitmap, 0, 0);
  return context?.getImageData(0, 0, bitmap.width, bitmap.height);
}

function copyFrom(view: ImageData, subject: Subject): void {
  const origin = originInTab() ?? new DOMPoint();
  const box = subject.box();
  const [x, y] = [box.x + origin.x, box.y + origin.y];
  const visibleBottom = Math.min(view.height / devicePixelRatio, origin.y + innerHeight) - y;
  const context = subject.picture.getContext('2d');
  if (!context || y + subject.done < -1 || visibleBottom <= subject.done) return;
  context.putImageData(view, -Math.round(x * devicePixelRatio), -Math.round(y * devicePixelRatio));
  subject.done = visibleBottom;
  subject.anyPixels ||= pixelWordsOf(context.getImageData(0, 0, subject.picture.width, subject.picture.height)).some(
    Boolean,
  );
}
