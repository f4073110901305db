/** Chooses the tasks to start. It reads by index, so its cost does not grow with the number that wait. */
import * as v from 'valibot';
import { PAGES_AT_ONCE, type Pool, POOL_NAMES, POOLS } from '../../model/tasks/pools.ts';
import { isOpen, type Task, TaskSchema } from '../../model/tasks/task.ts';
import { intact, startingWith, write } from '../database.ts';
import type { Readable, Writable } from '../schema.ts';
import { putFailure } from './leases.ts';
import { putTasks, tasksBy, tasksWithIds } from './tasks.ts';

/** How many of a pool's oldest tasks are read, before its lanes are gone through one by one. */
const IN_VIEW = 16;

/** This worker's leases, each with its task once the work has begun. The work may outlast the task, and keeps its lane busy. */
export type Held = ReadonlyMap<string, Task | undefined>;

export interface Claim {
  started: Task[];
  /** When a task of each pool may next start by waiting alone. */
  nextAt: Map<Pool, number>;
}

/**
 * Leases as many due tasks as the limits allow, oldest first: of the given pools, or else of all that are not paused.
 * The browser runs one worker at a time, so a running task whose lease is not among those `held` was cut off.
 */
export function claimTasks(pools: Pool[] | undefined, held: Held, now = Date.now()): Promise<Claim> {
  return write(['tasks', 'pauses', 'flags'], async (stores) => {
    const running = [...held.values()].filter((task) => task !== undefined);
    for (const task of await tasksBy(stores, 'due', startingWith('running')))
      if (!held.has(task.lease ?? '')) await putFailure(stores, task, { code: 'interrupted' }, now);
    const [pauses, isPaused] = await Promise.all([pausesOf(stores), stores.flags.get('paused')]);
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
        const lastStart = gapMs && Number(await stores.flags.get(`started ${pool}`));
        // A start in the future is from before the clock was set back.
        if (lastStart && lastStart <= now && isLater(lastStart + gapMs)) return;
        const lease = crypto.randomUUID();
        const leased: Task = { ...task, status: 'running', attempts: task.attempts + 1, lease, failure: undefined };
        running.push(leased);
        started.push(leased);
        if (gapMs) await stores.flags.put(now, `started ${pool}`);
        if (!hasRoom(pool, running)) return;
      }
    }

    const open = pools ?? POOL_NAMES.filter((pool) => !(isPaused && POOLS[pool].loadsPages));
    const waiting = await poolsWithWaiting(stores);
    for (const pool of open) if (waiting.has(pool) && hasRoom(pool, running)) await fill(pool);
    await putTasks(stores, started);
    return { started, nextAt };
  });
}

async function poolsWithWaiting({ tasks }: Readable<'tasks'>): Promise<Set<Pool>> {
  const pools = new Set<Pool>();
  let cursor = await tasks.index('due').openKeyCursor(startingWith('waiting'));
  while (cursor) {
    const [, pool] = cursor.key as [string, Pool];
    pools.add(pool);
    cursor = await cursor.continue(['waiting', pool, []]);
  }
  return pools;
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

/** When each lane's pause ends. One whose cause the user has cancelled or discarded would hold its lane unseen. */
async function pausesOf(stores: Writable<'pauses' | 'tasks'>): Promise<Map<string, number>> {
  const pauses = await stores.pauses.getAll();
  const causes = await tasksWithIds(
    stores,
    pauses.map(({ taskId }) => taskId),
  );
  const standing = new Set(causes.filter(isOpen).map(({ id }) => id));
  const lapsed = pauses.filter(({ taskId }) => !standing.has(taskId));
  await Promise.all(lapsed.map(({ lane }) => stores.pauses.delete(lane)));
  return new Map(pauses.filter(({ taskId }) => standing.has(taskId)).map(({ lane, until }) => [lane, until]));
}
