import { addStyleTo } from '../../../src/archive/snapshot-tree.ts';
import { animatedStyleOf } from '../styles/animated-style.ts';
import { liveOf, type Observation } from '../observation.ts';
import { drawnParent } from '../../../src/archive/drawn-parent.ts';
import { observePopoverAnchor } from './popover-anchor.ts';

/** Any of these on an ancestor would clip, move or cover an element that is no longer in the top layer. */
const TRAPS = {
  transform: 'none',
  filter: 'none',
  perspective: 'none',
  contain: 'none',
  zIndex: 'auto',
  opacity: '1',
  isolation: 'auto',
  willChange: 'auto',
  containerType: 'normal',
  backdropFilter: 'none',
  translate: 'none',
  scale: 'none',
  rotate: 'none',
  clipPath: 'none',
} as const;

/** Records what only layout knows: scroll offsets, the top layer and scripted animations. */
export function observeLayout(observation: Observation): void {
  for (const pane of observation.scrolledPanes) observeScroll(pane, observation);
  for (const root of [document, ...observation.shadowRoots]) {
    for (const element of root.querySelectorAll('dialog:modal, [popover]:popover-open'))
      observeTopLayer(element, observation);
    observeAnimations(root.getAnimations(), observation);
  }
  const target = observation.records.get(document.querySelector(':target') as Element);
  if (target) (liveOf(target).states ??= []).push(':target');
}

function observeScroll(pane: Element, { records }: Observation): void {
  const record = records.get(pane);
  const positioned = pane === document.scrollingElement || getComputedStyle(pane).position !== 'static';
  if (record) liveOf(record).scroll = { top: pane.scrollTop, left: pane.scrollLeft, positioned };
}

function observeTopLayer(element: Element, { records }: Observation): void {
  const record = records.get(element);
  if (!record) return;
  let trapped = false;
  for (let ancestor = drawnParent(element); ancestor && ancestor !== document.body; ancestor = drawnParent(ancestor)) {
    const style = getComputedStyle(ancestor);
    trapped ||=
      /fixed|sticky/.test(style.position) ||
      Object.entries(TRAPS).some(([name, free]) => style[name as keyof typeof TRAPS] !== free);
  }
  const { background, backdropFilter, opacity } = getComputedStyle(element, '::backdrop');
  const backdrop = `background:${background};backdrop-filter:${backdropFilter};opacity:${opacity}`;
  liveOf(record).topLayer = { display: getComputedStyle(element).display, backdrop, trapped };
  (liveOf(record).states ??= []).push(element.matches(':modal') ? ':modal' : ':popover-open');
  if (element.matches(':popover-open')) observePopoverAnchor(element, records);
}

export function observeAnimations(animations: Animation[], { records, earlierAppearances }: Observation): void {
  for (const animation of animations) {
    const target = (animation.effect as KeyframeEffect | null)?.target;
    const record = target && !earlierAppearances.has(target) && records.get(target);
    const style = record && animatedStyleOf(animation);
    if (record && style) addStyleTo(record, style);
  }
}
