import { drawnAround } from '../../../src/archive/drawn-parent.ts';

export type Edges = Pick<DOMRect, 'left' | 'right' | 'top' | 'bottom'>;

/** The area in which something shows, or can be scrolled to. */
export interface View extends Edges {
  /** The innermost element that cuts it off. Absent where only the page's own edges do. */
  box?: Element;
  /** Something may reach beyond those edges. */
  overflows?: boolean;
}

/** The views of an element's children, which differ by how each is positioned. */
export type Views = Record<'flow' | 'absolute' | 'fixed', View>;

export const EVERYWHERE: View = { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity };
/** In pixels. No letter fits into less. */
const NARROWEST = 1.5;
const NAMED_AS_SCROLLER = /scroll|(^|\s)ps(\s|$)/i;

/** No reader can scroll to before the page's start, which its writing direction decides. */
export function viewsOfPage(): Views {
  const { direction, writingMode } = getComputedStyle(document.body);
  const startsRight = writingMode.endsWith('-rl') || (direction === 'rtl' && writingMode.startsWith('horizontal'));
  // The body may scroll in the window's place.
  const [x, y] = [scrollX + document.body.scrollLeft, scrollY + document.body.scrollTop];
  const page = { ...EVERYWHERE, top: -y, ...(startsRight ? { right: innerWidth - x } : { left: -x }) };
  return { flow: page, absolute: page, fixed: { left: 0, top: 0, right: innerWidth, bottom: innerHeight } };
}

export function viewsWithin(element: Element, style: CSSStyleDeclaration, own: View, outer: Views): Views {
  const { position, overflow } = style;
  // A fixed box that shows in part shows whole in a larger window.
  const unclipped =
    position === 'fixed' && !own.box && overlaps(element.getBoundingClientRect(), own) ? EVERYWHERE : own;
  const clips =
    overflow !== 'visible' && element !== document.body && !/^(inline|contents|table-row.*)$/.test(style.display);
  const flow = clips ? clipped(element, style, unclipped) : unclipped;
  const holdsFixed = style.transform !== 'none';
  if (flow === outer.flow && position === 'static' && !holdsFixed) return outer;
  return {
    flow,
    absolute: holdsFixed || position !== 'static' ? flow : outer.absolute,
    fixed: holdsFixed ? flow : outer.fixed,
  };
}

export function viewOfFloating(element: Element, position: 'absolute' | 'fixed', outer: Views): View {
  // Many properties make a box hold what is fixed within it. The browser then names that box.
  const holder = position === 'fixed' && element instanceof HTMLElement ? element.offsetParent : null;
  return holder && !outer.fixed.box ? EVERYWHERE : outer[position];
}

function clipped(box: Element, { overflowX, overflowY }: CSSStyleDeclaration, outer: View): View {
  const rect = box.getBoundingClientRect();
  const edges = (overflow: string, start: 'left' | 'top', end: 'right' | 'bottom'): [number, number] => {
    if (overflow === 'visible') return [outer[start], outer[end]];
    const [from, to] = [Math.max(rect[start], outer[start]), Math.min(rect[end], outer[end])];
    return /auto|scroll/.test(overflow) && to - from > NARROWEST ? [-Infinity, Infinity] : [from, to];
  };
  const [[left, right], [top, bottom]] = [edges(overflowX, 'left', 'right'), edges(overflowY, 'top', 'bottom')];
  const view = { left, right, top, bottom };
  // A box that the outer one cuts off leaves the blame there.
  if (outer.box && !contains(outer, rect) && !isFlat(rect)) return { ...outer, ...view };
  const overflows =
    (right < Infinity && box.scrollWidth > box.clientWidth + 1) ||
    (bottom < Infinity && box.scrollHeight > box.clientHeight + 1);
  return { ...view, box, overflows };
}

export function isFlat({ left, right, top, bottom }: Edges): boolean {
  return right - left <= NARROWEST || bottom - top <= NARROWEST;
}

export function overlaps(rect: Edges, view: Edges): boolean {
  const [left, right] = [Math.max(rect.left, view.left), Math.min(rect.right, view.right)];
  return !isFlat({ left, right, top: Math.max(rect.top, view.top), bottom: Math.min(rect.bottom, view.bottom) });
}

export function contains(view: Edges, { left, right, top, bottom }: Edges, slack = 1): boolean {
  return (
    left >= view.left - slack && right <= view.right + slack && top >= view.top - slack && bottom <= view.bottom + slack
  );
}

/** Whether a box that cuts a part off may be one that a script scrolls, or that a wider window would widen. */
export function isPane(box: Element, part: Edges): boolean {
  const rect = box.getBoundingClientRect();
  const isBeside = part.left >= rect.right - NARROWEST || part.right <= rect.left + NARROWEST;
  const isLarge = isBeside ? rect.width >= innerWidth / 2 : rect.height >= innerHeight / 2;
  return (
    isLarge || box.scrollTop !== 0 || box.scrollLeft !== 0 || NAMED_AS_SCROLLER.test(box.getAttribute('class') ?? '')
  );
}

/** The boxes between a part and the one that cuts it off which a transform has moved. */
export function shiftedWithin(box: Element, part: Element): Element[] {
  const around = drawnAround(part);
  return around.slice(1, around.indexOf(box)).filter((between) => {
    const { transform, translate } = getComputedStyle(between);
    return transform !== 'none' || translate !== 'none';
  });
}

/** Whether a part lies before a box's start, where no scrolling leads. */
export function isBeforeStart(part: Edges, box: Element): boolean {
  const rect = box.getBoundingClientRect();
  const isBeforeLine =
    getComputedStyle(box).direction === 'rtl'
      ? part.left + box.scrollLeft >= rect.right
      : part.right + box.scrollLeft <= rect.left;
  return isBeforeLine || part.bottom + box.scrollTop <= rect.top;
}
