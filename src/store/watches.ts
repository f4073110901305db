/** Watches. Each has one task, its next look. */
import {
  afterLook,
  type Finding,
  type News,
  PERIOD_MS,
  type Watch,
  type WatchRequest,
  WatchSchema,
} from '../model/automatic/watch.ts';
import { addressKey } from '../model/library/library-page.ts';
import { newTask, placeOf } from '../model/tasks/new-task.ts';
import type { Task } from '../model/tasks/task.ts';
import { announce } from './changes.ts';
import { database, intact, readRecords, type Records, write } from './database.ts';
import type { Readable, Writable } from './schema.ts';
import { release } from './tasks/leases.ts';
import { putTasks, tasksBy } from './tasks/tasks.ts';

export const WATCH_STORES = ['watches', 'tasks', 'pauses'] as const;
type WatchStores = Writable<(typeof WATCH_STORES)[number]>;

export function loadWatches(ids?: number[]): Promise<Records<Watch>> {
  return readRecords('watches', WatchSchema, ids);
}

export async function loadWatch(id: number): Promise<Watch | undefined> {
  return (await loadWatches([id])).intact[0];
}

/** The watch of the page at an address, and those of the series that it lists. */
export async function watchesAt(url: string): Promise<Watch[]> {
  return intact(WatchSchema, await (await database()).getAllFromIndex('watches', 'address', addressKey(url)));
}

/** A new watch is due at once, to see the page as it is now. */
export async function setWatches(requests: WatchRequest[], now = Date.now()): Promise<void> {
  const changed = await write(WATCH_STORES, async (stores) => {
    const ids: number[] = [];
    for (const request of requests) {
      const url = addressKey(request.url);
      const known = (await stores.watches.index('address').getAll(url)).find(
        ({ seriesId }) => seriesId === request.seriesId,
      );
      const id = await stores.watches.put({ addedAt: now, ...request, ...known, url, period: request.period });
      await planLook(
        stores,
        { id, url },
        known?.lookedAt === undefined ? 0 : known.lookedAt + PERIOD_MS[request.period],
      );
      ids.push(id);
    }
    return ids;
  });
  announce('watches', changed);
}

export async function removeWatches(ids: number[]): Promise<void> {
  await write(WATCH_STORES, async (stores) => {
    const looks = await Promise.all(ids.map((id) => lookOf(stores, id)));
    await Promise.all([
      ...ids.map((id) => stores.watches.delete(id)),
      ...looks.map((look) => look && stores.tasks.delete(look.id)),
    ]);
  });
  announce('watches', ids);
}

export async function markRead(ids: number[]): Promise<void> {
  await write(['watches'], async ({ watches }) => {
    const found = intact(WatchSchema, await Promise.all(ids.map((id) => watches.get(id))));
    await Promise.all(found.map((watch) => watches.put({ ...watch, isUnread: false })));
  });
  announce('watches', ids);
}

export function lookNow(id: number): Promise<void> {
  return write(WATCH_STORES, async (stores) => {
    const [watch] = intact(WatchSchema, [await stores.watches.get(id)]);
    if (!watch) return;
    await planLook(stores, watch, 0);
    await stores.pauses.delete(placeOf({ kind: 'look', watchId: id, url: watch.url }).lane);
  });
}

async function lookOf(stores: Readable<'tasks'>, watchId: number): Promise<Task | undefined> {
  return (await tasksBy(stores, 'subject', placeOf({ kind: 'look', watchId, url: '' }).subject))[0];
}

/** A look that is under way plans the next one itself. */
async function planLook(stores: WatchStores, { id, url }: Pick<Watch, 'id' | 'url'>, dueAt: number): Promise<void> {
  const look = (await lookOf(stores, id)) ?? newTask({ kind: 'look', watchId: id, url });
  if (look.status === 'waiting') await putTasks(stores, [{ ...look, dueAt }]);
}

export interface Looked {
  watch: Watch;
  news?: News;
}

/** Notes what a look found and plans the next, together, so news is given once. Nothing if the look has lost its lease. */
export async function endLook(stores: WatchStores, look: Task<'look'>, finding: Finding): Promise<Looked | undefined> {
  const now = Date.now();
  const [watch] = intact(WatchSchema, [await stores.watches.get(look.watchId)]);
  const isHeld =
    watch && (await release(stores, look, { status: 'waiting', attempts: 0, dueAt: now + PERIOD_MS[watch.period] }));
  if (!isHeld) return undefined;
  const looked = afterLook(watch, finding, now);
  await stores.watches.put(looked.watch);
  announce('watches', [watch.id]);
  return looked;
}
