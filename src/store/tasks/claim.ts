/** Chooses the tasks to start. It reads by index, so its cost does not grow with the number that wait. */
import * as v from 'valibot';
import { PAGES_AT_ONCE, type Pool, POOLS } from '../../model/tasks/pools.ts';
import { type Task, TaskSchema } from '../../model/tasks/task.ts';
import { intact, startingWith, write } from '../database.ts';
import type { Readable, Writable } from '../schema.ts';
import { putFailure } from './leases.ts';
import { putTasks, tasksBy } from './tasks.ts';

/** How many of a pool's oldest tasks are read, before its lanes are gone through one by one. */
const IN_VIEW = 16;
/** A pause that ended this long ago no longer says anything about its lane. */
const PAUSE_MEMORY_MS = 3600_000;

export interface Claim {
  started: Task[];
  /** When a task of each pool may next start by waiting alone. */
  nextAt: Map<Pool, number>;
}

/**
 * Leases as many due tasks of these pools as the limits allow, oldest first. The browser runs one worker at a time, so
 * a running task whose lease is not among those `held` was cut off.
 */
export function claimTasks(pools: Pool[], held: ReadonlySet<string>, now = Date.now()): Promise<Claim> {
  return write(['tasks', 'pauses', 'flags'], async (stores) => {
    const running: Task[] = [];
    for (const task of await tasksBy(stores, 'due', startingWith('running'))) {
      if (held.has(task.lease ?? '')) running.push(task);
      else await putFailure(stores, task, { code: 'interrupted' }, now);
    }
    const [pauses, isPaused] = await Promise.all([pausesOf(stores, now), stores.flags.get('paused')]);
    const started: Task[] = [];
    const nextAt = new Map<Pool, number>();

    async function fill(pool: Pool): Promise<void> {
      const { inLane, gapMs } = POOLS[pool];
      const isLater = (time = 0): boolean => {
        if (time > now) nextAt.set(pool, Math.min(time, nextAt.get(pool) ?? Infinity));
        return time > now;
      };
      const isBusy = (lane: string): boolean =>
        isLater(pauses.get(lane)) || running.filter((task) => task.lane === lane).length >= inLane;

      for await (const task of candidates(stores, pool, isLater, isBusy)) {
        if (running.some(({ id }) => id === task.id) || (await awaitsChapters(stores, task))) continue;
        if (isLater(pauses.get(pool))) return;
        const lease = crypto.randomUUID();
        const leased: Task = { ...task, status: 'running', attempts: task.attempts + 1, lease, failure: undefined };
        running.push(leased);
        started.push(leased);
        if (gapMs) {
          pauses.set(pool, now + gapMs);
          await stores.pauses.put({ lane: pool, until: now + gapMs, failures: 0, isFirm: true });
        }
        if (!hasRoom(pool, running)) return;
      }
    }

    const open = pools.filter((pool) => !(isPaused && POOLS[pool].loadsPages));
    for (const pool of open) if (hasRoom(pool, running)) await fill(pool);
    await putTasks(stores, started);
    return { started, nextAt };
  });
}

function hasRoom(pool: Pool, running: Task[]): boolean {
  const loading = running.filter((task) => POOLS[task.pool].loadsPages).length;
  if (POOLS[pool].loadsPages && loading >= PAGES_AT_ONCE) return false;
  return running.filter((task) => task.pool === pool).length < POOLS[pool].atOnce;
}

/** A pool's tasks that are due and whose lane is free: the oldest, and then the first of each lane. */
async function* candidates(
  { tasks }: Readable<'tasks'>,
  pool: Pool,
  isLater: (time: number) => boolean,
  isBusy: (lane: string) => boolean,
): AsyncGenerator<Task> {
  const waiting = startingWith('waiting', pool);
  const oldest = await tasks.index('due').getAll(waiting, IN_VIEW);
  for (const task of intact(TaskSchema, oldest)) {
    if (isLater(task.dueAt)) return;
    if (!isBusy(task.lane)) yield task;
  }
  // One busy host may have thousands of tasks, which must not hide the others.
  let cursor = oldest.length < IN_VIEW ? null : await tasks.index('lane').openCursor(waiting);
  while (cursor) {
    const task = cursor.value;
    const isBlocked = isLater(task.dueAt) || isBusy(task.lane);
    if (!isBlocked && v.is(TaskSchema, task)) yield task;
    cursor = await cursor.continue(isBlocked ? ['waiting', pool, task.lane, []] : undefined);
  }
}

async function awaitsChapters({ tasks }: Readable<'tasks'>, task: Task): Promise<boolean> {
  if (task.kind !== 'assemble') return false;
  const open = ['waiting', 'running'].map((status) => tasks.index('series').getKey([task.seriesId, 'save', status]));
  return (await Promise.all(open)).some(Boolean);
}

/** When each lane's pause ends. */
async function pausesOf({ pauses }: Writable<'pauses'>, now: number): Promise<Map<string, number>> {
  const all = await pauses.getAll();
  await Promise.all(all.filter(({ until }) => until < now - PAUSE_MEMORY_MS).map(({ lane }) => pauses.delete(lane)));
  return new Map(all.map(({ lane, until }) => [lane, until]));
}
