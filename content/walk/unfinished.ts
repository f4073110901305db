import { backgroundOf } from '../../src/archive/check/appearance-of.ts';
import { type Filling, fillingOf, type Sight } from '../../src/extract/filling.ts';
import type { Problem } from '../../src/model/archive/problem.ts';
import { anyShadowRoot } from '../capture/elements/shadow-root.ts';
import { hasScripts } from './has-scripts.ts';
import { within } from './waits.ts';

const LARGE_PICTURE = 200 * 200;
const FILLS_A_PAGE = /^(script|fetch|xmlhttprequest)$/;

const LIVE: Sight = {
  isShown: (element) => getComputedStyle(element).display !== 'none',
  isLarge: ({ clientWidth, clientHeight }) => clientWidth * clientHeight > LARGE_PICTURE,
  hasBackgroundImage: (element) => element.matches('body *') && backgroundOf(element) !== undefined,
  shadowOf: anyShadowRoot,
};

/** What says that the page is not yet all there, if anything does. */
export function unfinishedProblem(): Problem | undefined {
  if (document.readyState === 'loading') return { subject: 'content', reason: 'still-loading', weight: 'lost' };
  if (window !== parent || !hasScripts()) return undefined;
  // Little content alone may be all that a page has, so it takes a second sign.
  const filling = fillingOf(document, LIVE);
  const isStuck = !filling.isFilled && (looksUnfinished(filling) || hasFailedRequest());
  return isStuck ? { subject: 'content', reason: 'never-filled', weight: 'lost' } : undefined;
}

/** Gives a page that looks unfinished some time to finish. */
export async function untilFinished(limitMs: number): Promise<void> {
  const deadline = performance.now() + limitMs;
  const isFinished = (): boolean => !unfinishedProblem() || (document.readyState !== 'loading' && hasFailedRequest());
  while (!isFinished() && (await nextChange(deadline - performance.now())));
}

/** Waits until the page has content, or has not changed for a while. Tells whether it has content. */
export async function untilFilled(quietMs: number): Promise<boolean> {
  const mayGrow = hasScripts() || document.querySelector('[onload], meta[http-equiv=refresh i]') !== null;
  const isFilled = (): boolean => !mayGrow || fillingOf(document, LIVE).isFilled;
  while (!isFilled() && (await nextChange(quietMs)));
  return isFilled();
}

function looksUnfinished({ saysWaiting, isVacant }: Filling): boolean {
  return saysWaiting || isVacant;
}

function hasFailedRequest(): boolean {
  const fetched = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  return fetched.some(({ initiatorType, responseStatus }) => FILLS_A_PAGE.test(initiatorType) && responseStatus >= 400);
}

/** Tells whether the page changed or loaded something within that time. */
export async function nextChange(limitMs: number): Promise<boolean> {
  if (limitMs <= 0) return false;
  const { promise, resolve } = Promise.withResolvers<unknown>();
  const listening = new AbortController();
  const observer = new MutationObserver(resolve);
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  for (const name of ['load', 'readystatechange'])
    document.addEventListener(name, resolve, { capture: true, signal: listening.signal });
  const change = await within(limitMs, promise);
  observer.disconnect();
  listening.abort();
  return change !== undefined;
}
