import { drawnAround } from '../../../src/archive/drawn-parent.ts';
import { isOutlined, isOutOfFlow } from '../../../src/archive/unseen/concealment.ts';
import { contains, overlaps } from './views.ts';

const OPAQUE = /^rgb\(/;
const PICTURES = /^(img|video|canvas|svg|iframe|picture|object)$/;
const WHITE = 'rgb(255, 255, 255)';

/** The plain colour behind an element's content, and the element that gives it. Nothing where it is not plain. */
export type Backdrop = { colour: string; from: Element } | undefined;

/** Finds text in the colour of what is behind it, and text under a plain bar. Both are rare, and false finds lose text. */
export class Camouflage {
  /** Whatever else may be painted behind a text. */
  readonly #painters: Element[] = [];
  readonly #suspects: [holder: Element, behind: Element][] = [];
  readonly #bars: Element[] = [];

  static ofPage(): Backdrop {
    const { backgroundColor, backgroundImage, colorScheme } = getComputedStyle(document.documentElement);
    if (backgroundImage !== 'none') return undefined;
    const isWhite = window === parent && colorScheme === 'normal' && backgroundColor === 'rgba(0, 0, 0, 0)';
    const colour = isWhite ? WHITE : backgroundColor;
    return OPAQUE.test(colour) ? { colour, from: document.documentElement } : undefined;
  }

  /** Notes an element that shows, and gives the backdrop within it. */
  enter(element: Element, style: CSSStyleDeclaration, outer: Backdrop, holdsText: boolean): Backdrop {
    const { backgroundColor: colour, backgroundImage } = style;
    const isClear = colour === 'rgba(0, 0, 0, 0)' && backgroundImage === 'none';
    const floats = isOutOfFlow(style);
    if (!isClear || floats || PICTURES.test(element.localName)) this.#painters.push(element);
    const isPlain = OPAQUE.test(colour) && backgroundImage === 'none';
    if (isPlain && style.position === 'absolute' && !element.firstChild) this.#bars.push(element);
    const own = isPlain ? { colour, from: element } : undefined;
    const backdrop = isClear && !floats ? outer : own;
    if (holdsText && backdrop?.colour === style.webkitTextFillColor) this.#suspects.push([element, backdrop.from]);
    return backdrop;
  }

  /** The elements whose own text does not show, of those in `holders`. */
  found(holders: ReadonlyMap<Element, Text[]>): Element[] {
    const painters =
      this.#suspects.length > 0 ? this.#painters.map((one) => [one, one.getBoundingClientRect()] as const) : [];
    const blending = this.#suspects.filter(([holder, behind]) => {
      const around = drawnAround(holder);
      const rect = holder.getBoundingClientRect();
      const isPainted = painters.some(([one, box]) => overlaps(rect, box) && !around.includes(one));
      return (
        !isPainted && holder instanceof HTMLElement && around.slice(0, around.indexOf(behind) + 1).every(addsNothing)
      );
    });
    return [...blending.map(([holder]) => holder), ...this.#bars.flatMap((bar) => coveredBy(bar, holders))];
  }
}

function addsNothing(element: Element): boolean {
  const style = getComputedStyle(element);
  const isPlain = [style.filter, style.backdropFilter, style.boxShadow, style.borderImageSource].every(
    (value) => value === 'none',
  );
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
  // A larger one is a veil over the page, such as for loading.
  if (rect.height > innerHeight / 4) return [];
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
  return [bar.parentElement, ...bar.parentElement.children].filter(
    (one) => holders.get(one)?.every(isCovered) && isBeneath(one),
  );
}

export function linesOf(first: Text, last = first): DOMRect[] {
  const range = new Range();
  range.setStartBefore(first);
  range.setEndAfter(last);
  return [...range.getClientRects()];
}
