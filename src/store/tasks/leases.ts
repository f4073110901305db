/** How a running task changes and ends. Nothing happens to one that has lost its lease, as by being cancelled. */
import { isComplete, type Problem } from '../../model/archive/problem.ts';
import type { Failure } from '../../model/failure.ts';
import { isFirm, isGivenUp, pauseAfter, waitsForNetwork } from '../../model/tasks/back-off.ts';
import type { Task } from '../../model/tasks/task.ts';
import { write } from '../database.ts';
import { ARCHIVE_STORES } from '../library/archives.ts';
import type { Readable, Writable } from '../schema.ts';
import { dropTasks, putTasks, tasksBy, tasksWithIds } from './tasks.ts';

const OFFLINE_PAUSE_MS = 30_000;

/** The task as it is stored, while this lease is its own. */
async function stillHeld<Leased extends Task>(
  stores: Readable<'tasks'>,
  { id, lease }: Leased,
): Promise<Leased | undefined> {
  const [task] = await tasksWithIds(stores, [id]);
  return task?.status === 'running' && task.lease === lease ? (task as Leased) : undefined;
}

/** Gives whether the lease was still held. */
export async function release<Leased extends Task>(
  stores: Writable<'tasks'>,
  task: Leased,
  change: Partial<Leased>,
): Promise<boolean> {
  const held = await stillHeld(stores, task);
  if (held) await putTasks(stores, [{ ...held, ...change, lease: undefined }]);
  return held !== undefined;
}

export function releaseTask<Leased extends Task>(task: Leased, change: Partial<Leased>): Promise<boolean> {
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
  const { id: taskId, kind, lane, attempts } = task;
  const put = async (change: Partial<Pick<Task, 'status' | 'dueAt' | 'attempts' | 'failure'>>): Promise<void> =>
    void (await putTasks(stores, [{ ...task, status: 'waiting', lease: undefined, failure, dueAt: now, ...change }]));

  if (isGivenUp(task, failure))
    return put({ status: kind === 'save' && failure.code === 'cancelled' ? 'cancelled' : 'failed' });
  if (waitsForNetwork(task, failure)) return put({ dueAt: now + OFFLINE_PAUSE_MS, attempts: attempts - 1 });
  // A destination that fails is left alone as a whole, and so is a host that asks one page to wait.
  const isOfDestination = kind === 'deliver' && failure.code !== 'interrupted';
  const failures = isOfDestination ? ((await stores.pauses.get(lane))?.failures ?? 0) + 1 : attempts;
  const pause = pauseAfter(failures, failure);
  if (pause === 0) return put({ dueAt: 0, failure: undefined });
  if (isOfDestination || isFirm(failure))
    await stores.pauses.put({ lane, taskId, until: now + pause, failures, isFirm: isFirm(failure) });
  // A file waits by its destination's pause, and then goes last, in case the fault is its own.
  return put({ dueAt: isOfDestination ? now : now + pause });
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
