import { EVERY_WORK, pageActivity, type Rest } from './rest.ts';
import type { Scroller } from './scroller.ts';

const INSTANT_STEPS_NEEDED = 3;
const STEPS_BETWEEN_FULL_WAITS = 32;

/**
 * Waits for a list that recycles its rows. Many draw them within the scroll event itself. After a few steps in which
 * nothing came later, the full wait is skipped at most steps, which reads a long list in a fraction of the time.
 */
export class RowWaiter {
  readonly #scroller: Scroller;
  readonly #rest: Rest;
  #instantSteps = 0;
  #stepsSinceFullWait = 0;

  constructor(scroller: Scroller, rest: Rest) {
    this.#scroller = scroller;
    this.#rest = rest;
  }

  /** To be called after a scroll. Gives the elements that changed. */
  async untilDrawn(): Promise<Element[]> {
    this.#scroller.announceScroll();
    const atOnce = await this.#rest.changesInNextTask();
    const isTrusted =
      this.#instantSteps >= INSTANT_STEPS_NEEDED && this.#stepsSinceFullWait++ < STEPS_BETWEEN_FULL_WAITS;
    if (isTrusted && !pageActivity().includes('fetching')) return atOnce;
    // An editor colours its text from a timer, and may have fallen behind since the last full wait.
    const later = await this.#rest.untilIdle(EVERY_WORK, { force: this.#stepsSinceFullWait > 0 });
    this.#stepsSinceFullWait = 0;
    if (later.length > 0) this.#instantSteps = 0;
    else if (atOnce.length > 0) this.#instantSteps++;
    return [...atOnce, ...later];
  }
}
