/** What the user does to the queue's saves: retry, cancel, clear and pause. */
import type { Pool } from '../../model/tasks/pools.ts';
import { isOpen, type Task } from '../../model/tasks/task.ts';
import { announce } from '../changes.ts';
import { read, startingWith, write } from '../database.ts';
import { ARCHIVE_STORES } from '../library/archives.ts';
import type { Readable } from '../schema.ts';
import { AFRESH, dropTasks, putTasks, replaceTasks, tasksBy, tasksWithIds } from './tasks.ts';

/** The pools of the saves that the queue's page lists. */
const LISTED: Pool[] = ['pages', 'bookmarks'];

async function tasksIn(stores: Readable<'tasks'>, pools: Pool[], statuses: Task['status'][]): Promise<Task[]> {
  const ranges = statuses.flatMap((status) => pools.map((pool) => startingWith(status, pool)));
  return (await Promise.all(ranges.map((range) => tasksBy(stores, 'due', range)))).flat();
}

/** Starts afresh the given saves that are waiting, failed or cancelled; without ids, all that failed. */
export function retrySaves(ids?: number[]): Promise<void> {
  return write([...ARCHIVE_STORES, 'pauses'], async (stores) => {
    const chosen = await (ids ? tasksWithIds(stores, ids) : tasksIn(stores, LISTED, ['failed']));
    const saves = chosen
      .filter((task) => task.kind === 'save')
      .filter(({ status }) => ['waiting', 'failed', 'cancelled'].includes(status));
    // A bookmark that is asked for by name goes ahead of the thousands that wait.
    await putTasks(
      stores,
      saves.map((save) => ({
        ...save,
        ...AFRESH,
        pool: ids ? 'pages' : save.pool,
      })),
    );
    await Promise.all(saves.filter(isOpen).map(({ lane }) => stores.pauses.delete(lane)));
    const triggers = new Map(saves.flatMap(({ seriesId, trigger }) => (seriesId ? [[seriesId, trigger]] : [])));
    await replaceTasks(
      stores,
      Array.from(triggers, ([seriesId, trigger]) => ({ kind: 'assemble', seriesId, trigger })),
    );
  });
}

/** Cancels the given saves, or all, unless they have ended. One that is running loses its lease. Gives their ids. */
export function cancelSaves(ids?: number[]): Promise<number[]> {
  return write(['tasks'], async (stores) => {
    const chosen = await (ids ? tasksWithIds(stores, ids) : tasksIn(stores, LISTED, ['waiting', 'running']));
    const cancelled = { status: 'cancelled', lease: undefined, failure: undefined } as const;
    return putTasks(
      stores,
      chosen.filter(isOpen).map((save) => ({ ...save, ...cancelled })),
    );
  });
}

/**
 * Takes the saves that succeeded or were cancelled off the list, or else the given ones that have ended. The chapters
 * of a series that is still to be put together stay.
 */
export function clearEndedSaves(ids?: number[]): Promise<void> {
  return write(ARCHIVE_STORES, async (stores) => {
    const chosen = await (ids
      ? tasksWithIds(stores, ids)
      : tasksIn(stores, LISTED, ['saved', 'incomplete', 'cancelled']));
    const assembling = await tasksIn(stores, ['series'], ['waiting', 'running']);
    const unfinished = new Set(assembling.map((task) => task.kind === 'assemble' && task.seriesId));
    const isDone = (task: Task): boolean =>
      task.kind === 'save' && !isOpen(task) && !unfinished.has(task.seriesId ?? '');
    await dropTasks(stores, chosen.filter(isDone));
  });
}

/** No command is left to wait for these. */
export function clearCommandSaves(): Promise<void> {
  const statuses: Task['status'][] = ['waiting', 'running', 'saved', 'incomplete', 'failed'];
  return write(ARCHIVE_STORES, async (stores) => dropTasks(stores, await tasksIn(stores, ['command'], statuses)));
}

export function isPaused(): Promise<boolean> {
  return read(['flags'], async ({ flags }) => (await flags.get('paused')) === true);
}

export async function setPaused(paused: boolean): Promise<void> {
  await write(['flags'], ({ flags }) => flags.put(paused, 'paused'));
  announce('tasks', []);
}
