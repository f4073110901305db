import { anyShadowRoot } from '../capture/elements/shadow-root.ts';
import { isMovedWithin } from './out-of-reach.ts';

/** A box that takes this share of the window is where the page is read. */
const MAIN_SHARE = 0.4;
const DRAWS_ITSELF = /^(img|svg|canvas|video|iframe|object|embed|input|textarea|select|button|hr|math)$/;
/** An element shorter than this, with `MANY` siblings, is a line or a row, and is not searched for panes. */
const LOWEST_CONTAINER = 60;
const MANY = 6;
const SMALLEST_BLANK = { width: 100, height: 40 };

/** What a page's layout says before anything is scrolled. */
export interface Survey {
  /** Boxes that scroll by themselves, outermost first. */
  panes: Element[];
  /** Large boxes whose content a script moves. */
  movedWithin: Element[];
  /** Blocks that take up room in the flow and are invisible, and images with no pixels: they wait for something. */
  waiting: Element[];
  /** Boxes with nothing in them. Most are decoration, and some are yet to be filled. */
  empty: Element[];
  shadowRoots: ShadowRoot[];
}

export function survey(): Survey {
  const found: Survey = { panes: [], movedWithin: [], waiting: [], empty: [], shadowRoots: [] };
  const unvisited: Element[] = [];
  const enter = (parent: Document | ShadowRoot | Element): void => {
    if (!(parent instanceof Element))
      for (const image of parent.querySelectorAll('img')) if (lacksPixels(image)) found.waiting.push(image);
    const walker = document.createTreeWalker(parent, NodeFilter.SHOW_ELEMENT);
    for (let child = walker.lastChild(); child; child = walker.previousSibling()) unvisited.push(child as Element);
  };

  enter(document);
  for (let element = unvisited.pop(); element; element = unvisited.pop()) {
    if (!(element instanceof HTMLElement) || DRAWS_ITSELF.test(element.localName)) continue;
    const { width, height } = element.getBoundingClientRect();
    if (width < SMALLEST_BLANK.width && width > 0) continue;
    if (width === 0 && getComputedStyle(element).display === 'none') continue;
    const shadow = anyShadowRoot(element);
    if (shadow) found.shadowRoots.push(shadow);
    if (isConcealedInFlow(element, height)) found.waiting.push(element);
    else if (height >= SMALLEST_BLANK.height && !shadow && isEmpty(element)) found.empty.push(element);
    if (isLine(element, height)) continue;
    if (height >= LOWEST_CONTAINER && isPane(element)) found.panes.push(element);
    else if (width * height >= MAIN_SHARE * innerWidth * innerHeight && isMovedWithin(element))
      found.movedWithin.push(element);
    enter(element);
    if (shadow) enter(shadow);
  }
  return found;
}

export function isMainPane(pane: Element): boolean {
  return (
    pane.clientWidth * pane.clientHeight >= MAIN_SHARE * innerWidth * innerHeight &&
    pane.scrollHeight > pane.clientHeight
  );
}

function isLine(element: Element, height: number): boolean {
  if (height === 0 || height >= LOWEST_CONTAINER || element.scrollHeight >= LOWEST_CONTAINER) return false;
  // A short child of the body is no line: an app's root may be 40 px tall and hold panes with a fixed position.
  return element.parentElement !== document.body && element.parentElement?.children[MANY] !== undefined;
}

function isPane(element: Element): boolean {
  const overflows = element.scrollHeight > element.clientHeight + 20 || element.scrollWidth > element.clientWidth + 20;
  if (!overflows || element === document.documentElement || element === document.scrollingElement) return false;
  // Unless the root has an overflow of its own, the body's is that of the window.
  if (element === document.body && getComputedStyle(document.documentElement).overflow === 'visible') return false;
  return /auto|scroll/.test(getComputedStyle(element).overflow);
}

/** It has no file yet, or only a stand-in. One that failed is not waiting. */
function lacksPixels(image: HTMLImageElement): boolean {
  const { complete, currentSrc, naturalWidth } = image;
  const isStandIn =
    naturalWidth > 0 && (naturalWidth === 1 || currentSrc.startsWith('data:')) && image.width > naturalWidth;
  return (!complete || !currentSrc || isStandIn) && image.checkVisibility();
}

export function isConcealedInFlow(element: Element, height: number): boolean {
  const asSeen = { opacityProperty: true, visibilityProperty: true };
  if (height === 0 || element.checkVisibility(asSeen) || !element.checkVisibility()) return false;
  return (
    element.parentElement?.checkVisibility(asSeen) === true &&
    /static|relative/.test(getComputedStyle(element).position)
  );
}

function isEmpty(element: Element): boolean {
  if (element.firstElementChild || element.textContent.trim()) return false;
  return getComputedStyle(element).backgroundImage === 'none';
}
