import type { Observation } from '../capture/observation.ts';
import { Changes } from '../walk/changes.ts';
import type { Scroller } from '../walk/scroller.ts';
import { isMainPane, survey } from '../walk/survey.ts';
import { SeenParts } from './seen-parts.ts';
import { elementsAcross, Trail } from './trail.ts';

/** What a page does for this long after a scroll or a click may answer it. After that it is not watched. */
const AWAKE_MS = 15_000;
/** A part that is restyled within this time of a scroll was scrolled into view. */
const REVEAL_MS = 1500;
const SHORTEST_GAP_MS = 50;
/** The gap between two steps is at least this many times a step's work, which bounds what the page loses of its time. */
const GAP_PER_WORK = 5;
const GESTURES = ['wheel', 'touchmove', 'pointerdown', 'keydown'];

/** Follows the reader's scrolling and what the page does about it. It only listens and measures. */
export class ReaderWatch {
  readonly seen = new SeenParts();
  trail: Trail;
  scrolledAt = -Infinity;
  /** Grows whenever the page has changed, or may have while it was not watched. */
  changeCount = 0;
  readonly #changes = new Changes({ hurriesAnimations: false });
  readonly #listening = new AbortController();
  readonly #onActivity: () => void;
  readonly #roots: (Document | ShadowRoot)[];
  /** The window and the large panes. */
  readonly #main: Scroller[];
  #current?: Scroller;
  #hasScrolled = false;
  #isAwake = false;
  #step?: ReturnType<typeof setTimeout>;
  #sleep?: ReturnType<typeof setTimeout>;
  #nextStepAt = 0;
  /** What was in view when the reader last used a control, until the reader's next gesture. */
  #beforeControl?: { element: Element; text: string }[];

  /** `onActivity` is called after each scroll, and after each change that may answer one. */
  constructor(onActivity: () => void) {
    this.#onActivity = onActivity;
    const { panes, shadowRoots } = survey();
    this.#roots = [document, ...shadowRoots];
    const main = [document.scrollingElement ?? document.documentElement, ...panes.filter(isMainPane)];
    this.#main = main.map((element) => this.seen.note(element));
    this.trail = this.#newTrail();

    const options = { capture: true, passive: true, signal: this.#listening.signal };
    // A scroll event does not leave its shadow root.
    for (const root of [window, ...shadowRoots]) root.addEventListener('scroll', this.#onScroll, options);
    for (const type of ['click', 'input']) addEventListener(type, this.#onControl, options);
    for (const type of GESTURES) addEventListener(type, () => (this.#beforeControl = undefined), options);
    for (const type of ['load', 'transitionend', 'animationend'])
      document.addEventListener(type, () => this.#stepSoon(), options);
    void this.#followChanges();
  }

  get restyled(): Set<Element> {
    return this.#changes.restyled;
  }

  stop(): void {
    this.#listening.abort();
    this.#fallAsleep();
  }

  observe(): Observation {
    this.#takeStep();
    return this.trail.observe();
  }

  readonly #onScroll = ({ target }: Event): void => {
    const element = target instanceof Element ? target : document.scrollingElement;
    if (!element) return;
    this.#current = this.seen.note(element);
    this.scrolledAt = performance.now();
    this.#hasScrolled = true;
    this.#wake();
    this.#stepSoon();
  };

  readonly #onControl = (): void => {
    const inView = (this.#current ? [this.#current] : this.#main).flatMap(elementsAcross);
    this.#beforeControl = inView.map((element) => ({ element, text: element.textContent }));
    this.#wake();
  };

  #newTrail(): Trail {
    const trail = new Trail(this.#changes);
    for (const scroller of this.#main) if (scroller.travel() > 0) trail.start(scroller);
    return trail;
  }

  #wake(): void {
    if (!this.#isAwake) {
      for (const root of this.#roots) this.#changes.watch(root);
      this.changeCount++;
    }
    this.#isAwake = true;
    clearTimeout(this.#sleep);
    this.#sleep = setTimeout(() => this.#fallAsleep(), AWAKE_MS);
  }

  #fallAsleep(): void {
    clearTimeout(this.#step);
    clearTimeout(this.#sleep);
    this.#step = undefined;
    this.#isAwake = false;
    this.#changes.stop();
  }

  async #followChanges(): Promise<void> {
    while (!this.#listening.signal.aborted) {
      await this.#changes.next();
      this.#stepSoon();
    }
  }

  #stepSoon(): void {
    if (!this.#isAwake) return;
    this.#step ??= setTimeout(() => {
      const began = performance.now();
      this.#step = undefined;
      if (this.#takeStep()) this.#onActivity();
      const now = performance.now();
      this.#nextStepAt = now + Math.max(SHORTEST_GAP_MS, GAP_PER_WORK * (now - began));
    }, this.#nextStepAt - performance.now());
  }

  /** Tells whether the reader's scrolling may have brought something. */
  #takeStep(): boolean {
    const changed = this.#changes.takeChanged();
    this.changeCount += changed.length;
    this.#changes.forgetRemoved();
    // After a filter or a tab, the rows that have gone are those of another list.
    if (this.#hasControlReplacedView()) {
      this.#beforeControl = undefined;
      this.trail = this.#newTrail();
    }
    const sinceScroll = performance.now() - this.scrolledAt;
    const isReveal = sinceScroll < REVEAL_MS && !this.#beforeControl;
    for (const scroller of new Set([...this.#main, this.#current ?? []].flat())) {
      this.seen.note(scroller.element);
      if (scroller.travel() > 0) this.trail.follow(scroller, isReveal ? changed : []);
    }
    const isActive = this.#hasScrolled || (changed.length > 0 && sinceScroll < AWAKE_MS);
    this.#hasScrolled = false;
    return isActive;
  }

  #hasControlReplacedView(): boolean {
    const before = this.#beforeControl ?? [];
    return (
      before.filter(({ element, text }) => !element.isConnected || element.textContent !== text).length >
      before.length / 2
    );
  }
}
