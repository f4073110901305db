import type { Observation } from '../capture/observation.ts';
import { concealsContent, hasPutAwayPinnedPart } from './due-parts.ts';
import { Growth } from './growth.ts';
import { RowWaiter } from './row-waiter.ts';
import { RememberedContent } from './remembered-content.ts';
import { RememberedAppearances } from './remembered-appearances.ts';
import { EVERY_WORK, type Work } from './rest.ts';
import { followerAmong, unfix } from './scrolled-by-transform.ts';
import { END_OF, type Scroller } from './scroller.ts';
import type { Walk } from './walk.ts';

/** The share of a view by which a step moves on. */
const STEP = 0.85;
/** A part has its turn once it starts within this share of the view. Pages often leave the lowest ones for later. */
const READ_SHARE = 0.75;
/** On a page that has not answered for this many views, each further step is twice as long as the last. */
const QUIET_VIEWS = 16;
/** An element that has lost content this many times is a list that recycles its rows. */
const LOSSES_OF_A_RECYCLER = 3;
const LONGEST_PLACEHOLDER_VIEWS = 3;
const MOST_ROWS = 50_000;

/**
 * Goes through one scroller as a reader would, in two passes. `skim` gives each view one frame, which sets off
 * whatever waits to be scrolled to. `read` goes back to where the page answered, waits there for it to come to rest,
 * and remembers what it shows.
 */
export class ScrollerWalk {
  readonly #scroller: Scroller;
  readonly #walk: Walk;
  readonly #content: RememberedContent;
  readonly #appearances: RememberedAppearances;
  readonly #rowWaiter: RowWaiter;
  readonly #growth: Growth;
  #hasSkippedViews = false;
  #recycles = false;
  #recyclesColumns?: boolean;
  #hasRead = false;

  constructor(scroller: Scroller, walk: Walk) {
    this.#scroller = scroller;
    this.#walk = walk;
    this.#content = new RememberedContent(scroller, walk.changes, walk.observation);
    this.#appearances = new RememberedAppearances(scroller);
    this.#growth = new Growth(scroller, walk);
    this.#rowWaiter = new RowWaiter(scroller, walk.rest);
  }

  /** `atEachStop` is called before the page's frame there. */
  async skim(atEachStop = (): void => undefined): Promise<void> {
    const scroller = this.#scroller;
    const start = await this.#growth.reachStart();
    let [offset, stride, hasAnswered] = [start, this.#step, false];
    for (let views = 0; this.#growth.allows(offset, start); views++) {
      scroller.moveTo(offset);
      atEachStop();
      const changed = await this.#walk.rest.changesInNextFrame();
      scroller.follower ??= scroller.isWindow ? followerAmong(changed, scroller) : undefined;
      const answers = hasAnswered ? changed : this.#scrollingAlong(changed);
      hasAnswered ||= answers.length > 0;
      this.#recycles = this.#scrollingAlong(answers.filter((element) => this.#isRecycler(element))).length > 0;
      if (this.#recycles || (offset >= start + scroller.travel() && !(await this.#growth.growsHere()))) return;
      if (hasAnswered) {
        stride = this.#step;
      } else if (views >= QUIET_VIEWS) {
        stride *= 2;
        this.#hasSkippedViews = true;
      }
      offset = Math.min(offset + stride, start + scroller.travel());
    }
  }

  /** Goes to the start and, from there, to each place that needs a second visit. Tells whether there was any. */
  async read(): Promise<boolean> {
    const scroller = this.#scroller;
    const { axis } = scroller;
    const start = scroller.moveToStart();
    if (!this.#recycles) await this.#restOnReturn(this.#workOnReturn());
    let pending = this.#recycles ? [] : this.#needingSecondVisit();
    if (!this.#recycles && !this.#mayRecycleColumns && pending.length === 0) return false;
    this.#hasRead = true;
    for (let offset = start; this.#growth.allows(offset, start);) {
      scroller.moveTo(offset);
      const isAtEnd = (): boolean => offset >= start + scroller.travel();
      const hasItsTurn = (element: Element): boolean =>
        isAtEnd() || scroller.placeOf(element)[axis] <= offset + READ_SHARE * scroller.view();
      const { changed, readUpTo } = await this.#readHere(scroller.thoseInView(pending).filter(hasItsTurn));
      this.#walk.isCutShort ||= this.#content.mostRows > MOST_ROWS;
      const wasAtEnd = isAtEnd();
      if (this.#content.mostRows > MOST_ROWS || (wasAtEnd && !(await this.#growth.growsHere()))) break;
      const reachesFurther = (element: Element): boolean =>
        scroller.placeOf(element)[END_OF[axis]] > offset + scroller.view();
      pending = pending.filter((element) => element.isConnected && (reachesFurther(element) || !hasItsTurn(element)));
      const nextPending = pending.reduce(
        (least, element) => Math.min(least, scroller.placeOf(element)[axis]),
        Infinity,
      );
      const wanted =
        nextPending > offset + scroller.view() / 2 ? nextPending - scroller.view() / 4 : offset + this.#step;
      const onward = changed || wasAtEnd ? Math.max(offset + this.#step, readUpTo) : Infinity;
      if (Math.min(wanted, onward) === Infinity) break;
      offset = Math.min(wanted, onward, start + scroller.travel());
    }
    return true;
  }

  /** Waits for the page at the place where the snapshot will find this scroller. */
  async settleHere(): Promise<void> {
    if (this.#hasRead && this.#recyclesColumns) await this.#readHere();
    if (this.#recyclesColumns) this.#scroller.moveHomeSideways();
    await this.#restOnReturn(this.#hasRead ? EVERY_WORK : this.#workOnReturn());
  }

  /** To be called in the same task as the snapshot. */
  restoreInto(observation: Observation): void {
    this.#content.restoreInto(observation);
    this.#appearances.restoreInto(observation);
    if (this.#scroller.follower) unfix(this.#scroller.follower, observation);
    observation.scrolledByScript ??= this.#scroller.follower?.parentElement ?? undefined;
  }

  /** Only scrolling sideways can tell. A window that scrolls sideways usually just has one element that is too wide. */
  get #mayRecycleColumns(): boolean {
    const { isGrid, isWindow } = this.#scroller;
    return isGrid && (this.#recycles || !isWindow) && this.#recyclesColumns !== false;
  }

  get #step(): number {
    return STEP * this.#scroller.view();
  }

  /** A timer may bring a header back. That is worth a wait only on a page that has changed something. */
  #workOnReturn(): Work[] {
    const { restyled, refilled } = this.#walk.changes;
    const isRestyledByTimers =
      this.#walk.rest.broughtChanges.has('timer') || (this.#scroller.wasScrolled && restyled.size + refilled.size > 0);
    return isRestyledByTimers ? EVERY_WORK : ['loading', 'fetching', 'polling', 'drawing'];
  }

  async #restOnReturn(kinds: Work[]): Promise<void> {
    const { rest, changes } = this.#walk;
    await rest.untilIdle(kinds, {
      isPartDue: () => this.#scroller.offset() === 0 && hasPutAwayPinnedPart(changes),
    });
  }

  #needingSecondVisit(): Element[] {
    const { changes, rest } = this.#walk;
    const { waiting, empty } = this.#walk.survey();
    // The skim never pauses, so it misses what a page loads from a timer after scrolling stops.
    const mayHaveMissed = this.#hasSkippedViews || rest.seen.has('timer');
    // An empty box that is several screens tall is decoration, such as a side rail, and will not be filled.
    const isPlaceholder = (box: Element): boolean => box.clientHeight <= LONGEST_PLACEHOLDER_VIEWS * innerHeight;
    const answersLate = this.#scrollingAlong([...rest.changedByTimers]).length > 0;
    const unanswered = waiting.filter(
      (element) => !(element instanceof HTMLImageElement) || mayHaveMissed || changes.restyled.has(element),
    );
    return this.#scrollingAlong([
      ...changes.arrived,
      ...changes.losses.keys(),
      ...this.#appearances.concealing(this.#scrollingAlong([...changes.restyled])),
      ...unanswered,
      ...(answersLate || this.#hasSkippedViews ? empty.filter(isPlaceholder) : []),
    ]).filter((element) => element.checkVisibility() || changes.restyled.has(element));
  }

  async #readHere(parts: Element[] = []): Promise<{ changed: boolean; readUpTo: number }> {
    const { rest } = this.#walk;
    const isPartDue = (): boolean => parts.some(concealsContent);
    const changed = await (this.#recycles ? this.#rowWaiter.untilDrawn() : rest.untilIdle(EVERY_WORK, { isPartDue }));
    const mayRecycleColumns = this.#mayRecycleColumns;
    const readUpTo = this.#remember(mayRecycleColumns);
    if (mayRecycleColumns) this.#recyclesColumns = (await this.#readAcross()) || this.#recyclesColumns === true;
    return {
      changed: this.#recycles || this.#recyclesColumns === true || this.#scrollingAlong(changed).length > 0,
      readUpTo,
    };
  }

  /** Goes across to the other side, and stays there. Tells whether the page answered. */
  async #readAcross(): Promise<boolean> {
    const scroller = this.#scroller;
    const here = scroller.offset('left');
    const start = scroller.moveToStart('left');
    const [end, step] = [start + scroller.travel('left'), STEP * scroller.view('left')];
    const stops = Array.from({ length: Math.ceil((end - start) / step) + 1 }, (_, index) =>
      Math.min(start + index * step, end),
    );
    let hasAnswered = false;
    for (const offset of (here > start ? stops.reverse() : stops).filter((stop) => Math.abs(stop - here) > 1)) {
      scroller.moveTo(offset, 'left');
      const before = this.#walk.changes.contentChanges;
      await this.#rowWaiter.untilDrawn();
      hasAnswered ||= this.#walk.changes.contentChanges > before;
      this.#remember(true);
    }
    if (!hasAnswered) scroller.moveHomeSideways();
    return hasAnswered;
  }

  #remember(isGrid: boolean): number {
    const { refilled, rewritten, restyled } = this.#walk.changes;
    for (const elements of [refilled, rewritten, restyled])
      for (const element of elements) if (!element.isConnected) elements.delete(element);
    this.#appearances.remember(this.#scrollingAlong(this.#scroller.thoseInView([...restyled])));
    return this.#content.remember(this.#scrollingAlong([...refilled.union(rewritten)]), isGrid);
  }

  #isRecycler(element: Element): boolean {
    const { losses } = this.#walk.changes;
    return (losses.get(element) ?? 0) >= LOSSES_OF_A_RECYCLER;
  }

  #scrollingAlong(elements: Element[]): Element[] {
    const { panes, changes } = this.#walk;
    const steady = elements.filter((element) => element.isConnected && !changes.restless.has(element));
    return this.#scroller.scrollingAlong(steady, panes);
  }
}
