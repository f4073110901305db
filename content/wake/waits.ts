import { tabChannel } from '../../src/platform/page-channel.ts';
import { ASK_TIMERS, TIMERS_ANSWER } from './timer-events.ts';

/** A frame that is out of sight is not drawn, so its next frame may never come. */
const FRAME_PATIENCE_MS = window === parent ? 500 : 60;
const LONGEST_TIMER_WAIT_MS = 650;
const REQUEST_PATIENCE_MS = 2500;

/** Waits for an event, but no longer than the given time. */
export function within<Result>(ms: number, event: Promise<Result>): Promise<Result | undefined> {
  const { promise: late, resolve } = Promise.withResolvers<undefined>();
  const timer = setTimeout(resolve, ms);
  return Promise.race([event, late]).finally(() => clearTimeout(timer));
}

/** Resolves once the page's scroll listeners and intersection observers have seen where it is now. */
export async function nextFrame(): Promise<void> {
  if (document.hidden) return;
  const { promise, resolve } = Promise.withResolvers<unknown>();
  const observer = new IntersectionObserver(resolve);
  observer.observe(document.documentElement);
  await within(FRAME_PATIENCE_MS, promise);
  observer.disconnect();
}

export async function nextPaint(): Promise<void> {
  await nextFrame();
  await nextFrame();
}

/** Runs `look` in the next animation frame, after the page's own callbacks; at once where none comes. */
export async function nextAnimationFrame<Result>(look: () => Result): Promise<Result> {
  const inFrame = new Promise<Result>((resolve) => requestAnimationFrame(() => resolve(look())));
  return (document.hidden ? undefined : await within(FRAME_PATIENCE_MS, inFrame)) ?? look();
}

/** Waits for the requests that waking has started. Tells whether there were any. */
export async function requestsSettled(): Promise<boolean> {
  return (await within(REQUEST_PATIENCE_MS, tabChannel.call('requestsSettled'))) ?? false;
}

/** How long until the timers that the page has set since the last call are due. Not positive if there are none. */
export function timersDueInMs(): number {
  let due = 0;
  const onAnswer = (event: Event): void => void (due = Number((event as CustomEvent<unknown>).detail) || 0);
  addEventListener(TIMERS_ANSWER, onAnswer);
  dispatchEvent(new Event(ASK_TIMERS));
  removeEventListener(TIMERS_ANSWER, onAnswer);
  return Math.min(due, LONGEST_TIMER_WAIT_MS);
}

/** Watches frame by frame until `happened`, or until the page's pending timers have had their turn. */
export async function whileTimersRun(happened: () => boolean): Promise<boolean> {
  const due = timersDueInMs();
  if (due <= 0 || document.hidden) return happened();
  const end = performance.now() + due;
  do await nextFrame();
  while (!happened() && performance.now() < end);
  if (!happened()) await nextFrame();
  return happened();
}
