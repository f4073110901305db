import type { Observation } from '../capture/observation.ts';
import { changedLists, findRecycler, readAllRows } from './recycled-rows.ts';
import { scrollAndWait, spanIn } from './scroller.ts';
import { survey } from './survey.ts';
import { nextFrame, requestsSettled, timersDueInMs, whileTimersRun } from './waits.ts';

/** How many times a feed may grow before it counts as endless. */
const MOST_GROWTHS = 12;
/** A page of up to this many screens is cheaper to scroll through than to second-guess. */
const FEW_SCREENS = 4;
const STEP = 0.9;

export interface Waking {
  observation: Observation;
  /** A time on performance.now()'s clock. Reading a recycling list has a limit of its own, and moves this. */
  deadline: number;
  /** Whether waiting for the page's timers is still thought to bring content. */
  patient: boolean;
  scrolled: boolean;
  cutShort: boolean;
}

/** Scrolls to each place in a scroller that may hold lazy content, then back to where the reader was. */
export async function sweep(scroller: Element, waking: Waking): Promise<void> {
  let home = scroller.scrollTop;
  const visited = new Set<Element>();
  const panes = new Set<Element>();
  const mutations: MutationRecord[] = [];
  const watcher = new MutationObserver((records) => records.forEach((record) => mutations.push(record)));
  watcher.observe(scroller, { subtree: true, childList: true, characterData: true, attributes: true });

  for (let growths = 0; ; growths++) {
    const height = scroller.scrollHeight;
    const found = survey(scroller);
    for (const pane of found.panes) panes.add(pane);
    const placeholders = found.placeholders.filter((element) => !visited.has(element) && visited.add(element));
    const stops = stopsFor(scroller, placeholders, growths === 0);
    const unanswered = new Set<Node>(placeholders);
    let recycled = false;
    for (const [top, waiting] of stops) {
      if (performance.now() > waking.deadline) break;
      const [from, heightBefore] = [scroller.scrollTop, scroller.scrollHeight];
      await visit(
        scroller,
        top,
        waiting.filter((element) => unanswered.has(element)),
        mutations,
        waking,
      );
      // A page may fill more than is in view, and has nothing left to do when those places come.
      for (const { target } of mutations)
        for (let at: Node | null = target; at; at = at.parentNode) unanswered.delete(at);
      recycled = await readIfRecycling(scroller, from, mutations, waking);
      if (recycled) break;
      // A chat adds older messages above, which moves the reader's place down.
      if (top <= 0 && home > 0) home += scroller.scrollHeight - heightBefore;
    }
    if (recycled || stops.size === 0 || scroller.scrollHeight - height < scroller.clientHeight / 8) {
      waking.cutShort ||= performance.now() > waking.deadline;
      break;
    }
    if (growths === MOST_GROWTHS || performance.now() > waking.deadline) {
      waking.cutShort = true;
      break;
    }
  }
  watcher.disconnect();

  for (const pane of panes) {
    const { top, bottom } = spanIn(scroller, pane);
    const inView = top < scroller.scrollTop + scroller.clientHeight && bottom > scroller.scrollTop;
    if (!inView) scroller.scrollTo({ top, behavior: 'instant' });
    if (performance.now() < waking.deadline) await sweep(pane, waking);
  }
  if (scroller.scrollTop !== home) await scrollAndWait(scroller, home);
}

/** The offsets to visit, in order, each with the placeholders that it brings into view. */
function stopsFor(scroller: Element, placeholders: Element[], first: boolean): Map<number, Element[]> {
  const { clientHeight, scrollHeight, scrollTop } = scroller;
  const [step, end] = [clientHeight * STEP, scrollHeight - clientHeight];
  if (end <= 0 || clientHeight === 0) return new Map();
  const stops = new Map<number, Element[]>();
  const add = (offset: number, ...waiting: Element[]): void => {
    const top = Math.min(Math.max(Math.floor(offset / step) * step, 0), end);
    if (top !== scrollTop || !first) stops.set(top, [...(stops.get(top) ?? []), ...waiting]);
  };
  for (const element of placeholders) {
    const { top, bottom } = spanIn(scroller, element);
    // A tall placeholder may fill piece by piece; its middle serves observers that want half of it in view.
    if (bottom - top <= clientHeight) add((top + bottom) / 2, element);
    else
      for (let offset = top; offset < Math.min(bottom, top + FEW_SCREENS * clientHeight); offset += step)
        add(offset, element);
  }
  if (first && scrollHeight <= FEW_SCREENS * clientHeight)
    for (let offset = 0; offset < end; offset += step) add(offset + 1);
  add(Infinity);
  const startedAtEnd = scroller !== document.scrollingElement && (scrollTop > 0 || !first);
  if (startedAtEnd) add(0);
  return new Map([...stops].sort(([one], [other]) => one - other));
}

async function visit(
  scroller: Element,
  top: number,
  waiting: Element[],
  mutations: MutationRecord[],
  waking: Waking,
): Promise<void> {
  const height = scroller.scrollHeight;
  const atEdge = top <= 0 || top >= height - scroller.clientHeight;
  const answered = (): boolean =>
    scroller.scrollHeight !== height ||
    waiting.some((element) => !element.isConnected || mutations.some(({ target }) => element.contains(target)));
  mutations.length = 0;
  timersDueInMs();
  waking.scrolled = true;
  await scrollAndWait(scroller, top);
  if (waking.patient && (waiting.length > 0 || atEdge) && !answered()) {
    const start = performance.now();
    waking.patient = (await whileTimersRun(answered)) || performance.now() - start < 50;
  }
  // What a feed fetches at its edge decides whether there is further to go.
  if (atEdge && (await requestsSettled())) await nextFrame();
  if (atEdge && scroller.scrollHeight === height && mutations.some(({ addedNodes }) => addedNodes.length > 0))
    await whileTimersRun(() => scroller.scrollHeight !== height);
  // An observer must see its sentinel leave, or it will not see it come back.
  if (atEdge && scroller.scrollHeight !== height) await nextFrame();
}

async function readIfRecycling(
  scroller: Element,
  from: number,
  mutations: MutationRecord[],
  waking: Waking,
): Promise<boolean> {
  const removesContent = mutations.some(
    ({ type, removedNodes }) => type === 'characterData' || removedNodes.length > 0,
  );
  const lists = removesContent ? changedLists(mutations, scroller) : [];
  const list = lists.length > 0 ? await findRecycler(lists, scroller, from) : undefined;
  if (!list) return false;
  const start = performance.now();
  if (!(await readAllRows(list, scroller, waking.observation))) waking.cutShort = true;
  waking.deadline += performance.now() - start;
  return true;
}
