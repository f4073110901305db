/** Watches, and when each is looked at. A look, one check for changes, is a job of the queue. */
import type { Job } from '../model/job.ts';
import { addressKey } from '../model/library/library-page.ts';
import {
  afterLook,
  type Finding,
  type News,
  PERIOD_MS,
  type Watch,
  type WatchRequest,
  WatchSchema,
} from '../model/automatic/watch.ts';
import { releaseArchive } from './library/archives.ts';
import { announce } from './changes.ts';
import { database, intact, read, readRecords, type Records, write } from './database.ts';
import { jobsWithStatus } from './jobs.ts';
import { LEASE_MS } from './leases.ts';
import type { Transaction } from './schema.ts';

/** Half of the queue's places stay free for what the user asks for. */
export const LOOKS_AT_ONCE = 2;
/** The least time between the starts of two scheduled looks. */
export const LOOK_GAP_MS = 3000;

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

/** Runs work that gives the ids of the watches that it changed, and announces those. */
async function changeWatches(work: (transaction: Transaction) => Promise<number[]>): Promise<void> {
  announce('watches', await write(work));
}

/** A new watch is due at once, to see the page as it is now. */
export function setWatches(requests: WatchRequest[], now = Date.now()): Promise<void> {
  return changeWatches(async (transaction) => {
    const store = transaction.objectStore('watches');
    const ids: number[] = [];
    for (const request of requests) {
      const url = addressKey(request.url);
      const known = (await store.index('address').getAll(url)).find(({ seriesId }) => seriesId === request.seriesId);
      const dueAt = known?.lookedAt === undefined ? now : known.lookedAt + PERIOD_MS[request.period];
      ids.push(await store.put({ addedAt: now, ...request, ...known, url, period: request.period, dueAt }));
    }
    return ids;
  });
}

export function removeWatches(ids: number[]): Promise<void> {
  return changeWatches(async (transaction) => {
    await Promise.all(ids.map((id) => transaction.objectStore('watches').delete(id)));
    return ids;
  });
}

export function markRead(ids: number[]): Promise<void> {
  return changeWatches(async (transaction) => {
    const store = transaction.objectStore('watches');
    const watches = intact(WatchSchema, await Promise.all(ids.map((id) => store.get(id))));
    return Promise.all(watches.map((watch) => store.put({ ...watch, isUnread: false })));
  });
}

/** When the first watch that is not due yet will be, and whether any is due now. It reads two keys. */
export function nextLook(now = Date.now()): Promise<{ isAnyDue: boolean; nextAt?: number }> {
  return read(async (transaction) => {
    const byTime = transaction.objectStore('watches').index('due');
    const [due, next] = await Promise.all([
      byTime.getKey(IDBKeyRange.upperBound(now)),
      byTime.openKeyCursor(IDBKeyRange.lowerBound(now, true)),
    ]);
    return { isAnyDue: due !== undefined, nextAt: next?.key };
  });
}

/**
 * Queues looks at the watches that have waited longest, a few at a time and some seconds apart, however many are due.
 * Gives their number.
 */
export async function queueDueLooks(now = Date.now()): Promise<number> {
  const queued = await write(async (transaction) => {
    const open = await openLooks(transaction);
    // A look that a server has put off for long holds up no other.
    const near = open.filter(({ dueAt }) => dueAt <= now + LEASE_MS);
    const room = LOOKS_AT_ONCE - near.length;
    if (room <= 0) return [];
    const due = await transaction.objectStore('watches').index('due').getAll(IDBKeyRange.upperBound(now), room);
    const waiting = near.filter(({ attempts }) => attempts === 0);
    const lastStart = Math.max(now, ...waiting.map(({ dueAt }) => dueAt));
    return Promise.all(
      intact(WatchSchema, due).map((watch, place) =>
        queueLook(transaction, watch, open, lastStart + (place + 1) * LOOK_GAP_MS),
      ),
    );
  });
  announceLooks(queued);
  return queued.length;
}

export async function queueLookNow(id: number): Promise<void> {
  const queued = await write(async (transaction) => {
    const [watch] = intact(WatchSchema, [await transaction.objectStore('watches').get(id)]);
    return watch ? [await queueLook(transaction, watch, await openLooks(transaction), Date.now())] : [];
  });
  announceLooks(queued);
}

async function openLooks(transaction: Transaction): Promise<Job[]> {
  return (await jobsWithStatus(transaction, 'pending', 'running')).filter(({ watchId }) => watchId !== undefined);
}

interface Queued {
  watchId: number;
  jobId: number;
}

/** However many looks were missed, a watch has one job. */
async function queueLook(transaction: Transaction, watch: Watch, open: Job[], startAt: number): Promise<Queued> {
  const { id: watchId, url, title, period } = watch;
  await transaction.objectStore('watches').put({ ...watch, dueAt: startAt + PERIOD_MS[period] });
  const known = open.find((job) => job.watchId === watchId);
  if (known?.status === 'running') return { watchId, jobId: known.id };
  const look = { url, title, watchId, mode: 'page', automatic: 'watch', status: 'pending', attempts: 0 } as const;
  return { watchId, jobId: await transaction.objectStore('jobs').put({ ...look, ...known, dueAt: startAt }) };
}

function announceLooks(queued: Queued[]): void {
  if (queued.length === 0) return;
  const [watchIds, jobIds] = [queued.map(({ watchId }) => watchId), queued.map(({ jobId }) => jobId)];
  announce('watches', watchIds);
  announce('jobs', jobIds);
}

/**
 * Notes what a look found and takes its job off the queue, in one transaction, so news is given once. Does nothing
 * if the job has lost its lease.
 */
export async function endLook(job: Job, finding: Finding): Promise<{ watch: Watch; news?: News } | undefined> {
  const ended = await write(async (transaction) => {
    const [jobs, watches] = [transaction.objectStore('jobs'), transaction.objectStore('watches')];
    const stored = await jobs.get(job.id);
    if (!stored || stored.lease !== job.lease) return undefined;
    await jobs.delete(job.id);
    await releaseArchive(transaction, stored.copy?.id);
    const [watch] = intact(WatchSchema, [await watches.get(job.watchId ?? -1)]);
    const after = watch && afterLook(watch, finding, Date.now());
    if (after) await watches.put(after.watch);
    return after;
  });
  announce('jobs', [job.id]);
  if (ended) announce('watches', [ended.watch.id]);
  return ended;
}
