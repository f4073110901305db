import { SaveError } from '../../src/model/failure.ts';
import type { Settings } from '../../src/model/rules/settings.ts';

/** How long after its deadline a save may go on making a file of what has arrived. */
const GRACE_MS = 30_000;

/** The time of one order. Cancelling aborts each of its signals. */
export interface Deadline {
  /** Nothing more is waited for. */
  due: AbortSignal;
  /** There will be no file. */
  overdue: AbortSignal;
  msLeft(): number;
  /** Aborts when this share of the time that is left has passed. */
  after(share: number): AbortSignal;
}

export function withDeadline<Result>(
  { deadlineSeconds }: Settings,
  cancel: AbortSignal | undefined,
  work: (deadline: Deadline) => Promise<Result>,
): Promise<Result> {
  const endsAt = performance.now() + deadlineSeconds * 1000;
  const msLeft = (): number => Math.max(endsAt - performance.now(), 0);
  const timers: ReturnType<typeof setTimeout>[] = [];
  const inMs = (ms: number): AbortSignal => {
    const timeUp = new AbortController();
    timers.push(setTimeout(() => timeUp.abort(new SaveError('too-slow')), ms));
    return cancel ? AbortSignal.any([cancel, timeUp.signal]) : timeUp.signal;
  };
  const deadline: Deadline = {
    due: inMs(msLeft()),
    overdue: inMs(msLeft() + GRACE_MS),
    msLeft,
    after: (share) => inMs(msLeft() * share),
  };
  return work(deadline).finally(() => timers.forEach(clearTimeout));
}
