import { FAINTEST, visibilityNow } from '../../src/archive/check/visibility.ts';
import { drawnParent } from '../../src/archive/drawn-parent.ts';
import { snapshotTree } from '../../src/archive/snapshot-tree.ts';
import { animatedStyleOf } from '../capture/styles/animated-style.ts';
import type { EarlierAppearance, Observation } from '../capture/observation.ts';
import { overlaps, type Scroller } from './scroller.ts';

/** This many pieces of content tell whether a part shows. */
const MOST_PIECES = 24;
const PICTURE = /^(img|canvas|video|svg|iframe)$/;

interface Appearance extends EarlierAppearance {
  /** The pieces of content that showed, and the sum of their visibilities. */
  shown: Element[];
  visibility: number;
}

/** How parts looked while they were in view, for those that the page hides again afterwards. */
export class RememberedAppearances {
  readonly #appearances = new Map<Element, Appearance>();
  readonly #scroller: Scroller;

  constructor(scroller: Scroller) {
    this.#scroller = scroller;
  }

  /** Those of the given parts that hold something which does not show now. */
  concealing(parts: Element[]): Element[] {
    const visibilityOf = this.#visibilityNow();
    const isConcealed = (piece: Element): boolean => piece.checkVisibility() && visibilityOf(piece) < FAINTEST;
    return parts.filter((part) => !part.checkVisibility() || piecesOf(part).some(isConcealed));
  }

  /** Keeps the appearance of each given part, unless it has shown more before. */
  remember(parts: Element[]): void {
    const visibilityOf = this.#visibilityNow();
    for (const part of parts) {
      const visibilities = piecesOf(part).map((piece) => [piece, visibilityOf(piece)] as const);
      const visibility = visibilities.reduce((sum, [, one]) => sum + one, 0);
      if (visibility <= (this.#appearances.get(part)?.visibility ?? 0)) continue;
      this.#appearances.set(part, {
        attributes: snapshotTree(part, { replace: () => null }).attributes ?? [],
        animated: part.getAnimations().map(animatedStyleOf).filter(Boolean).join(';'),
        shown: visibilities.filter(([, one]) => one >= FAINTEST).map(([piece]) => piece),
        visibility,
      });
    }
  }

  /** Has the snapshot take the remembered appearance of each part that has since left a hole. */
  restoreInto({ earlierAppearances, shownEarlier }: Observation): void {
    const visibilityOf = this.#visibilityNow();
    const isGone = (piece: Element): boolean => !piece.isConnected || visibilityOf(piece) < FAINTEST;
    for (const [part, appearance] of this.#appearances) {
      if (!part.isConnected || !appearance.shown.some(isGone) || isReplaced(part, visibilityOf)) continue;
      if (overlaps(this.#scroller.placeOf(part), this.#middleOfView(), this.#scroller.axis) && part.checkVisibility())
        continue;
      earlierAppearances.set(part, appearance);
      for (const piece of appearance.shown) shownEarlier.add(piece);
    }
  }

  /** What is well in view at the end is as the reader sees it there. A part at the edge may not have been reached yet. */
  #middleOfView(): ReturnType<Scroller['placeOf']> {
    const { inView } = this.#scroller;
    return { ...inView, bottom: (inView.top + inView.bottom) / 2, right: (inView.left + inView.right) / 2 };
  }

  #visibilityNow(): (element: Element) => number {
    const { follower } = this.#scroller;
    return visibilityNow(follower && (drawnParent(follower) ?? undefined));
  }
}

/** The first elements in a part that have text of their own or are pictures; else the part itself. */
function piecesOf(part: Element): Element[] {
  const pieces = new Set<Element>();
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && pieces.size < MOST_PIECES; node = walker.nextNode()) {
    if (node instanceof Element && PICTURE.test(node.localName)) pieces.add(node);
    else if (node instanceof Text && node.parentElement && node.data.trim()) pieces.add(node.parentElement);
  }
  return pieces.size > 0 ? [...pieces] : [part];
}

/** Whether a sibling now shows in a part's place, as the next slide of a slide show does. */
function isReplaced(part: Element, visibilityOf: (element: Element) => number): boolean {
  const { left, right, top, bottom, width } = part.getBoundingClientRect();
  const takesPlace = (sibling: Element | null): boolean => {
    if (!sibling || visibilityOf(sibling) < FAINTEST) return false;
    if (width === 0) return sibling.localName === part.localName;
    const box = sibling.getBoundingClientRect();
    return (
      Math.max(...[box.left - left, box.right - right, box.top - top, box.bottom - bottom].map(Math.abs)) < width / 20
    );
  };
  const ends = [part.parentElement?.firstElementChild ?? null, part.parentElement?.lastElementChild ?? null];
  return [part.previousElementSibling, part.nextElementSibling, ...ends].some((one) => one !== part && takesPlace(one));
}
