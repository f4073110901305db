import { drawnAround } from '../../src/archive/drawn-parent.ts';
import { END_OF, Scroller } from '../walk/scroller.ts';

/** In pixels. */
const BAND = 100;
/** Less than this share of a view is no new content. */
const LEAST_GROWTH = 1 / 8;
/** A feed adds to its end when that is within this many views. */
const NEAR_END_VIEWS = 2;
/** A scroller that has grown at its end this often is a feed. */
const GROWTHS_OF_A_FEED = 2;

interface Seen {
  scroller: Scroller;
  bands: Set<number>;
  firstTravel: number;
  travel: number;
  /** The offsets at which it has grown, as the reader came near its end. */
  grewAt: Set<number>;
}

/** Which stretches of the window and of each pane the reader has had in view. */
export class SeenParts {
  readonly #seen = new WeakMap<Element, Seen>();

  /** Notes what a scroller has in view now. */
  note(element: Element): Scroller {
    const seen = this.#seen.getOrInsertComputed(element, () => {
      const scroller = new Scroller(element);
      return {
        scroller,
        bands: new Set(),
        firstTravel: scroller.travel(),
        travel: scroller.travel(),
        grewAt: new Set(),
      };
    });
    const { scroller, bands, travel, grewAt } = seen;
    const [offset, view] = [scroller.offset(), scroller.view()];
    for (const band of bandsBetween(offset, offset + view)) bands.add(band);
    seen.travel = scroller.travel();
    if (seen.travel - travel > LEAST_GROWTH * view && travel - offset < NEAR_END_VIEWS * view) grewAt.add(offset);
    return scroller;
  }

  /** Whether some of an element lies where the reader has looked. What the page has added may have pushed it on a little. */
  has(element: Element): boolean {
    const holder = drawnAround(element).find((around) => around !== element && this.#seen.has(around));
    const seen = this.#seen.get(holder ?? document.scrollingElement ?? element);
    if (!seen) return false;
    const { scroller, bands, firstTravel } = seen;
    const place = scroller.placeOf(element);
    const pushed = Math.min(Math.max(scroller.travel() - firstTravel, 0), scroller.view());
    return bandsBetween(place[scroller.axis] - pushed, place[END_OF[scroller.axis]]).some((band) => bands.has(band));
  }

  /** Within half a view, since few readers scroll through a footer. */
  hasEndOf(element: Element): boolean {
    const seen = this.#seen.get(element);
    if (!seen) return false;
    const end = seen.scroller.travel() + seen.scroller.view();
    return bandsBetween(end - seen.scroller.view() / 2, end).some((band) => seen.bands.has(band));
  }

  isUnfinishedFeed(element: Element): boolean {
    return (this.#seen.get(element)?.grewAt.size ?? 0) >= GROWTHS_OF_A_FEED && !this.hasEndOf(element);
  }
}

function bandsBetween(start: number, end: number): number[] {
  const first = Math.floor(start / BAND);
  return Array.from({ length: Math.floor(end / BAND) - first + 1 }, (_, place) => first + place);
}
