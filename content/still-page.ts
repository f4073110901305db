/** An automatic save takes a page as it stands: nothing is scrolled, focused or hidden. */
import { addressOfDocument } from '../src/model/address/fragment.ts';
import type { Problem } from '../src/model/archive/problem.ts';
import type { Observation } from './capture/observation.ts';
import { startObservation } from './capture/start-observation.ts';
import { hasScripts } from './walk/has-scripts.ts';
import { hasBlankViews } from './walk/out-of-reach.ts';
import { survey } from './walk/survey.ts';
import { nextChange, unfinishedProblem } from './walk/unfinished.ts';
import { eventOn, within } from './walk/waits.ts';

/** Less than a second, so that a ticking clock leaves a page at rest. */
const QUIET_MS = 700;
/** For a page that is never quiet. */
const LONGEST_UNREST_MS = 4000;
const LONGEST_WAIT_MS = 15_000;

/** The page that this document showed when it was last read. An app shows many in one document. */
let lastRead: { address: string; text: string } | undefined;

const shownText = (): string => document.body?.innerText ?? '';
const lettersOf = (text: string): string => text.replace(/\P{L}+/gu, '');

/** Waits until the page has loaded and is at rest. Tells whether it is another page than the one that was last read. */
export async function untilNewPage(): Promise<boolean> {
  const address = addressOfDocument();
  if (lastRead?.address === address) return false;
  const deadline = performance.now() + LONGEST_WAIT_MS;
  const msLeft = (): number => deadline - performance.now();
  // An app changes its address first, and shows the old page until the new one has arrived.
  const isOldPage = (): boolean => lastRead !== undefined && lettersOf(lastRead.text) === lettersOf(shownText());
  if (document.readyState !== 'complete') await within(LONGEST_WAIT_MS / 2, eventOn(window, 'load'));
  do await untilQuiet();
  while (addressOfDocument() === address && (isOldPage() || unfinishedProblem()) && (await nextChange(msLeft())));
  return lastRead?.text !== shownText();
}

async function untilQuiet(): Promise<void> {
  const deadline = performance.now() + LONGEST_UNREST_MS;
  while (await nextChange(Math.min(QUIET_MS, deadline - performance.now())));
}

/** An observation that says what the page may lack for not having been walked. The snapshot must follow at once. */
export function observeStill(forReading: boolean): Observation {
  lastRead = { address: addressOfDocument(), text: shownText() };
  const observation = Object.assign(startObservation(forReading), { isStill: true });
  const problem = unfinishedProblem() ?? unscrolledProblem();
  if (problem) observation.problems.push(problem);
  return observation;
}

/** Any script may bring more on a scroll, which is worth a note. Content that visibly waits for one is a loss. */
function unscrolledProblem(): Problem | undefined {
  if (window !== parent || !hasScripts()) return undefined;
  const { panes, movedWithin, waiting } = survey();
  const scrollers = [document.scrollingElement ?? document.documentElement, ...panes, ...movedWithin].filter(
    ({ scrollHeight, clientHeight }) => scrollHeight > clientHeight,
  );
  if (scrollers.length === 0) return undefined;
  const isOutOfView = (element: Element): boolean => {
    const { top, bottom } = element.getBoundingClientRect();
    return top > innerHeight || bottom < 0;
  };
  const isLost =
    waiting.some((element) => isOutOfView(element) && element.textContent.trim()) || scrollers.some(hasBlankViews);
  return { subject: 'content', reason: 'not-scrolled', weight: isLost ? 'lost' : 'note' };
}
