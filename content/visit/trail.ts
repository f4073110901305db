import { drawnAround, isWithin } from '../../src/archive/drawn-parent.ts';
import type { Observation } from '../capture/observation.ts';
import { startObservation } from '../capture/start-observation.ts';
import type { Changes } from '../walk/changes.ts';
import { RememberedAppearances } from '../walk/remembered-appearances.ts';
import { RememberedContent } from '../walk/remembered-content.ts';
import type { Scroller } from '../walk/scroller.ts';

const MOST_ROWS = 20_000;
/** Each is a drawing or a video's frame, held in memory. */
const MOST_PICTURES = 200;
const FEWEST_ROWS_OF_A_LIST = 3;
const MOST_PARTS_IN_VIEW = 300;
/** What floats over a page is a child of a short list, such as the body's. */
const MOST_SIBLINGS_OF_AN_OVERLAY = 50;

/** What the page has shown as the reader scrolled and has taken away again: recycled rows, and parts that fade out. */
export class Trail {
  readonly #changes: Changes;
  readonly #observation = Object.assign(startObservation(false), { isStill: true });
  readonly #memories = new Map<Scroller, { content: RememberedContent; appearances: RememberedAppearances }>();
  readonly #revealed = new Set<Element>();

  constructor(changes: Changes) {
    this.#changes = changes;
  }

  get isFull(): boolean {
    const rows = this.#memories.values().reduce((sum, { content }) => sum + content.mostRows, 0);
    return rows > MOST_ROWS || this.#observation.pictures.length > MOST_PICTURES;
  }

  /** Remembers what is in view. By the time that a list shows itself to recycle, its first rows are gone. */
  start(scroller: Scroller): void {
    const lists = new Set(elementsAcross(scroller).flatMap(drawnAround));
    const isList = (element: Element): boolean =>
      element.childElementCount >= FEWEST_ROWS_OF_A_LIST && scroller.element.contains(element);
    this.#remember(scroller, [...lists].filter(isList));
    const parts = partsInView(scroller, scroller.element).take(MOST_PARTS_IN_VIEW);
    this.#memories.get(scroller)?.appearances.remember([...parts]);
  }

  /** `scrolledInto` are the elements that have changed in answer to a scroll. */
  follow(scroller: Scroller, scrolledInto: Element[]): void {
    const { refilled, rewritten, restyled } = this.#changes;
    for (const element of scrolledInto)
      if (restyled.has(element) && /static|relative/.test(getComputedStyle(element).position))
        this.#revealed.add(element);
    for (const element of this.#revealed) if (!element.isConnected) this.#revealed.delete(element);
    this.#remember(scroller, [...refilled.union(rewritten)]);
    this.#memories
      .get(scroller)
      ?.appearances.remember(this.#along(scroller, scroller.thoseInView([...this.#revealed])));
  }

  /** A new observation that has all of this. The snapshot must follow in the same task. */
  observe(): Observation {
    const { secrets, typed, fontUses, requests, problems, pictures, earlierShadows } = this.#observation;
    // Copies, since a snapshot adds to them and there will be others.
    const observation = Object.assign(startObservation(false), {
      isStill: true,
      secrets: new Set(secrets),
      typed: new Set(typed),
      fontUses: structuredClone(fontUses),
      requests: new Map(requests),
      problems: [...problems],
      pictures: [...pictures],
      earlierShadows: [...earlierShadows],
    });
    for (const { content, appearances } of this.#memories.values()) {
      content.restoreInto(observation);
      appearances.restoreInto(observation);
    }
    // What the reader has closed stays closed.
    const { earlierAppearances, shownEarlier } = observation;
    for (const part of earlierAppearances.keys()) if (!this.#revealed.has(part)) earlierAppearances.delete(part);
    const restored = new Set(earlierAppearances.keys());
    for (const piece of shownEarlier) if (!isWithin(piece, restored)) shownEarlier.delete(piece);
    return observation;
  }

  #remember(scroller: Scroller, parents: Element[]): void {
    const { content } = this.#memories.getOrInsertComputed(scroller, () => ({
      content: new RememberedContent(scroller, this.#changes, this.#observation),
      appearances: new RememberedAppearances(scroller),
    }));
    // A banner that the reader closes must not come back as a row that has gone.
    const lists = this.#along(scroller, parents).filter((parent) => !holdsOverlay(parent));
    if (!this.isFull) content.remember(lists, false);
  }

  #along(scroller: Scroller, elements: Element[]): Element[] {
    const panes = new Set(Array.from(this.#memories.keys(), ({ element }) => element));
    return scroller.scrollingAlong(elements, panes);
  }
}

/** The elements at some points down the middle of a scroller's view. */
export function elementsAcross({ element, isWindow }: Scroller): Element[] {
  const box = isWindow ? new DOMRect(0, 0, innerWidth, innerHeight) : element.getBoundingClientRect();
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  const root = element.getRootNode() as Document | ShadowRoot;
  return [0.1, 0.3, 0.5, 0.7, 0.9].flatMap(
    (share) => root.elementFromPoint(box.left + box.width / 2, top + share * (bottom - top)) ?? [],
  );
}

function* partsInView(scroller: Scroller, parent: Element): Generator<Element> {
  for (const part of scroller.thoseInView([...parent.children])) {
    yield part;
    yield* partsInView(scroller, part);
  }
}

function holdsOverlay(parent: Element): boolean {
  if (parent.childElementCount > MOST_SIBLINGS_OF_AN_OVERLAY && parent !== document.body) return false;
  return [...parent.children].some((child) => getComputedStyle(child).position === 'fixed');
}
