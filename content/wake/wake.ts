import type { Observation } from '../capture/observation.ts';
import { survey } from './survey.ts';
import { sweep, type Waking } from './sweep.ts';
import { STOP_TIMERS } from './timer-events.ts';
import { nextFrame, requestsSettled, within } from './waits.ts';

const LONGEST_WAKE_MS = window === parent ? 8000 : 3000;
const LOAD_PATIENCE_MS = 3000;
/** Content that was fetched may ask for more: a fragment, then its script, then its data. */
const MOST_REQUEST_ROUNDS = 3;

/** Makes the page bring in what it would for a reader who scrolled through it, and leaves it scrolled as it was. */
export async function wake(observation: Observation): Promise<{ hasFrames: boolean }> {
  const waking: Waking = {
    observation,
    deadline: performance.now() + LONGEST_WAKE_MS,
    patient: true,
    scrolled: false,
    cutShort: false,
  };
  try {
    if (document.readyState === 'loading') await within(LOAD_PATIENCE_MS, eventOn(document, 'DOMContentLoaded'));
    const framesLoaded = wakeFrames();
    // Without scripts only images are lazy, and those are downloaded by their addresses.
    if (hasScripts() && document.scrollingElement) {
      await sweep(document.scrollingElement, waking);
      // A hidden tab is not drawn, so no intersection observer has seen the sweep.
      if (document.hidden && window === parent && survey(document.scrollingElement).placeholders.length > 0)
        observation.problems.push({ subject: 'content', reason: 'in-background', weight: 'note' });
    }
    for (let round = 0; waking.scrolled && round < MOST_REQUEST_ROUNDS && (await requestsSettled()); round++)
      await nextFrame();
    await framesLoaded;
  } finally {
    dispatchEvent(new Event(STOP_TIMERS));
  }
  if (waking.cutShort) observation.problems.push({ subject: 'content', reason: 'endless', weight: 'lost' });
  // Frames in shadow roots are not counted by the window, but only a script can have added one since the injection.
  return { hasFrames: window.length > 0 || waking.scrolled };
}

function hasScripts(): boolean {
  const fetched = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  return (
    [...document.scripts].some(({ type }) => !type.includes('json')) ||
    fetched.some(({ initiatorType }) => initiatorType === 'script')
  );
}

async function wakeFrames(): Promise<void> {
  // A frame of another origin has no document to show once it has loaded.
  const asleep = [...document.querySelectorAll<HTMLIFrameElement>('iframe[loading=lazy i][src]')].filter(
    (frame) => frame.contentDocument?.URL === 'about:blank' && frame.src.startsWith('http') && frame.checkVisibility(),
  );
  const loads = asleep.map((frame) => {
    const written = frame.getAttribute('loading') ?? 'lazy';
    frame.loading = 'eager';
    frame.setAttribute('loading', written);
    return eventOn(frame, 'load');
  });
  await within(LOAD_PATIENCE_MS, Promise.all(loads));
}

function eventOn(target: EventTarget, name: string): Promise<Event> {
  return new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));
}
