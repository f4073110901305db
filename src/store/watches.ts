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
import { pageKey } from '../model/address/page-key.ts';
import { newTask, placeOf } from '../model/tasks/new-task.ts';
import type { Task } from '../model/tasks/task.ts';
import { announce } from './changes.ts';
import { intact, readRecords, type Records, write } from './database.ts';
import { ARCHIVE_STORES, releaseArchive } from './library/archives.ts';
import type { Readable, Writable } from './schema.ts';
import { release } from './tasks/leases.ts';
import { dropTasks, putTasks, tasksBy } from './tasks/tasks.ts';

export const WATCH_STORES = [...ARCHIVE_STORES, 'watches', 'pauses'] as const;
type WatchStores = Writable<(typeof WATCH_STORES)[number]>;

export function loadWatches(ids?: number[]): Promise<Records<Watch>> {
  return readRecords('watches', WatchSchema, ids);
}

export async function loadWatch(id: number): Promise<Watch | undefined> {
  return (await loadWatches([id])).intact[0];
}

/** The watches of the pages at these addresses, and those of the series that they list. */
export async function watchesAt(urls: string[]): Promise<Watch[]> {
  const keys = new Set(urls.map(pageKey));
  return (await loadWatches()).intact.filter(({ url }) => keys.has(pageKey(url)));
}

/** A new watch is due at once, to see the page as it is now. */
export async function setWatches(requests: WatchRequest[], now = Date.now()): Promise<void> {
  const changed = await write(WATCH_STORES, async (stores) => {
    const ids: number[] = [];
    const subjectOf = ({ url, seriesId }: WatchRequest): string => `${seriesId} ${pageKey(url)}`;
    const watches = new Map((await stores.watches.getAll()).map((watch) => [subjectOf(watch), watch]));
    for (const request of new Map(requests.map((one) => [subjectOf(one), one])).values()) {
      const known = watches.get(subjectOf(request));
      const { url } = known ?? request;
      const id = await stores.watches.put({ addedAt: now, ...request, ...known, period: request.period });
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
    await Promise.all(ids.map((id) => stores.watches.delete(id)));
    await dropTasks(
      stores,
      looks.filter((look) => look !== undefined),
    );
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
  if (!watch) return undefined;
  const looked = afterLook(watch, finding, now);
  const next = { attempts: 0, dueAt: now + PERIOD_MS[watch.period], archiveId: looked.watch.versionId };
  if (!(await release(stores, look, { ...next, status: 'waiting' }))) return undefined;
  await stores.watches.put(looked.watch);
  await releaseArchive(stores, look.archiveId);
  announce('watches', [watch.id]);
  return looked;
}
