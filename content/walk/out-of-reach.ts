import type { Problem } from '../../src/model/archive/problem.ts';
import type { Observation } from '../capture/observation.ts';

// Content that no scroll offset brings into the document, since a script does the scrolling itself.

/** A box that is blank for more than this many views holds only room. */
const MOST_BLANK_VIEWS = 2;
const PICTURES = 'img, canvas, svg, video, iframe';
const MOVED = ':is([style*=transform], [style*=translate], [style*=" top:"])';

export const OUT_OF_REACH: Problem = { subject: 'content', reason: 'out-of-reach', weight: 'lost' };

/** Whether a pane is only a scroll bar, for something that a script draws elsewhere, such as a grid on a canvas. */
export function isHollow(pane: Element): boolean {
  if (pane.scrollHeight <= (1 + MOST_BLANK_VIEWS) * pane.clientHeight || pane.textContent.trim()) return false;
  return pane.shadowRoot === null && [...pane.querySelectorAll('*')].every(({ localName }) => localName === 'div');
}

/** Whether a box cuts off content that a script moves within it, as it does for the wheel in some pages and editors. */
export function isMovedWithin(box: Element): boolean {
  return (
    box.scrollHeight > 2 * viewOf(box) &&
    getComputedStyle(box).overflowY === 'hidden' &&
    box.querySelector(`:scope > ${MOVED}, :scope > * > ${MOVED}, :scope > * > * > ${MOVED}`) !== null
  );
}

/** Lets such a box scroll by itself in the copy. What the script has not put there, or has moved past, is lost. */
export function letScroll(box: Element, hasWaitingParts: boolean, observation: Observation): void {
  const { extraStyles, problems } = observation;
  const { top } = box.getBoundingClientRect();
  const content = extentOfContent(box);
  const isMostlyRoom = top + box.scrollHeight - content.bottom > MOST_BLANK_VIEWS * viewOf(box);
  if (hasWaitingParts || isMostlyRoom || content.top < top - viewOf(box) / 2) problems.push(OUT_OF_REACH);
  if (isMostlyRoom) return;
  observation.scrolledByScript = box;
  extraStyles.set(box, 'overflow-y:auto!important;scrollbar-width:none');
  // The root's overflow belongs to the window, which does not move what is fixed.
  if (box === document.documentElement) extraStyles.set(box, 'overflow-y:auto!important;position:static!important');
}

/** Whether a box that scrolls is blank for several views at either end, as a list is that draws only its rows in view. */
export function hasBlankViews(box: Element): boolean {
  const content = extentOfContent(box);
  const start = (box === document.scrollingElement ? 0 : box.getBoundingClientRect().top) - box.scrollTop;
  return Math.max(content.top - start, start + box.scrollHeight - content.bottom) > MOST_BLANK_VIEWS * viewOf(box);
}

function viewOf(box: Element): number {
  return Math.min(box.clientHeight, innerHeight);
}

function extentOfContent(box: Element): { top: number; bottom: number } {
  const holders = new Set<Element>(box.querySelectorAll(PICTURES));
  const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  while (texts.nextNode())
    if (texts.currentNode.textContent?.trim()) holders.add(texts.currentNode.parentElement ?? box);
  const extent = { top: Infinity, bottom: -Infinity };
  for (const holder of holders) {
    const { top, bottom, height } = holder.getBoundingClientRect();
    // What is for screen readers alone is often put far away.
    if (height <= 1 || holder.matches('[aria-live]')) continue;
    [extent.top, extent.bottom] = [Math.min(extent.top, top), Math.max(extent.bottom, bottom)];
  }
  return extent;
}
