/** The list of jobs, and what the user and a series do to it. Running them is in leases.ts. */
import { isOpen, type Job, type JobRequest, JobSchema } from '../model/job.ts';
import { addressKey } from '../model/library/library-page.ts';
import { chapterKey } from '../model/address/post-address.ts';
import { releaseArchive } from './library/archives.ts';
import { announce } from './changes.ts';
import { database, intact, readRecords, type Records, write } from './database.ts';
import type { Transaction } from './schema.ts';

const FRESH = { status: 'pending', attempts: 0, dueAt: 0 } as const;

/** The jobs with these ids that still exist, or all of them in the order that they were added. */
export function loadJobs(ids?: number[]): Promise<Records<Job>> {
  return readRecords('jobs', JobSchema, ids);
}

export async function jobsOfSeries(seriesId: string): Promise<Job[]> {
  return intact(JobSchema, await (await database()).getAllFromIndex('jobs', 'series', seriesId));
}

export async function jobsWithStatus(
  transaction: Transaction | Transaction<'readonly'>,
  ...statuses: Job['status'][]
): Promise<Job[]> {
  const index = transaction.objectStore('jobs').index('status');
  return intact(JobSchema, (await Promise.all(statuses.map((status) => index.getAll(status)))).flat());
}

/** Runs work that gives the ids of the jobs that it changed, announces those, and gives their number. */
async function changeJobs(work: (transaction: Transaction) => Promise<number[]>): Promise<number> {
  const ids = await write(work);
  announce('jobs', ids);
  return ids.length;
}

/** Adds the requests that are not waiting or running already, and gives their number. */
export function addJobs(requests: JobRequest[]): Promise<number> {
  const keyOf = ({ url, mode, seriesId, watchId }: JobRequest): string =>
    [seriesId ? chapterKey(url) : addressKey(url), mode, seriesId, watchId].join(' ');
  return changeJobs(async (transaction) => {
    const known = new Set((await jobsWithStatus(transaction, 'pending', 'running')).map(keyOf));
    const fresh: JobRequest[] = [];
    for (const request of requests) {
      if (!known.has(keyOf(request))) fresh.push(request);
      known.add(keyOf(request));
    }
    await openBatches(transaction, fresh);
    return Promise.all(fresh.map((request) => transaction.objectStore('jobs').add({ ...request, ...FRESH })));
  });
}

/** Starts afresh the given jobs that are waiting, failed or cancelled; without ids, all that failed. */
export function retryJobs(ids?: number[]): Promise<number> {
  return changeJobs(async (transaction) => {
    const stopped = await jobsWithStatus(transaction, 'pending', 'failed', 'cancelled');
    const jobs = stopped.filter(({ id, status }) => (ids ? ids.includes(id) : status === 'failed'));
    await openBatches(transaction, jobs);
    return Promise.all(
      jobs.map((job) => {
        // Retrying all must not put thousands of bookmarks ahead of what the user saves next.
        const status = job.libraryOnly && !ids ? 'backlog' : 'pending';
        return transaction.objectStore('jobs').put({ ...job, ...FRESH, status, failure: undefined });
      }),
    );
  });
}

/** Cancels the given jobs, or all, unless they have ended. A running job loses its lease. */
export function cancelJobs(ids?: number[]): Promise<number> {
  return changeJobs(async (transaction) => {
    const jobs = (await jobsWithStatus(transaction, 'backlog', 'pending', 'running')).filter(
      ({ id }) => ids?.includes(id) ?? true,
    );
    const cancelled = { status: 'cancelled', lease: undefined, failure: undefined } as const;
    return Promise.all(jobs.map((job) => transaction.objectStore('jobs').put({ ...job, ...cancelled })));
  });
}

/**
 * Takes the jobs that were saved or cancelled off the list, or else the given ones that have ended. Those of a series
 * that is still being put together stay.
 */
export function clearEndedJobs(ids?: number[]): Promise<number> {
  return changeJobs(async (transaction) => {
    const unfinished = new Set<string | undefined>(await transaction.objectStore('batches').getAllKeys());
    const ended = await jobsWithStatus(transaction, 'saved', 'incomplete', 'failed', 'cancelled');
    const chosen = new Set(ids);
    const jobs = ended.filter(
      ({ id, status, seriesId }) => (ids ? chosen.has(id) : status !== 'failed') && !unfinished.has(seriesId),
    );
    await Promise.all(jobs.map(({ id }) => transaction.objectStore('jobs').delete(id)));
    for (const { copy } of jobs) await releaseArchive(transaction, copy?.id);
    return jobs.map(({ id }) => id);
  });
}

export async function isPaused(): Promise<boolean> {
  return (await (await database()).get('flags', 'paused')) ?? false;
}

export async function setPaused(paused: boolean): Promise<void> {
  await write((transaction) => transaction.objectStore('flags').put(paused, 'paused'));
  announce('jobs', []);
}

/** Notes that these jobs' series have work under way, whose end `settleBatches` will report. */
async function openBatches(transaction: Transaction, jobs: JobRequest[]): Promise<void> {
  for (const seriesId of new Set(jobs.map((job) => job.seriesId)))
    if (seriesId !== undefined) await transaction.objectStore('batches').put({ seriesId, token: crypto.randomUUID() });
}

/** Calls back for each series whose jobs have all ended. A series is forgotten only after its call has returned. */
export async function settleBatches(onEnded: (seriesId: string) => Promise<void>): Promise<void> {
  for (const { seriesId, token } of await (await database()).getAll('batches')) {
    if ((await jobsOfSeries(seriesId)).some(isOpen)) continue;
    await onEnded(seriesId);
    await write(async (transaction) => {
      const batches = transaction.objectStore('batches');
      if ((await batches.get(seriesId))?.token === token) await batches.delete(seriesId);
    });
  }
}
