import { PICKER_TAG } from '../../src/model/rules/picker.ts';
import { shadowRootOf } from '../../src/platform/browser-differences.ts';
import type { Root } from './selectors-for.ts';

const rootIn = (element: Element): ShadowRoot | null =>
  element instanceof HTMLElement && element.localName !== PICKER_TAG ? shadowRootOf(element) : null;

export function rootsOf(root: Root): Root[] {
  const inner = Array.from(root.querySelectorAll('*'), rootIn).filter((shadow) => shadow !== null);
  return [root, ...inner.flatMap(rootsOf)];
}

/** The innermost element at a point, under the picker. A drawing counts as one element. */
export function elementAt(x: number, y: number, root: Root = document): Element | undefined {
  const top = root.elementsFromPoint(x, y).find((element) => element.getRootNode() === root && isPart(element));
  const shadow = top && rootIn(top);
  return (shadow && elementAt(x, y, shadow)) ?? top?.closest('svg') ?? top;
}

export function parentOf(element: Element): Element | undefined {
  const parent = element.parentNode instanceof ShadowRoot ? element.parentNode.host : element.parentElement;
  return parent && isPart(parent) ? parent : undefined;
}

export function isWithin(element: Element | undefined, ancestor: Element): boolean {
  return element !== undefined && (element === ancestor || isWithin(parentOf(element), ancestor));
}

/** The children that take up room, or theirs where a child has no box of its own. */
export function shownChildrenOf(element: Element): Element[] {
  if (element instanceof SVGElement) return [];
  const children = [...(rootIn(element)?.children ?? []), ...element.children].filter(isPart);
  return children.flatMap((child) => (takesRoom(child) ? [child] : shownChildrenOf(child)));
}

/** The next or previous element beside this one, or else beside an ancestor. */
export function neighbourOf(element: Element, step: 1 | -1): Element | undefined {
  const parent = parentOf(element);
  const siblings = shownChildrenOf(parent ?? document.body);
  const index = siblings.indexOf(element);
  return (index < 0 ? undefined : siblings[index + step]) ?? (parent && neighbourOf(parent, step));
}

/** The nearest pane around an element that can scroll. */
export function paneAround(element: Element | undefined): Element | undefined {
  if (!element) return undefined;
  const scrolls =
    element.scrollHeight > element.clientHeight && /auto|scroll/.test(getComputedStyle(element).overflowY);
  return scrolls ? element : paneAround(parentOf(element));
}

const isPart = ({ localName }: Element): boolean => ![PICKER_TAG, 'html', 'body'].includes(localName);

export function sizeOf(element: Element): [width: number, height: number] {
  const { width, height } = element.getBoundingClientRect();
  return [width, height];
}

const takesRoom = (element: Element): boolean => sizeOf(element).every((side) => side > 1);
