/** How a running task changes and ends. Nothing happens to one that has lost its lease, as by being cancelled. */
import { isComplete, type Problem } from '../../model/archive/problem.ts';
import type { Failure } from '../../model/failure.ts';
import { isFirm, isGivenUp, isOffline, pauseAfter } from '../../model/tasks/back-off.ts';
import type { Task } from '../../model/tasks/task.ts';
import { write } from '../database.ts';
import { ARCHIVE_STORES } from '../library/archives.ts';
import type { Readable, Writable } from '../schema.ts';
import { dropTasks, putTasks, tasksBy, tasksWithIds } from './tasks.ts';

const OFFLINE_PAUSE_MS = 30_000;

/** The task as it is stored, while this lease is its own. */
export async function stillHeld<Held extends Task>(
  stores: Readable<'tasks'>,
  { id, lease }: Held,
): Promise<Held | undefined> {
  const [task] = await tasksWithIds(stores, [id]);
  return task?.status === 'running' && task.lease === lease ? (task as Held) : undefined;
}

/** Gives whether the lease was still held. */
export async function release<Held extends Task>(
  stores: Writable<'tasks'>,
  task: Held,
  change: Partial<Held>,
): Promise<boolean> {
  const held = await stillHeld(stores, task);
  if (held) await putTasks(stores, [{ ...held, ...change, lease: undefined }]);
  return held !== undefined;
}

export function releaseTask<Held extends Task>(task: Held, change: Partial<Held>): Promise<boolean> {
  return write(['tasks'], (stores) => release(stores, task, change));
}

/** Takes a task that has done its work off the table. A file's save learns where it went, and what it lacks. */
export function finishTask(task: Task, file?: { path?: string; problems: Problem[] }): Promise<void> {
  return write([...ARCHIVE_STORES, 'pauses'], async (stores) => {
    if (!(await stillHeld(stores, task))) return;
    const [save] = await tasksWithIds(stores, task.kind === 'deliver' && task.saveId ? [task.saveId] : []);
    if (save?.kind === 'save' && file) {
      const problems = [...(save.problems ?? []), ...file.problems];
      const status = isComplete(problems) ? 'saved' : 'incomplete';
      await putTasks(stores, [{ ...save, status, problems, path: file.path }]);
    }
    await dropTasks(stores, [task]);
    const pause = await stores.pauses.get(task.lane);
    if (pause && (!pause.isFirm || pause.until <= Date.now())) await stores.pauses.delete(task.lane);
  });
}

export function failTask(task: Task, failure: Failure, now = Date.now()): Promise<void> {
  return write(['tasks', 'pauses'], async (stores) => {
    const held = await stillHeld(stores, task);
    // A name that the failed download did not take may be another file's by the next attempt.
    if (held)
      await putFailure(stores, { ...held, ...(held.kind === 'deliver' && { writing: undefined }) }, failure, now);
  });
}

/** Puts a task back to wait where another attempt may help, and otherwise ends it. */
export async function putFailure(
  stores: Writable<'tasks' | 'pauses'>,
  task: Task,
  failure: Failure,
  now: number,
): Promise<void> {
  const { kind, lane, attempts } = task;
  const put = (change: Partial<Pick<Task, 'status' | 'dueAt' | 'attempts' | 'failure'>>): Promise<unknown> =>
    putTasks(stores, [{ ...task, status: 'waiting', lease: undefined, failure, dueAt: now, ...change }]);

  if (isGivenUp(task, failure)) await put({ status: failure.code === 'cancelled' ? 'cancelled' : 'failed' });
  else if (failure.code === 'interrupted') {
    const pause = pauseAfter(attempts, failure);
    await put(pause === 0 ? { dueAt: 0, failure: undefined } : { dueAt: now + pause });
  } else if (isOffline(failure) && task.pool !== 'command')
    await put({ dueAt: now + OFFLINE_PAUSE_MS, attempts: attempts - 1 });
  else if (kind === 'deliver') {
    // The whole destination waits. This file then goes last, in case the fault is its own.
    const failures = ((await stores.pauses.get(lane))?.failures ?? 0) + 1;
    await stores.pauses.put({ lane, until: now + pauseAfter(failures, failure), failures, isFirm: isFirm(failure) });
    await put({});
  } else {
    const until = now + pauseAfter(attempts, failure);
    // A server that asks one page to wait means all of them.
    if (isFirm(failure) && kind !== 'assemble') await stores.pauses.put({ lane, until, failures: 0, isFirm: true });
    await put({ dueAt: until });
  }
}

/**
 * Notes the name under which a file is about to be downloaded. The name is free, so any other task that noted it never
 * wrote it. Gives whether the lease was still held.
 */
export function reserveName(task: Task<'deliver'>, name: string): Promise<boolean> {
  return write(['tasks'], async (stores) => {
    const held = await stillHeld(stores, task);
    if (!held) return false;
    const others = (await tasksBy(stores, 'writing', name)).map((other) => ({ ...other, writing: undefined }));
    await putTasks(stores, [...others, { ...held, writing: name }]);
    return true;
  });
}
