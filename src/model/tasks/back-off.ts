/** Whether a task that has failed is tried again, and when. */
import { RETRYABLE_REASONS } from '../archive/asset.ts';
import type { Failure, FailureCode } from '../failure.ts';
import { PATIENCE, POOLS } from './pools.ts';
import type { Task } from './task.ts';

/** Nothing starts in a lane until then, or until the task whose failure caused it is gone. */
export interface Pause {
  lane: string;
  taskId: number;
  until: number;
  /** In a row, which the next pause grows with. */
  failures: number;
  /** Whether the other side needs it, so that only the user may cut it short. */
  isFirm: boolean;
}

const HOUR_MS = 3600_000;
const FIRST_PAUSE_MS = 2000;
const LONGEST_OWN_PAUSE_MS = HOUR_MS / 4;
/** Trying again is harmful: a server locks the account, or the browser opens a dialog or leaves part of a file. */
const NEEDS_USER: FailureCode[] = ['sign-in', 'asks-where', 'downloads-full'];
const USER_PAUSE_MS = 6 * HOUR_MS;
/** The fault is with this one file, so waiting does not help it, and it holds up no other. */
const FILE_FAULTS: FailureCode[] = ['file-too-large', 'file-refused', 'not-kept', 'damaged', 'no-images'];

/** A download that was cancelled in the browser, or that the browser could not write, waits for the user too. */
const DOWNLOAD_FAULTS: FailureCode[] = ['cancelled', 'download-failed'];

export function pauseAfter(failures: number, { code, retryAfterMs = 0 }: Failure): number {
  if (NEEDS_USER.includes(code)) return USER_PAUSE_MS;
  // The worker is usually stopped for reasons of its own. It may also be that this task crashes it.
  if (code === 'interrupted' && failures < PATIENCE.attempts) return 0;
  const own = Math.min(FIRST_PAUSE_MS * 3 ** (failures - 1), LONGEST_OWN_PAUSE_MS);
  return Math.max(own, Math.min(retryAfterMs, PATIENCE.pauseMs));
}

export function isFirm({ code, retryAfterMs }: Failure): boolean {
  return NEEDS_USER.includes(code) || code === 'rate-limited' || retryAfterMs !== undefined;
}

export function isFileFault({ code }: Failure): boolean {
  return FILE_FAULTS.includes(code);
}

/** An hour without a connection must not use up a page's attempts. */
export function waitsForNetwork({ pool }: Task, { code }: Failure): boolean {
  return POOLS[pool].loadsPages === true && code === 'network' && !navigator.onLine;
}

export function isWorthLoadingAgain(task: Task, failure: Failure): boolean {
  const { code, retryAfterMs = 0 } = failure;
  const { attempts, pauseMs } = POOLS[task.pool].patience ?? PATIENCE;
  const mayPass = code === 'interrupted' || RETRYABLE_REASONS.some((reason) => reason === code);
  return waitsForNetwork(task, failure) || (mayPass && task.attempts < attempts && retryAfterMs <= pauseMs);
}

/** Only a page that cannot be loaded and a file that cannot be taken are given up. */
export function isGivenUp(task: Task, failure: Failure): boolean {
  if (task.kind === 'save') return !isWorthLoadingAgain(task, failure);
  return task.kind === 'deliver' && (isFileFault(failure) || DOWNLOAD_FAULTS.includes(failure.code));
}
