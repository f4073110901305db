import type { Observation } from '../capture/observation.ts';
import { rememberScroll } from '../capture/remember-scroll.ts';
import type { Problem } from '../../src/model/archive/problem.ts';
import type { WalkRequest } from '../../src/platform/page-channel.ts';
import { STOP_ACTIVITY } from './activity-events.ts';
import { Changes } from './changes.ts';
import { hasScripts } from './has-scripts.ts';
import { loadLazyFrames } from './lazy-frames.ts';
import { isHollow, letScroll, OUT_OF_REACH } from './out-of-reach.ts';
import { Rest } from './rest.ts';
import { Scroller } from './scroller.ts';
import { isMainPane, type Survey, survey } from './survey.ts';
import { unfinishedProblem, untilFinished } from './unfinished.ts';
import { ScrollerWalk } from './walk-scroller.ts';
import type { Walk } from './walk.ts';

const FINISHING_MS = 3000;
const SMALLEST_WALKED_FRAME = { width: 200, height: 150 };

/** The walk of one document, from before the first scroll until the page is as the user had it. */
export class PageWalk {
  readonly #observation: Observation;
  readonly #cancel = new AbortController();
  readonly #changes = new Changes();
  readonly #window = document.scrollingElement && new Scroller(document.scrollingElement);
  readonly #panes = new Map<Element, Scroller>();
  readonly #walked: ScrollerWalk[] = [];
  /** A frame that is walked scrolls itself into view, and so whatever is around it. */
  readonly #restoreAroundFrames = rememberScroll([...document.querySelectorAll('iframe')]);
  #surveyed?: { version: number; layout: Survey };

  constructor(observation: Observation) {
    this.#observation = observation;
  }

  /** Whether there is anything that a script could be keeping until it is scrolled to. */
  isNeeded(): boolean {
    const isLargeEnough =
      window === parent || (innerWidth >= SMALLEST_WALKED_FRAME.width && innerHeight >= SMALLEST_WALKED_FRAME.height);
    return hasScripts() && isLargeEnough && ((this.#window?.travel() ?? 0) > 0 || this.#survey().panes.length > 0);
  }

  /** Leaves the window at its top, where fixed and sticky parts are as a copy will open with them. */
  async run({ limitMs, followsGrowth }: WalkRequest): Promise<void> {
    const stop = AbortSignal.any([this.#cancel.signal, AbortSignal.timeout(limitMs)]);
    const walk: Walk = {
      changes: this.#changes,
      rest: new Rest(this.#changes, stop),
      observation: this.#observation,
      stop,
      panes: new Set(),
      survey: () => this.#survey(),
      followsGrowth,
      isCutShort: false,
    };
    await untilFinished(Math.min(FINISHING_MS, limitMs / 2));
    const framesLoaded = loadLazyFrames();
    this.#changes.watch(document);
    if (window !== parent) this.#bringFrameIntoView();
    const { problems } = this.#observation;
    try {
      if (this.#window && hasScripts()) await this.#walkAll(this.#window, walk);
    } catch {
      // A page can break any DOM call, as with a field that is named like one. What it shows now is still worth a copy.
      problems.push({ subject: 'content', reason: 'unreadable', weight: 'lost' });
    }
    await framesLoaded;
    if (this.#cancel.signal.aborted) return;
    if (window === parent) this.#window?.moveToStart('top');
    if (stop.aborted) problems.push({ subject: 'content', reason: 'deadline', weight: 'lost' });
    else if (walk.isCutShort) problems.push({ subject: 'content', reason: 'endless', weight: 'lost' });
    // A hidden tab is not drawn, so no intersection observer has seen the walk.
    if (document.hidden && window === parent && hasScripts()) problems.push(...unseenIn(this.#survey()));
  }

  /** The observation, with all that the page has since hidden or let go of. The snapshot must follow in the same task. */
  remembered(): Observation {
    const observation = this.#observation;
    this.#changes.takeChanged();
    for (const walked of this.#walked) walked.restoreInto(observation);
    const unfinished = unfinishedProblem();
    if (unfinished) observation.problems.push(unfinished);
    return observation;
  }

  /** Stops, and leaves everything scrolled as the user had it. */
  end(): void {
    if (this.#cancel.signal.aborted) return;
    this.#cancel.abort();
    this.#changes.stop();
    this.#restoreAroundFrames();
    for (const scroller of [...this.#panes.values(), this.#window]) scroller?.moveHome();
    dispatchEvent(new Event(STOP_ACTIVITY));
  }

  async #walkAll(view: Scroller, walk: Walk): Promise<void> {
    this.#takeIn(this.#survey(), walk);
    await walk.rest.calibrate();
    const main = new ScrollerWalk(view, walk);
    this.#walked.push(main);
    // Each pane is sent to its other end as it comes into view, which costs no frame and shows whether it answers.
    const untried = new Set([...this.#panes.keys()].filter((pane) => !isMainPane(pane)));
    const tryPanesInView = (): void => {
      for (const pane of view.thoseInView([...untried]))
        if (untried.delete(pane)) this.#panes.get(pane)?.moveToFartherEnd();
    };
    if (view.travel() > 0 || untried.size > 0) await main.skim(tryPanesInView);
    const answering = new Set([...this.#panes.keys()].filter((pane) => this.#hasAnswered(pane)));
    for (const pane of this.#panes.values()) pane.moveHome();
    let hasMoved = (view.travel() > 0 || answering.size > 0) && (await main.read());

    const known = new Set(this.#panes.keys());
    const layout = this.#takeIn(this.#survey(), walk);
    this.#letScrollByItself(view, layout);
    for (const [element, pane] of this.#panes) {
      const isWanted =
        answering.has(element) ||
        !known.has(element) ||
        isMainPane(element) ||
        layout.waiting.some((blank) => element.contains(blank));
      if (!isWanted || !element.isConnected || walk.stop.aborted) continue;
      if (isHollow(element)) this.#observation.problems.push(OUT_OF_REACH);
      else await this.#walkPane(pane, walk);
      hasMoved ||= view.travel() > 0;
    }

    if (window === parent) view.moveToStart();
    else view.moveHome();
    if (hasMoved || view.wasScrolled) await main.settleHere();
  }

  /** Where the page is read by a scroll bar, a box whose content a script moves is only a slide show or a ticker. */
  #letScrollByItself(view: Scroller, { movedWithin, panes, waiting }: Survey): void {
    if (panes.some(isMainPane)) return;
    for (const box of movedWithin.filter((one) => view.travel() === 0 || one === view.element))
      letScroll(
        box,
        waiting.some((blank) => box.contains(blank)),
        this.#observation,
      );
  }

  async #walkPane(pane: Scroller, walk: Walk): Promise<void> {
    const restoreAround = rememberScroll(pane.element.parentElement ? [pane.element.parentElement] : []);
    pane.element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    const walked = new ScrollerWalk(pane, walk);
    this.#walked.push(walked);
    await walked.skim();
    const hasMoved = await walked.read();
    pane.moveHome();
    if (hasMoved || pane.wasScrolled) await walked.settleHere();
    restoreAround();
  }

  #takeIn(layout: Survey, walk: Walk): Survey {
    for (const root of layout.shadowRoots) this.#changes.watch(root);
    for (const pane of layout.panes.filter((element) => !this.#panes.has(element))) {
      this.#panes.set(pane, new Scroller(pane));
      walk.panes.add(pane);
    }
    return layout;
  }

  #hasAnswered(pane: Element): boolean {
    const { refilled, restyled } = this.#changes;
    const isInside = (element: Element): boolean => element !== pane && pane.contains(element);
    return (
      this.#changes.versionOf(pane) > 0 &&
      (refilled.has(pane) || refilled.values().some(isInside) || restyled.values().some(isInside))
    );
  }

  /** The layout is surveyed again only when the page has changed. */
  #survey(): Survey {
    const version = this.#changes.versionOf(document.documentElement);
    if (this.#surveyed?.version !== version) this.#surveyed = { version, layout: survey() };
    return this.#surveyed.layout;
  }

  /** A frame that is out of sight is not drawn, and nothing in it intersects. */
  #bringFrameIntoView(): void {
    this.#window?.moveToStart();
    document.documentElement.scrollIntoView({ block: 'start', behavior: 'instant' });
  }
}

function unseenIn({ waiting }: Survey): Problem[] {
  const weight = waiting.some((element) => element.textContent.trim()) ? 'lost' : 'note';
  return waiting.length > 0 ? [{ subject: 'content', reason: 'in-background', weight }] : [];
}
