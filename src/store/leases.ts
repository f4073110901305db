/** How a job is claimed, held and ended. Each step is one transaction, so no job can run twice at once. */
import type { Failure } from '../model/failure.ts';
import { type Job, type JobRequest, JobSchema, MAX_ATTEMPTS, pauseAfter } from '../model/job.ts';
import { releaseArchive } from './library/archives.ts';
import { announce } from './changes.ts';
import { intact, write } from './database.ts';
import { jobsWithStatus } from './jobs.ts';
import type { Transaction } from './schema.ts';

export const LEASE_MS = 60_000;
const OFFLINE_PAUSE_MS = 30_000;
const JOBS_AT_ONCE = 4;
const JOBS_FOR_A_HOST = 2;
/** The backlog may hold tens of thousands, and a claim is made whenever a job ends, so a claim reads only this many. */
const BACKLOG_IN_VIEW = 100;

const hostOf = ({ url }: Job): string => URL.parse(url)?.hostname ?? '';

export interface Claim {
  jobs: Job[];
  /** When something may next become claimable by waiting alone. Absent once there is nothing to wait for. */
  nextAt?: number;
}

/** Leases as many due jobs as the limits allow, oldest first. A running job whose lease ran out is due again. */
export async function claimJobs(now = Date.now(), isWanted = (_: Job): boolean => true): Promise<Claim> {
  const { changed, ...claim } = await write(async (transaction) => {
    const backlog = await transaction.objectStore('jobs').index('status').getAll('backlog', BACKLOG_IN_VIEW);
    const beforeBacklog = await jobsWithStatus(transaction, 'running', 'pending');
    const open = [...beforeBacklog, ...intact(JobSchema, backlog)].filter(isWanted);
    const paused = await transaction.objectStore('flags').get('paused');
    const lapsed = open.filter(({ status, dueAt }) => status === 'running' && dueAt <= now).map(interrupted);
    const current = [...new Map([...open, ...lapsed].map((job) => [job.id, job])).values()];
    const jobs = (paused ? [] : choose(current, now)).map((job) => leased(job, now));
    const changed = await Promise.all([...lapsed, ...jobs].map((job) => transaction.objectStore('jobs').put(job)));
    const awaited = [...current, ...jobs].filter(
      ({ status, dueAt }) => dueAt > now && (!paused || status === 'running'),
    );
    const nextAt = awaited.reduce((soonest, { dueAt }) => Math.min(soonest, dueAt), Infinity);
    return { jobs, changed, nextAt: awaited.length > 0 ? nextAt : undefined };
  });
  if (changed.length > 0) announce('jobs', changed);
  return claim;
}

const isWaiting = ({ status }: Job): boolean => status === 'pending' || status === 'backlog';

function choose(jobs: Job[], now: number): Job[] {
  const busyHosts = jobs.filter(({ status }) => status === 'running').map(hostOf);
  const hostsAskingToWait = new Set(jobs.filter((job) => job.dueAt > now && wasAskedToWait(job)).map(hostOf));
  return jobs.filter((job) => {
    if (busyHosts.length >= JOBS_AT_ONCE || !isWaiting(job) || job.dueAt > now) return false;
    const host = hostOf(job);
    if (hostsAskingToWait.has(host) || busyHosts.filter((other) => other === host).length >= JOBS_FOR_A_HOST)
      return false;
    busyHosts.push(host);
    return true;
  });
}

/** A server that asks one job to wait means all of them. */
function wasAskedToWait({ failure }: Job): boolean {
  return failure?.code === 'rate-limited' || failure?.retryAfterMs !== undefined;
}

function leased<Claimed extends Pick<Job, 'attempts'>>(
  job: Claimed,
  now: number,
): Claimed & Pick<Job, 'status' | 'dueAt'> {
  const lease = crypto.randomUUID();
  return { ...job, status: 'running', attempts: job.attempts + 1, dueAt: now + LEASE_MS, lease, failure: undefined };
}

/** An interruption counts as an attempt, or a page that crashes the worker would be tried for ever. */
function interrupted(job: Job): Job {
  const released = { ...job, lease: undefined, dueAt: 0 };
  return job.attempts < MAX_ATTEMPTS
    ? { ...released, status: 'pending' }
    : { ...released, status: 'failed', failure: { code: 'interrupted' } };
}

/** Ends every lease now. For a worker that has just started: the browser runs only one, so the holders are gone. */
export function expireLeases(): Promise<void> {
  return write(async (transaction) => {
    for (const job of await jobsWithStatus(transaction, 'running'))
      await transaction.objectStore('jobs').put({ ...job, dueAt: 0 });
  });
}

/** For work that has begun outside the queue, and that the queue is to finish if it is cut off. */
export async function addLeasedJob(transaction: Transaction, request: JobRequest): Promise<Job> {
  const job = leased({ ...request, attempts: 0 }, Date.now());
  return { ...job, id: await transaction.objectStore('jobs').add(job) };
}

type JobChange = (transaction: Transaction) => Partial<Job> | Promise<Partial<Job>>;

/** Changes a running job, and gives it back. Does and gives nothing if its lease was lost, as by cancelling. */
export async function underLease(job: Job, change: JobChange): Promise<Job | undefined> {
  const changed = await write((transaction) => changeUnderLease(transaction, job, change));
  announce('jobs', [job.id]);
  return changed;
}

export async function changeUnderLease(
  transaction: Transaction,
  { id, lease }: Job,
  change: JobChange,
): Promise<Job | undefined> {
  const [job] = intact(JobSchema, [await transaction.objectStore('jobs').get(id)]);
  if (job?.status !== 'running' || job.lease !== lease) return undefined;
  const next = { ...job, ...(await change(transaction)) };
  await transaction.objectStore('jobs').put(next);
  if (next.copy?.id !== job.copy?.id) await releaseArchive(transaction, job.copy?.id);
  return next;
}

/**
 * Notes the name under which a job's file is about to be written. The name is free, so any other job that noted it
 * never wrote it.
 */
export function reserveName(job: Job, name: string): Promise<Job | undefined> {
  return underLease(job, async (transaction) => {
    const jobs = transaction.objectStore('jobs');
    const withCopies = intact(JobSchema, await jobs.index('copy').getAll());
    for (const other of withCopies) if (other.writing === name) await jobs.put({ ...other, writing: undefined });
    return { writing: name };
  });
}

/** Takes a job off the list, however it stands, with the archive that only it held. */
export async function removeJob(id: number): Promise<void> {
  await write(async (transaction) => {
    const job = await transaction.objectStore('jobs').get(id);
    await transaction.objectStore('jobs').delete(id);
    await releaseArchive(transaction, job?.copy?.id);
  });
  announce('jobs', [id]);
}

/** Puts a running job back as if it had not been claimed. */
export function giveBack(job: Job): Promise<Job | undefined> {
  return underLease(job, () => ({ status: 'pending', attempts: job.attempts - 1, dueAt: 0, lease: undefined }));
}

export function renewLease(job: Job): Promise<Job | undefined> {
  return underLease(job, () => ({ dueAt: Date.now() + LEASE_MS }));
}

/** Puts a job back to wait where another attempt may help, and otherwise ends it. */
export function failJob(job: Job, failure: Failure, now = Date.now()): Promise<Job | undefined> {
  // An hour without a connection must not use up every job's attempts.
  const isOffline = !navigator.onLine && failure.code === 'network';
  const attempts = isOffline ? job.attempts - 1 : job.attempts;
  const pause = isOffline ? OFFLINE_PAUSE_MS : pauseAfter(failure, attempts);
  const ended = failure.code === 'cancelled' ? 'cancelled' : 'failed';
  const status = pause === undefined ? ended : 'pending';
  return underLease(job, () => ({
    status,
    failure,
    attempts,
    lease: undefined,
    writing: undefined,
    dueAt: now + (pause ?? 0),
  }));
}
