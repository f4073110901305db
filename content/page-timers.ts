import { ASK_TIMERS, STOP_TIMERS, TIMERS_ANSWER } from './wake/timer-events.ts';

// Runs in the page's own world, only while lazy content is being woken. A page that answers a scroll from a timer
// shows nothing meanwhile that a content script could wait for; this tells when its latest timer is due.

const LONGEST_WATCHED_MS = 600;
const LONGEST_WATCH_MS = 60_000;

const original = window.setTimeout;
const watching = new AbortController();
let latestDue = 0;

const watched = new Proxy(original, {
  apply(target, self: unknown, given: [TimerHandler, number?]) {
    const delay = Number(given[1]) || 0;
    if (delay <= LONGEST_WATCHED_MS) latestDue = Math.max(latestDue, performance.now() + delay);
    return Reflect.apply(target, self, given) as number;
  },
});

function answer(): void {
  dispatchEvent(new CustomEvent(TIMERS_ANSWER, { detail: latestDue - performance.now() }));
  latestDue = 0;
}

function stop(): void {
  watching.abort();
  if (window.setTimeout === watched) window.setTimeout = original;
}

setTimeout(stop, LONGEST_WATCH_MS);
window.setTimeout = watched;
addEventListener(ASK_TIMERS, answer, { signal: watching.signal });
addEventListener(STOP_TIMERS, stop, { signal: watching.signal });
