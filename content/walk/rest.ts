import { tabChannel } from '../../src/platform/page-channel.ts';
import { ACTIVITIES, type Activity, ACTIVITY_ANSWER, ASK_ACTIVITY } from './activity-events.ts';
import { type Changes, SLOWEST_MOTION_MS } from './changes.ts';
import { nextFrame, nextTask, within } from './waits.ts';

/**
 * `loading` is what the worker sees of the tab's requests, which includes its images and scripts. `polling` is an
 * interval that began before the walk. Its only sign is a part that has yet to be shown.
 */
export type Work = Activity | 'loading' | 'polling';

export const EVERY_WORK: Work[] = ['loading', 'fetching', 'timer', 'polling', 'drawing', 'computing'];

/** How long each kind of work may go on with nothing to show for it. */
const PATIENCE_MS: Record<Work, number> = {
  loading: 3000,
  fetching: 3000,
  timer: 700,
  'slow-timer': 2600,
  polling: 300,
  drawing: 1500,
  computing: 3000,
};
/** What is still moving after this long never stops. Numbers that count up take two or three seconds. */
const LONGEST_MOTION_MS = 4000;
/** The same for what moved before any scroll, which is more often a ticker than an entrance. */
const LONGEST_EARLIER_MOTION_MS = 1000;
/** Content that was fetched may ask for more: a fragment, then its script, then its data. */
const MOST_REQUEST_ROUNDS = 3;
/** After so many waits that brought nothing, a kind of work is taken to have nothing to do with scrolling. */
const MOST_WASTED_WAITS = 2;
const LONGEST_WAIT_MS = 10_000;
const HIDDEN_POLL_MS = 50;

/** Waits until a page has finished reacting to a scroll, and learns which kinds of its work are worth waiting for. */
export class Rest {
  /** Every kind of work that the page has been seen at while it was scrolled. */
  readonly seen = new Set<Work>();
  /** The kinds of work after which the page has changed. */
  readonly broughtChanges = new Set<Work>();
  /** What changed only after a timer, as on a page that answers once scrolling pauses. */
  readonly changedByTimers = new Set<Element>();
  readonly #wastedWaits = new Map<Work, number>();
  readonly #changes: Changes;
  readonly #stop: AbortSignal;
  readonly #startedAt = performance.now();
  /** Elements that have been moving since before the first scroll, and when each last changed. */
  readonly #movingAnyway = new Map<Element, number>();

  constructor(changes: Changes, stop: AbortSignal) {
    this.#changes = changes;
    this.#stop = stop;
  }

  /** Watches the page for a frame before it is scrolled. What it does by itself is no answer to a scroll. */
  async calibrate(): Promise<void> {
    await nextFrame();
    for (const element of this.#changes.takeChanged()) this.#movingAnyway.set(element, performance.now());
    if (pageActivity().includes('drawing')) this.#wastedWaits.set('drawing', Infinity);
  }

  /** Waits one frame after a scroll, and gives the elements that the page changed in response. */
  async changesInNextFrame(): Promise<Element[]> {
    await nextFrame();
    for (const work of pageActivity()) this.seen.add(work);
    return this.#takeChanged().filter((element) => !this.#movingAnyway.has(element));
  }

  /** Gives the elements that the page has changed, without waiting for a frame. */
  async changesInNextTask(): Promise<Element[]> {
    await nextTask();
    const changed = this.#takeChanged();
    this.#changes.forgetPace();
    return changed;
  }

  /**
   * Waits until nothing moves, and none of the given kinds of work is under way. Gives the elements that changed.
   * A kind whose waits have brought no change so far is skipped, unless `force` is set. `isPartDue` tells whether
   * a part in view is still invisible.
   */
  async untilIdle(kinds: Work[], { force = false, isPartDue = (): boolean => false } = {}): Promise<Element[]> {
    const awaited = kinds.filter((work) => this.#isWorthWaitingFor(work, force));
    const requests = awaited.includes('loading') ? followRequests() : undefined;
    const start = performance.now();
    const movingSince = new Map<Element, number>();
    const waitingFor = new Set<Work>();
    let changedAt = start;
    while (!this.#stop.aborted && performance.now() - start < LONGEST_WAIT_MS) {
      await nextFrame();
      const changed = this.#takeChanged();
      if (changed.length > 0) {
        changedAt = performance.now();
        for (const element of changed) {
          if (changedAt - (movingSince.get(element) ?? changedAt) > LONGEST_MOTION_MS)
            this.#changes.restless.add(element);
          if (!movingSince.has(element)) movingSince.set(element, changedAt);
        }
        for (const work of waitingFor) this.broughtChanges.add(work);
        if (waitingFor.has('timer')) for (const element of changed) this.changedByTimers.add(element);
        waitingFor.clear();
        requests?.renew();
        continue;
      }
      const isLoading = await requests?.areOpen();
      const underWay: Work[] = pageActivity();
      if (isLoading) underWay.push('loading');
      if (isPartDue()) underWay.push('polling');
      const working = underWay.filter(
        (work) => awaited.includes(work) && performance.now() - changedAt < PATIENCE_MS[work],
      );
      if (working.length === 0 && !this.#changes.isAnyInMotion() && !this.#changes.areUnread()) break;
      for (const work of working) waitingFor.add(work);
      // A hidden tab has no frames to wait for.
      if (document.hidden) await within(HIDDEN_POLL_MS, this.#changes.next());
    }
    for (const work of waitingFor) this.#wastedWaits.set(work, (this.#wastedWaits.get(work) ?? 0) + 1);
    this.#changes.forgetPace();
    return [...movingSince.keys()];
  }

  #isWorthWaitingFor(work: Work, force: boolean): boolean {
    const wastedWaits = this.#wastedWaits.get(work) ?? 0;
    return wastedWaits < MOST_WASTED_WAITS || (wastedWaits < Infinity && (force || this.broughtChanges.has(work)));
  }

  #takeChanged(): Element[] {
    const changed = this.#changes.takeChanged();
    const now = performance.now();
    for (const element of changed) if (this.#movingAnyway.has(element)) this.#movingAnyway.set(element, now);
    for (const [element, changedAt] of this.#movingAnyway) {
      if (now - changedAt > SLOWEST_MOTION_MS) this.#movingAnyway.delete(element);
      else if (changedAt - this.#startedAt > LONGEST_EARLIER_MOTION_MS) this.#changes.restless.add(element);
    }
    return changed;
  }
}

/** What the page's scripts have under way, or have done since the last call. */
export function pageActivity(): Activity[] {
  let answer = '';
  const onAnswer = (event: Event): string => (answer = String((event as CustomEvent<unknown>).detail));
  addEventListener(ACTIVITY_ANSWER, onAnswer);
  dispatchEvent(new Event(ASK_ACTIVITY));
  removeEventListener(ACTIVITY_ANSWER, onAnswer);
  return ACTIVITIES.filter((activity) => answer.split(',').includes(activity));
}

/** Follows the requests that are open at the first question, and a few rounds of those that they lead to. */
function followRequests(): { areOpen(): Promise<boolean>; renew(): void } {
  let [rounds, newest] = [0, 0];
  return {
    async areOpen() {
      const open = await tabChannel.call('openRequests');
      if (open.some((number) => number <= newest)) return true;
      if (open.length === 0 || rounds++ >= MOST_REQUEST_ROUNDS) return false;
      newest = Math.max(...open);
      return true;
    },
    renew: () => (rounds = 0),
  };
}
