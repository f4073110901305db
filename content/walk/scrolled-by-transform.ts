import { drawnAround } from '../../src/archive/drawn-parent.ts';
import type { Observation } from '../capture/observation.ts';
import type { Scroller } from './scroller.ts';

/** Of some elements that answered a scroll, the one that is the page's content, moved by a script within a fixed box. */
export function followerAmong(changed: Element[], scroller: Scroller): Element | undefined {
  const contentHeight = scroller.travel() + scroller.view();
  return changed.find(
    (element) =>
      /transform|translate/.test(element.getAttribute('style') ?? '') &&
      Math.abs(element.scrollHeight - contentHeight) < scroller.view() / 2 &&
      element.getBoundingClientRect().top < 0 &&
      boxesAround(element).length > 0,
  );
}

/** No script moves the content in a copy, so there it lies on the page and scrolls with it. */
export function unfix(follower: Element, { extraStyles }: Observation): void {
  const boxes = boxesAround(follower);
  for (const box of boxes) extraStyles.set(box, 'overflow:visible;height:auto;max-height:none');
  const fixed = boxes.at(-1) ?? follower;
  extraStyles.set(fixed, `${extraStyles.get(fixed)};position:absolute;bottom:auto`);
  extraStyles.set(follower, [extraStyles.get(follower), 'transform:translate(0)'].filter(Boolean).join(';'));
}

/** An element and its ancestors up to one that is fixed. None where there is no such. */
function boxesAround(element: Element): Element[] {
  const boxes = drawnAround(element);
  return boxes.slice(0, boxes.findIndex((box) => getComputedStyle(box).position === 'fixed') + 1);
}
