import { drawnAround } from '../../../src/archive/drawn-parent.ts';
import { isOutlined, isOutOfFlow, mayConceal } from '../../../src/archive/unseen/concealment.ts';
import { linesOf } from './lines.ts';
import { contains, overlaps } from './views.ts';

const OPAQUE = /^rgb\(/;
const PICTURES = /^(img|video|canvas|svg|iframe|picture|object)$/;
const CLEAR = 'rgba(0, 0, 0, 0)';
const WHITE = 'rgb(255, 255, 255)';

/** The nearest background colour around an element, and the element that gives it. Nothing within a box that floats. */
export type Backdrop = { colour: string; from: Element } | undefined;

/** Finds text in the colour of what is behind it, and text under a plain bar. Both are rare, and false finds lose text. */
export class Camouflage {
  readonly #shown: Element[] = [];
  readonly #unknown: Element[] = [];
  readonly #suspects: [holder: Element, behind: Element][] = [];
  readonly #bars: Element[] = [];

  static ofPage(): Backdrop {
    const { backgroundColor, colorScheme } = getComputedStyle(document.documentElement);
    const isWhite = window === parent && colorScheme === 'normal' && backgroundColor === CLEAR;
    return { colour: isWhite ? WHITE : backgroundColor, from: document.documentElement };
  }

  /** Notes an element that shows, and gives the backdrop within it. */
  enter(element: Element, style: CSSStyleDeclaration, outer: Backdrop, holdsText: boolean): Backdrop {
    const colour = style.backgroundColor;
    this.#shown.push(element);
    const backdrop = colour === CLEAR ? outer : { colour, from: element };
    if (holdsText && backdrop?.colour === style.webkitTextFillColor && OPAQUE.test(backdrop.colour))
      this.#suspects.push([element, backdrop.from]);
    return backdrop;
  }

  /** Notes a positioned box that may be there to cover something: a plain one, or one that blurs what is behind it. */
  noteIfBar(element: Element, { backgroundColor, backdropFilter }: CSSStyleDeclaration): void {
    if ((!element.firstChild && OPAQUE.test(backgroundColor)) || mayConceal('filter', backdropFilter))
      this.#bars.push(element);
  }

  /** Notes an element that is not looked into, and may paint anything. */
  passOver(element: Element): void {
    this.#unknown.push(element);
  }

  /** The elements whose own text does not show, of those in `holders`. */
  found(holders: ReadonlyMap<Element, Text[]>): Element[] {
    let painters: [Element, DOMRect][] | undefined;
    const blending = this.#suspects.filter(([holder, behind]) => {
      const around = drawnAround(holder);
      if (!(holder instanceof HTMLElement) || !around.slice(0, around.indexOf(behind) + 1).every(addsNothing))
        return false;
      painters ??= [...this.#shown.filter(mayPaint), ...this.#unknown].map((one) => [one, one.getBoundingClientRect()]);
      const rect = holder.getBoundingClientRect();
      return !painters.some(([one, box]) => overlaps(rect, box) && !around.includes(one));
    });
    return [...blending.map(([holder]) => holder), ...this.#bars.flatMap((bar) => coveredBy(bar, holders))];
  }
}

function mayPaint(element: Element): boolean {
  const style = getComputedStyle(element);
  return (
    PICTURES.test(element.localName) ||
    style.backgroundColor !== CLEAR ||
    style.backgroundImage !== 'none' ||
    isOutOfFlow(style)
  );
}

function addsNothing(element: Element): boolean {
  const style = getComputedStyle(element);
  const isPlain = [
    style.backgroundImage,
    style.filter,
    style.backdropFilter,
    style.boxShadow,
    style.borderImageSource,
  ].every((value) => value === 'none');
  const hasGenerated = ['::before', '::after'].some((pseudo) => getComputedStyle(element, pseudo).content !== 'none');
  return isPlain && style.mixBlendMode === 'normal' && !isOutlined(style) && !hasGenerated;
}

/** A positioned box is painted over the text of its parent and of its plain siblings, whatever their order. */
function coveredBy(bar: Element, holders: ReadonlyMap<Element, Text[]>): Element[] {
  const { zIndex, opacity, transitionDuration, animationName, mixBlendMode, clipPath, maskImage, borderRadius } =
    getComputedStyle(bar);
  const isSolid =
    opacity === '1' &&
    mixBlendMode === 'normal' &&
    clipPath === 'none' &&
    maskImage === 'none' &&
    !borderRadius.includes('%');
  if (!bar.parentElement || Number(zIndex) < 0 || !isSolid || transitionDuration !== '0s' || animationName !== 'none')
    return [];
  const rect = bar.getBoundingClientRect();
  // A larger one is a veil over the page, and one in a large box may be a header that text is scrolled under.
  if (rect.height > innerHeight / 4 || bar.parentElement.scrollHeight > innerHeight / 2) return [];
  const isBeneath = (element: Element): boolean => {
    const style = getComputedStyle(element);
    const effects = [style.transform, style.filter, style.translate].every((value) => value === 'none');
    return (
      element === bar.parentElement ||
      (style.position === 'static' &&
        style.zIndex === 'auto' &&
        style.opacity === '1' &&
        effects &&
        style.isolation === 'auto')
    );
  };
  const isCovered = (text: Text): boolean => linesOf(text).every((line) => contains(rect, line, line.height / 6));
  const beneath = (element: Element): Element[] =>
    overlaps(element.getBoundingClientRect(), rect) && isBeneath(element)
      ? [element, ...[...element.children].flatMap(beneath)]
      : [];
  return beneath(bar.parentElement).filter((one) => holders.get(one)?.every(isCovered));
}
