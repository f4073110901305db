import type { Scroller } from './scroller.ts';
import type { Walk } from './walk.ts';

/** How many times a feed may grow before it counts as endless. */
const MOST_GROWTHS = 25;
/** Where a feed is not followed, the page may still grow as its pictures arrive. */
const MOST_UNFOLLOWED_GROWTHS = 2;
/** Less than this share of a view is no new content. */
const LEAST_GROWTH = 1 / 8;

/** Follows a scroller that gets longer as it is read, up to a limit. */
export class Growth {
  readonly #scroller: Scroller;
  readonly #walk: Walk;
  #count = 0;
  /** Where the end was when the walk last passed an earlier one. */
  #knownEnd = Infinity;

  constructor(scroller: Scroller, walk: Walk) {
    this.#scroller = scroller;
    this.#walk = walk;
  }

  /** Goes to the start, where a chat adds its older messages, and gives that offset. */
  async reachStart(): Promise<number> {
    const scroller = this.#scroller;
    let start = scroller.moveToStart();
    while (scroller.wasScrolled && (await this.growsHere()) && this.#mayGrowAgain()) start = scroller.moveToStart();
    this.#knownEnd = start + scroller.travel();
    return start;
  }

  /** Waits at an end of the scroller, and tells whether the page then has more. */
  async growsHere(): Promise<boolean> {
    const { rest, followsGrowth, stop } = this.#walk;
    const before = this.#scroller.travel();
    await rest.untilIdle(['loading', 'fetching', 'timer', 'computing'], { force: true });
    const hasGrown = this.#scroller.travel() - before > LEAST_GROWTH * this.#scroller.view();
    return hasGrown && followsGrowth && !stop.aborted;
  }

  /** A feed may add to its end before the end is in view, so a growth counts when the walk passes an earlier end. */
  allows(offset: number, start: number): boolean {
    if (this.#walk.stop.aborted) return false;
    if (offset <= this.#knownEnd + LEAST_GROWTH * this.#scroller.view()) return true;
    this.#knownEnd = start + this.#scroller.travel();
    return this.#mayGrowAgain();
  }

  #mayGrowAgain(): boolean {
    const walk = this.#walk;
    const isAllowed = ++this.#count <= (walk.followsGrowth ? MOST_GROWTHS : MOST_UNFOLLOWED_GROWTHS);
    walk.isCutShort ||= !isAllowed && walk.followsGrowth;
    return isAllowed;
  }
}
