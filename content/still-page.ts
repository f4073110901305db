/** An automatic save takes a page as it stands: nothing is scrolled, focused or hidden. */
import { addressOfDocument } from '../src/model/address/fragment.ts';
import type { Observation } from './capture/observation.ts';
import { startObservation } from './capture/start-observation.ts';
import { readScripts } from './visit/awaited-elements.ts';
import { SeenParts } from './visit/seen-parts.ts';
import { unscrolledProblem } from './visit/unscrolled-problem.ts';
import { Visit } from './visit/visit.ts';
import { hasScripts } from './walk/has-scripts.ts';
import { nextChange, unfinishedProblem } from './walk/unfinished.ts';
import { eventOn, nextPaint, within } from './walk/waits.ts';

/** Less than a second, so that a ticking clock leaves a page at rest. */
const QUIET_MS = 700;
/** For a page that is never quiet. */
const LONGEST_UNREST_MS = 4000;
const LONGEST_WAIT_MS = 15_000;

/** The page that this document showed when it was last read. An app shows many in one document. */
let lastRead: { address: string; text: string } | undefined;
let visit: Visit | undefined;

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
  await readScripts();
  const isNew = lastRead?.text !== shownText();
  const followed = followReader();
  if (!isNew) followed?.markRead();
  return isNew;
}

/** Without scripts, a scroll brings nothing that a copy does not have already. */
function followReader(): Visit | undefined {
  if (visit?.address === addressOfDocument()) return visit;
  visit?.end();
  visit = hasScripts() ? new Visit() : undefined;
  return visit;
}

/** A walk's scrolling is not the reader's, and its save has all that it brings. Gives the way to go on after it. */
export function pauseVisit(): () => Promise<void> {
  const address = visit?.address;
  visit?.end();
  visit = undefined;
  return async () => {
    if (address === undefined) return;
    await nextPaint();
    if (addressOfDocument() === address) followReader()?.markRead();
  };
}

export function expectMore(): void {
  if (visit) visit.isKnownLonger = true;
}

async function untilQuiet(): Promise<void> {
  const deadline = performance.now() + LONGEST_UNREST_MS;
  while (await nextChange(Math.min(QUIET_MS, deadline - performance.now())));
}

/** An observation that says what the page may lack for not having been walked. The snapshot must follow at once. */
export function observeStill(forReading: boolean): Observation {
  lastRead = { address: addressOfDocument(), text: shownText() };
  const { observation, problem: unscrolled } =
    visit?.address === lastRead.address && !forReading ? visit.observe() : observeAsItIs(forReading);
  const problem = unfinishedProblem() ?? unscrolled;
  if (problem) observation.problems.push(problem);
  return observation;
}

/** For a frame, and for a page whose reader was not followed. */
function observeAsItIs(forReading: boolean): ReturnType<Visit['observe']> {
  const seen = new SeenParts();
  seen.note(document.scrollingElement ?? document.documentElement);
  return {
    observation: Object.assign(startObservation(forReading), { isStill: true }),
    problem: unscrolledProblem({ seen, remembered: new Set(), isKnownLonger: false }),
  };
}
