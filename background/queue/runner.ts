/** Runs every task: claims those that are due, records how each attempt ends, and wakes the worker for the next. */
import browser from 'webextension-polyfill';
import { failureFrom } from '../../src/model/failure.ts';
import type { SaveProgress } from '../../src/model/save.ts';
import type { Pool } from '../../src/model/tasks/pools.ts';
import type { Task } from '../../src/model/tasks/task.ts';
import { noteRefusal } from '../../src/platform/refusals.ts';
import { claimTasks } from '../../src/store/tasks/claim.ts';
import { failTask, releaseTask } from '../../src/store/tasks/leases.ts';
import { keepAlive } from '../keep-alive.ts';

const ALARM = 'queue';
/** The shortest time that an alarm can be set for, and the longest that a worker's timer can be relied on. */
const ALARM_MS = 30_000;

export interface TaskControl {
  cancel: AbortSignal;
  onProgress: (progress: SaveProgress) => void;
}

export interface Hooks {
  /** Makes one attempt, and ends the task if it succeeds. */
  perform(task: Task, control: TaskControl): Promise<void>;
  /** After an attempt that has failed, or that followed a failed one. */
  onTrouble(task: Task): Promise<void>;
}

const running = new Set<{ task: Task; cancel: AbortController; progress: SaveProgress }>();
const held = new Map<string, Task | undefined>();
let hooks: Hooks | undefined;
/** Set by the command line. */
let onlyPools: Pool[] | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
/** What this worker last set the alarm for. It repeats until it is cleared. */
let alarm: number | 'soon' | undefined;
let isRefused: boolean | undefined;
/** The next turn. It gives when each pool may go on, or nothing if the database has refused. */
let nextTurn = Promise.withResolvers<Map<Pool, number> | undefined>();
let isTurnAskedFor = false;

/** No task starts before `recovery` has settled. */
export function startRunner(given: Hooks, recovery: () => Promise<unknown>): void {
  hooks = given;
  browser.alarms.onAlarm.addListener(advance);
  navigator.locks.request(ALARM, recovery).catch(console.error);
  advance();
}

/** Starts the tasks that are due, and arranges to be called when more will be. */
export function advance(): void {
  if (isTurnAskedFor) return;
  isTurnAskedFor = true;
  void navigator.locks.request(ALARM, async () => {
    const turn = nextTurn;
    [isTurnAskedFor, nextTurn] = [false, Promise.withResolvers()];
    turn.resolve(await takeTurn());
  });
}

async function takeTurn(): Promise<Map<Pool, number> | undefined> {
  try {
    const { started, nextAt } = await claimTasks(onlyPools, held);
    for (const task of started) attempt(task, async (control) => hooks?.perform(task, control)).catch(() => undefined);
    await wakeAt(Math.min(...nextAt.values()));
    if (isRefused !== false) await noteRefusal('queue', undefined);
    isRefused = false;
    return nextAt;
  } catch (error) {
    // Any alarm is still set, and will try again.
    isRefused = true;
    await noteRefusal('queue', failureFrom(error));
    return undefined;
  }
}

/** A timer is punctual. The alarm is for a worker that is stopped first, also in the middle of a task. */
async function wakeAt(time: number): Promise<void> {
  clearTimeout(timer);
  const wait = time - Date.now();
  if (wait < ALARM_MS) timer = setTimeout(advance, wait);
  const wanted = running.size > 0 || wait < ALARM_MS ? 'soon' : time;
  // Setting an alarm writes to disk, and a busy queue takes many turns a second.
  if (wanted === alarm) return;
  alarm = wanted;
  const when = wanted === 'soon' ? Date.now() + ALARM_MS : wanted;
  await (when === Infinity
    ? browser.alarms.clear(ALARM)
    : browser.alarms.create(ALARM, { when, periodInMinutes: ALARM_MS / 60_000 }));
}

/** Does the work of a task that this worker has leased. If the work rejects, the task backs off or fails. */
export async function attempt<Result>(task: Task, work: (control: TaskControl) => Promise<Result>): Promise<Result> {
  const { lease = '' } = task;
  const state = { task, cancel: new AbortController(), progress: { stage: 'reading' } as SaveProgress };
  let isTroubled = task.attempts > 1;
  running.add(state);
  held.set(lease, task);
  try {
    return await keepAlive(() =>
      work({ cancel: state.cancel.signal, onProgress: (latest) => (state.progress = latest) }),
    );
  } catch (error) {
    // If even its failure cannot be written, the next turn takes the task for cut off.
    await failTask(task, failureFrom(error)).catch(console.error);
    isTroubled = true;
    throw error;
  } finally {
    if (isTroubled) hooks?.onTrouble(task).catch(console.error);
    running.delete(state);
    held.delete(lease);
    advance();
  }
}

/** For a task that is to be running from the moment that it is stored. */
export async function withLease<Result>(work: (lease: string) => Promise<Result>): Promise<Result> {
  const lease = crypto.randomUUID();
  held.set(lease, undefined);
  return work(lease).finally(() => held.delete(lease));
}

/** Breaks off the work on tasks that have been cancelled or removed. */
export function abort(ids: number[]): void {
  const chosen = new Set(ids);
  for (const { task, cancel } of running) if (chosen.has(task.id)) cancel.abort();
  advance();
}

export function progressOfTasks(): [number, SaveProgress][] {
  return Array.from(running, ({ task, progress }) => [task.id, progress]);
}

/** Leaves the tasks of all other pools to a later worker, as if they had not been claimed. */
export function runOnly(chosen: Pool[]): Promise<void> {
  onlyPools = [...chosen];
  return navigator.locks.request(ALARM, async () => {
    for (const { task, cancel } of [...running].filter((state) => !chosen.includes(state.task.pool)))
      await releaseTask(task, { status: 'waiting', attempts: task.attempts - 1 }).finally(() => cancel.abort());
  });
}

/** Runs a pool, and resolves once none of its tasks is running or will be due within `patienceMs`. */
export async function drain(pool: Pool, patienceMs = 0): Promise<void> {
  if (onlyPools?.includes(pool) === false) onlyPools.push(pool);
  advance();
  for (;;) {
    const nextAt = await nextTurn.promise;
    if (!nextAt) return;
    const isDueSoon = (nextAt.get(pool) ?? Infinity) - Date.now() <= patienceMs;
    if (!isDueSoon && !isTurnAskedFor && ![...running].some(({ task }) => task.pool === pool)) return;
  }
}
