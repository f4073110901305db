import { drawnParent } from '../../src/archive/drawn-parent.ts';

export type Axis = 'top' | 'left';

/** A box in a scroller's content, whatever the scroll offset. */
export type Place = Record<'top' | 'bottom' | 'left' | 'right', number>;

export const END_OF = { top: 'bottom', left: 'right' } as const;
const FAR = 1e9;
/** Less overflow than this is a margin or a rounding. */
const LEAST_TRAVEL = 20;

/** The window or a pane. Offsets may be negative, as in a pane that starts at its right or its bottom. */
export class Scroller {
  readonly element: Element;
  /** The way that it is read: down, unless it only scrolls sideways. */
  readonly axis: Axis;
  readonly isWindow: boolean;
  /** What a script moves by a transform to follow this scroller, inside a box that is fixed. */
  follower?: Element;
  readonly #home: Record<Axis, number>;
  readonly #homeHeight: number;
  readonly #anchor?: { element: Element; top: number };

  constructor(element: Element) {
    this.element = element;
    this.isWindow = element === document.scrollingElement;
    this.axis = this.travel('top') === 0 && this.travel('left') > 0 ? 'left' : 'top';
    this.#home = { top: element.scrollTop, left: element.scrollLeft };
    this.#homeHeight = element.scrollHeight;
    const anchor = this.#home.top > 0 ? this.#elementInView() : undefined;
    this.#anchor = anchor && { element: anchor, top: this.placeOf(anchor).top };
  }

  /** Whether it scrolls both ways. */
  get isGrid(): boolean {
    return this.axis === 'top' && this.travel('left') > 0;
  }

  /** Whether the user had scrolled it. */
  get wasScrolled(): boolean {
    return this.#home[this.axis] !== 0;
  }

  offset(axis = this.axis): number {
    return axis === 'top' ? this.element.scrollTop : this.element.scrollLeft;
  }

  /** How much shows at once. */
  view(axis = this.axis): number {
    return axis === 'top' ? this.element.clientHeight : this.element.clientWidth;
  }

  /** How far it can scroll. */
  travel(axis = this.axis): number {
    const travel = (axis === 'top' ? this.element.scrollHeight : this.element.scrollWidth) - this.view(axis);
    return travel < LEAST_TRAVEL ? 0 : travel;
  }

  moveTo(offset: number, axis = this.axis): void {
    const before = this.offset(axis);
    this.element.scrollTo({ [axis]: offset, behavior: 'instant' });
    // A hidden tab sends no scroll events of its own.
    if (document.hidden && this.offset(axis) !== before) this.announceScroll();
  }

  /** Tells the page of a scroll now. The browser would do so only in its next frame. */
  announceScroll(): void {
    (this.isWindow ? document : this.element).dispatchEvent(new Event('scroll', { bubbles: this.isWindow }));
  }

  /** Gives the offset of the start. */
  moveToStart(axis = this.axis): number {
    this.moveTo(-FAR, axis);
    return this.offset(axis);
  }

  moveToFartherEnd(): void {
    const home = this.offset();
    const start = this.moveToStart();
    if (home - start < this.travel() / 2) this.moveTo(FAR);
  }

  /** Goes back to what the user had in view, which content that arrived above it has moved down. */
  moveHome(): void {
    const anchor = this.element.scrollHeight > this.#homeHeight ? this.#anchor : undefined;
    const shift = anchor?.element.isConnected ? this.placeOf(anchor.element).top - anchor.top : 0;
    const growth = this.element.scrollHeight - this.#homeHeight;
    this.moveTo(this.#home.top + (shift > 0 && shift <= growth + 1 ? shift : 0), 'top');
    this.moveHomeSideways();
  }

  moveHomeSideways(): void {
    this.moveTo(this.#home.left, 'left');
  }

  thoseInView(elements: Element[]): Element[] {
    const [inView, placeOf] = [this.inView, this.placesNow()];
    return elements.filter((element) => overlaps(placeOf(element), inView, this.axis));
  }

  /** The part of the content that is in view. */
  get inView(): Place {
    const { scrollTop: top, scrollLeft: left, clientHeight, clientWidth } = this.element;
    return { top, left, bottom: top + clientHeight, right: left + clientWidth };
  }

  placeOf(node: Element | Text): Place {
    return this.placesNow()(node);
  }

  /** `placeOf` for many nodes, as long as nothing scrolls. */
  placesNow(): (node: Element | Text) => Place {
    const frame = this.isWindow ? { top: 0, left: 0 } : this.element.getBoundingClientRect();
    const [down, across] = [this.element.scrollTop - frame.top, this.element.scrollLeft - frame.left];
    return (node) => {
      const { top, bottom, left, right } = boxOf(node);
      return { top: top + down, bottom: bottom + down, left: left + across, right: right + across };
    };
  }

  /** Those elements that move when this scrolls: not one that is fixed, sticky or in another pane. */
  scrollingAlong(elements: Element[], panes: ReadonlySet<Element>): Element[] {
    const known = new Map<Element, boolean>();
    const scrollsAlong = (element: Element): boolean => {
      if (element === this.element || element === this.follower) return true;
      const parent = drawnParent(element);
      if (!parent || isPinned(element, this.axis)) return false;
      if (!known.has(parent))
        known.set(parent, (parent === this.element || !panes.has(parent)) && scrollsAlong(parent));
      return known.get(parent) === true;
    };
    return elements.filter(scrollsAlong);
  }

  #elementInView(): Element | undefined {
    const middle = this.element.scrollTop + this.element.clientHeight / 2;
    const reachesMiddle = (child: Element): boolean => this.placeOf(child).bottom > middle && !isPinned(child, 'top');
    let found = this.element;
    while (found === this.element || boxOf(found).height > this.element.clientHeight) {
      const child = [...found.querySelectorAll(':scope > *')].find(reachesMiddle);
      if (!child) break;
      found = child;
    }
    return found === this.element ? undefined : found;
  }
}

export function isPinned(element: Element, axis: Axis): boolean {
  const style = getComputedStyle(element);
  const { position } = style;
  return position === 'fixed' || (position === 'sticky' && (style[axis] !== 'auto' || style[END_OF[axis]] !== 'auto'));
}

export function extentOf(place: Place, axis: Axis): number {
  return place[END_OF[axis]] - place[axis];
}

export function overlaps(one: Place, other: Place, axis: Axis): boolean {
  return one[axis] < other[END_OF[axis]] && other[axis] < one[END_OF[axis]];
}

/** Text, and an element with `display: contents`, have no box but that of their content. */
function boxOf(node: Element | Text): DOMRect {
  const own = node instanceof Element ? node.getBoundingClientRect() : undefined;
  if (own && (own.width > 0 || own.height > 0)) return own;
  const range = new Range();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}
