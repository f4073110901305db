import { anyShadowRoot } from '../capture/shadow-root.ts';

const LAZY_MARKS = '[data-src], [data-srcset], [data-original], [data-lazy], [data-lazy-src], [class*=lazy]';
const STAND_IN_IMAGES = 'img:not([src], [srcset]), img[src^="data:"]';
const LAZY_BACKGROUNDS = '[data-bg], [data-background], [data-background-image]';
const LAZY_IMAGES = `:is(img, iframe, video):is(${LAZY_MARKS}), ${STAND_IN_IMAGES}, ${LAZY_BACKGROUNDS}`;
const MEDIA = 'img, svg, canvas, video, iframe, object, embed, input, textarea, select, hr, math';
const WAITING_NAME = /lazy|load|sentinel|skeleton|placeholder|spinner|more|comments|infinite/i;
const WAITING_TEXT = /^(loading|please wait|fetching)\b|^.{0,40}(…|\.\.\.)$/i;
/** Anything lower that has text in it is a line or a row, with nothing inside to wake. */
const LINE_HEIGHT = 120;
const SMALLEST_BOX = { width: 100, height: 40 };

export interface Survey {
  /** Elements that look as if they are waiting to be scrolled to. */
  placeholders: Element[];
  /** Boxes within that scroll by themselves. */
  panes: Element[];
}

/** Looks for signs of lazy content, so that a page without any is not scrolled through. */
export function survey(scroller: Element): Survey {
  const found: Survey = { placeholders: [], panes: [] };
  const searchImages = (root: ParentNode): number =>
    found.placeholders.push(...[...root.querySelectorAll(LAZY_IMAGES)].filter(isWaitingImage));

  function visit(element: Element): void {
    if (!(element instanceof HTMLElement) || element instanceof HTMLFormElement) return;
    const { width, height } = element.getBoundingClientRect();
    if (width < SMALLEST_BOX.width && (width > 0 || getComputedStyle(element).display !== 'contents')) return;
    if (element.matches(MEDIA)) return;
    if (element !== scroller && isPane(element)) return void found.panes.push(element);
    const shadow = anyShadowRoot(element);
    if (shadow) searchImages(shadow);
    else if (width > 0 && element !== scroller && isPlaceholder(element, height, scroller.clientHeight))
      found.placeholders.push(element);
    if (height > 0 && height < LINE_HEIGHT && element.scrollHeight < LINE_HEIGHT) return;
    for (const child of [...element.children, ...(shadow?.children ?? [])]) visit(child);
  }

  const top = scroller === document.scrollingElement ? (document.body ?? scroller) : scroller;
  searchImages(top);
  visit(top);
  return found;
}

function isPane(element: Element): boolean {
  const { clientHeight, scrollHeight } = element;
  return (
    clientHeight >= 100 &&
    scrollHeight > clientHeight + 20 &&
    element !== document.scrollingElement &&
    /auto|scroll/.test(getComputedStyle(element).overflowY)
  );
}

function isWaitingImage(element: Element): boolean {
  if (!element.checkVisibility()) return false;
  if (!(element instanceof HTMLImageElement))
    return !/url\(/.test(element.getAttribute('style') ?? '') && !element.hasAttribute('src');
  const { src, dataset, naturalWidth, width } = element;
  const wanted = dataset.src ?? dataset.original ?? dataset.lazySrc;
  return (
    naturalWidth <= 1 ||
    (wanted === undefined ? naturalWidth * 3 < width : URL.parse(wanted, document.baseURI)?.href !== src)
  );
}

function isPlaceholder(element: HTMLElement, height: number, screen: number): boolean {
  const last = element.lastElementChild;
  // A list that renders only the rows in view is far taller than they are.
  if (height > 2 * screen && last && contentHeight(element) < height - screen) return true;
  if (height >= SMALLEST_BOX.height && isInvisibleInFlow(element)) return true;
  if (element.childElementCount > 3) return false;
  const text = height > screen && last?.firstElementChild ? 'more than a label' : element.textContent.trim();
  if (text.length > 60 || element.querySelector(MEDIA)) return element.ariaBusy === 'true';
  if (text) return WAITING_TEXT.test(text) || (height >= 2 * LINE_HEIGHT && !last);
  if (WAITING_NAME.test(`${element.id} ${element.className} ${Object.keys(element.dataset).join(' ')}`)) return true;
  return height >= SMALLEST_BOX.height
    ? getComputedStyle(element).backgroundImage === 'none'
    : element.id !== '' && !last;
}

function isInvisibleInFlow(element: Element): boolean {
  if (element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  const shown = element.parentElement?.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return shown === true && /static|relative/.test(getComputedStyle(element).position);
}

function contentHeight(element: Element): number {
  const boxes = Array.from(element.children, (child) => child.getBoundingClientRect()).filter(
    ({ height }) => height > 0,
  );
  return (
    boxes.reduce((most, { bottom }) => Math.max(most, bottom), -Infinity) -
    boxes.reduce((least, { top }) => Math.min(least, top), Infinity)
  );
}
