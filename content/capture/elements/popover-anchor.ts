import { addStyleTo } from '../../../src/archive/snapshot-tree.ts';
import type { Observation } from '../observation.ts';

/** An open popover is anchored to whatever opened it. Nothing opens the one in a copy, so the two are tied by name. */
export function observePopoverAnchor(popover: Element, records: Observation['records']): void {
  const style = getComputedStyle(popover);
  if (style.getPropertyValue('position-anchor').startsWith('--')) return;
  const opener = openerOf(popover, style.getPropertyValue('position-area') !== 'none');
  const [record, openerRecord] = [records.get(popover), opener && records.get(opener)];
  if (!opener || !record || !openerRecord) return;
  const root = popover.getRootNode() as ParentNode;
  const name = `--sp-opener-${[...root.querySelectorAll(':popover-open')].indexOf(popover)}`;
  const ownNames = getComputedStyle(opener).getPropertyValue('anchor-name');
  addStyleTo(openerRecord, `anchor-name:${ownNames.startsWith('--') ? `${ownNames},${name}` : name}`);
  addStyleTo(record, `position-anchor:${name}`);
}

/** The browser does not say which of several it was. It is the one that the popover hangs from. */
function openerOf(popover: Element, hasArea: boolean): Element | undefined {
  const root = popover.getRootNode() as Document | ShadowRoot;
  const outside = (selector: string): Element[] =>
    [...root.querySelectorAll(selector)].filter((element) => !popover.contains(element) && element.checkVisibility());
  const id = `"${CSS.escape(popover.id)}"`;
  const declared = outside('button, input').filter((button) => {
    const { popoverTargetElement, commandForElement } = button as HTMLButtonElement;
    return popoverTargetElement === popover || commandForElement === popover;
  });
  // A script may have named the opener itself.
  const likely = outside(`[interestfor=${id}], [aria-controls~=${id}], [aria-describedby~=${id}]`);
  const recent = hasArea ? outside(':focus, [aria-expanded=true]') : [];
  const candidates = [declared, likely, recent].find(({ length }) => length > 0) ?? [];
  return candidates.toSorted((one, other) => distance(one, popover) - distance(other, popover))[0];
}

/** How far a button is from where a popover would hang from it: menus open downwards, and cover what is below. */
function distance(button: Element, popover: Element): number {
  const [from, to] = [button.getBoundingClientRect(), popover.getBoundingClientRect()];
  const across = Math.max(from.left - to.right, to.left - from.right);
  const down = Math.max(from.top - to.bottom, to.top - from.bottom);
  const isCovered = across < -1 && down < -1;
  const isBelow = from.top > to.top + 1;
  const gap = Math.hypot(Math.max(across, 0), Math.max(down, 0));
  return gap + (isCovered ? innerHeight : 0) + (isBelow ? from.height : 0);
}
