import { addressOfDocument } from '../../src/model/address/fragment.ts';
import type { Problem } from '../../src/model/archive/problem.ts';
import { visitChannel } from '../../src/platform/page-channel.ts';
import type { Observation } from '../capture/observation.ts';
import { readScripts } from './awaited-elements.ts';
import { ReaderWatch } from './reader-watch.ts';
import { hasMore, type Pieces, shownPieces } from './shown-pieces.ts';
import type { Trail } from './trail.ts';
import { unscrolledProblem } from './unscrolled-problem.ts';

const QUIET_MS = 700;
/** For a reader who never pauses. */
const LONGEST_UNREST_MS = 4000;
/** How long a page gets to answer a scroll before its copy counts as whole. */
const ANSWER_MS = 3000;
/** The pause between two reads grows by half each time, so that an endless feed costs little. */
const PAUSE = { firstMs: 1000, growth: 1.5, longestMs: 60_000 };
const MOST_READS = 30;

const ENDLESS: Problem = { subject: 'content', reason: 'endless', weight: 'lost' };

/** One page that is saved automatically. It asks to be read again when the reader's scrolling has brought more. */
export class Visit {
  readonly address = addressOfDocument();
  /** An earlier copy of this page has more than it shows now. */
  isKnownLonger = false;
  readonly #watch = new ReaderWatch(() => this.#onActivity());
  readonly #ended = new AbortController();
  /** What the copies so far have. */
  #read?: { pieces: Pieces; rows: number; isCut: boolean; changeCount: number };
  /** The trail that the last copy was made with. */
  #savedTrail?: Trail;
  #requests = 0;
  #nextRequestAt = 0;
  #isRequesting = false;
  #restlessSince?: number;
  #timer?: ReturnType<typeof setTimeout>;

  constructor() {
    // A tab that is put away may be closed next.
    const hurry = (): void => void (document.hidden && this.#restlessSince !== undefined && this.#check());
    document.addEventListener('visibilitychange', hurry, { signal: this.#ended.signal });
  }

  end(): void {
    this.#ended.abort();
    this.#watch.stop();
    clearTimeout(this.#timer);
  }

  /** With all that the reader has scrolled through. The snapshot must follow in the same task. */
  observe(): { observation: Observation; problem?: Problem } {
    const observation = this.#watch.observe();
    const problem = this.#isLastRead ? ENDLESS : this.#problem(observation);
    this.#savedTrail = this.#watch.trail;
    this.markRead(rowsRestoredIn(observation), problem?.weight === 'lost');
    return { observation, problem };
  }

  /** From now on, only more than the page shows now is worth a read. */
  markRead(rows = 0, isCut = false): void {
    const pieces = shownPieces(this.#watch.restyled);
    for (const [piece, count] of this.#read?.pieces ?? []) pieces.set(piece, Math.max(count, pieces.get(piece) ?? 0));
    this.#read = { pieces, rows, isCut, changeCount: this.#watch.changeCount };
  }

  get #isLastRead(): boolean {
    return this.#requests >= MOST_READS || this.#watch.trail.isFull;
  }

  #problem({ earlierAppearances: remembered }: Observation): Problem | undefined {
    return unscrolledProblem({ seen: this.#watch.seen, remembered, isKnownLonger: this.isKnownLonger });
  }

  #onActivity(): void {
    this.#restlessSince ??= performance.now();
    this.#checkIn(Math.min(QUIET_MS, this.#restlessSince + LONGEST_UNREST_MS - performance.now()));
  }

  #checkIn(ms: number): void {
    clearTimeout(this.#timer);
    if (!this.#ended.signal.aborted) this.#timer = setTimeout(() => this.#check(), ms);
  }

  #check(): void {
    if (addressOfDocument() !== this.address) return this.end();
    // The first read has yet to come, and will have everything.
    if (!this.#read) return;
    const wait = this.#isRequesting ? QUIET_MS : this.#nextRequestAt - performance.now();
    if (wait > 0 && (this.#isRequesting || !document.hidden)) return this.#checkIn(wait);
    this.#restlessSince = undefined;
    const { restyled, scrolledAt, changeCount } = this.#watch;
    // Going through a long page's text takes a tenth of a second.
    const hasChanged = changeCount > this.#read.changeCount;
    const { pieces, rows } = this.#read;
    if (hasChanged && (hasMore(shownPieces(restyled), pieces) || rowsRestoredIn(this.#watch.observe()) > rows))
      return void this.#request();
    this.#read.changeCount = changeCount;
    if (!this.#read.isCut) return;
    const untilAnswered = scrolledAt + ANSWER_MS - performance.now();
    if (untilAnswered > 0) this.#checkIn(untilAnswered);
    else if (this.#problem(this.#watch.observe())?.weight !== 'lost') void this.#request();
  }

  async #request(): Promise<void> {
    const before = this.#read;
    const pause = Math.min(PAUSE.firstMs * PAUSE.growth ** this.#requests++, PAUSE.longestMs);
    this.#isRequesting = true;
    try {
      await readScripts();
      const isWanted = await visitChannel.call('readAgain', { hasAllOfLast: this.#savedTrail === this.#watch.trail });
      if (!isWanted || this.#isLastRead) this.end();
    } catch {
      // The worker was stopped before it had kept the copy.
      this.#read = before;
      if (this.#isLastRead) this.end();
      this.#checkIn(pause);
    }
    this.#isRequesting = false;
    this.#nextRequestAt = performance.now() + pause;
  }
}

/** The rows of the lists that have dropped some. */
function rowsRestoredIn({ earlierChildren }: Observation): number {
  return earlierChildren.values().reduce((sum, { length }) => sum + length, 0);
}
