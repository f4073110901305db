import { deleteDB } from 'idb';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { MAX_ATTEMPTS } from '../model/job.ts';
import { DATABASE_NAME } from './database.ts';
import { addJobs, cancelJobs, clearEndedJobs, loadJobs, retryJobs, setPaused, settleBatches } from './jobs.ts';
import { keepSave } from './library/keep-save.ts';
import { claimJobs, expireLeases, failJob, LEASE_MS, removeJob, reserveName, underLease } from './leases.ts';
import { fileWithId, samplePacked, storeSizes } from '../testing/sample-saves.ts';

beforeEach(() => deleteDB(DATABASE_NAME));

const NOW = 1_000_000;
const queue = (paths, more = {}) => addJobs(paths.map((path) => ({ url: `https://${path}`, mode: 'page', ...more })));
const claim = async (now = NOW) => (await claimJobs(now)).jobs;
const pathsOf = (jobs) => jobs.map(({ url }) => url.slice('https://'.length));
const allJobs = async () => (await loadJobs()).intact;
const keep = async (holder, inLibrary = false) =>
  (await keepSave(await samplePacked('one'), { origin: { url: holder.url, mode: 'page' }, inLibrary, holder }))?.job;
const finish = (job) => underLease(job, () => ({ status: 'saved' }));

test('claims made at once share no job, and take two for a host and four in all', async () => {
  await queue(['a/1', 'a/2', 'a/3', 'b/1', 'c/1', 'd/1']);
  const claims = await Promise.all([claim(), claim(), claim()]);
  expect(pathsOf(claims.flat())).toEqual(['a/1', 'a/2', 'b/1', 'c/1']);
});

test('an address is queued once while it is waiting, and again afterwards', async () => {
  expect([await queue(['a/1', 'a/1#top']), await queue(['a/1'])]).toEqual([1, 0]);
  await finish((await claim())[0]);
  expect(await queue(['a/1'])).toBe(1);
});

test('a job whose lease ran out is claimed again, and its first holder can no longer end it', async () => {
  await queue(['a/1']);
  const [first] = await claim();
  expect(await claimJobs(NOW + 1)).toEqual({ jobs: [], nextAt: NOW + LEASE_MS });
  const [second] = await claim(NOW + LEASE_MS);
  expect(await finish(first)).toBeUndefined();
  expect(await finish(second)).toMatchObject({ status: 'saved', attempts: 2 });
  expect(await claimJobs(NOW)).toEqual({ jobs: [], nextAt: undefined });
});

test('a job that is interrupted every time fails in the end', async () => {
  await queue(['a/1']);
  while ((await claim()).length > 0) await expireLeases();
  expect(await allJobs()).toMatchObject([{ status: 'failed', attempts: 5, failure: { code: 'interrupted' } }]);
});

test('a retryable failure backs off until the attempts are used up', async () => {
  await queue(['a/1']);
  const pauses = [];
  for (let [attempt, now] = [1, NOW]; attempt <= MAX_ATTEMPTS; attempt++) {
    const { dueAt } = await failJob((await claim(now))[0], { code: 'server-error', httpStatus: 500 }, now);
    expect(await claim(dueAt - 1)).toEqual([]);
    pauses.push(dueAt - now);
    now = dueAt;
  }
  expect(pauses).toEqual([2000, 6000, 18_000, 54_000, 0]);
  expect(await allJobs()).toMatchObject([{ status: 'failed', failure: { httpStatus: 500 } }]);
});

test('a permanent failure stops at once, until it is retried', async () => {
  await queue(['a/1']);
  expect(await failJob((await claim())[0], { code: 'not-found' })).toMatchObject({ status: 'failed' });
  await retryJobs();
  expect(await claim()).toMatchObject([{ attempts: 1 }]);
});

test('a server that asks for an endless wait has refused', async () => {
  await queue(['a/1']);
  const job = await failJob((await claim())[0], { code: 'rate-limited', retryAfterMs: Infinity });
  expect(job.status).toBe('failed');
});

test('attempts made without a connection do not count', async () => {
  const onLine = vi.spyOn(navigator, 'onLine', 'get').mockReturnValue(false);
  onTestFinished(() => onLine.mockRestore());
  await queue(['a/1']);
  for (let hour = 1; hour <= MAX_ATTEMPTS; hour++)
    await failJob((await claim(hour * 3600_000))[0], { code: 'network' }, hour * 3600_000);
  expect(await allJobs()).toMatchObject([{ status: 'pending', attempts: 0 }]);
});

test('Retry-After holds back the whole host, and no other', async () => {
  await queue(['a/1']);
  await failJob((await claim())[0], { code: 'rate-limited', retryAfterMs: 30_000 }, NOW);
  await queue(['a/2', 'b/1']);
  expect(pathsOf(await claim(NOW + 29_999))).toEqual(['b/1']);
  expect(pathsOf(await claim(NOW + 30_000))).toEqual(['a/1', 'a/2']);
});

test('nothing is claimed while paused, and a cancelled job stays cancelled', async () => {
  await queue(['a/1']);
  await setPaused(true);
  expect(await claim()).toEqual([]);
  await setPaused(false);
  const [job] = await claim();
  await cancelJobs();
  await failJob(job, { code: 'network' });
  expect(await allJobs()).toMatchObject([{ status: 'cancelled' }]);
});

test('the end of a series is announced until a call returns, and its copies are kept until then', async () => {
  await queue(['a/1', 'a/2'], { seriesId: 'tale' });
  const [first, second] = await claim();
  const { copy } = await finish(await keep(first));
  const onEnded = vi.fn().mockRejectedValueOnce(new Error('cut off'));
  await settleBatches(onEnded);
  expect(onEnded).not.toHaveBeenCalled();

  await finish(second);
  await expect(settleBatches(onEnded)).rejects.toThrow('cut off');
  expect(await clearEndedJobs()).toBe(0);
  expect(await (await fileWithId(copy.id)).text()).toContain('one');

  await settleBatches(onEnded);
  await settleBatches(onEnded);
  expect(onEnded.mock.calls).toEqual([['tale'], ['tale']]);
  expect([await clearEndedJobs(), await fileWithId(copy.id)]).toEqual([2, undefined]);
});

test('with the library off, an archive is kept only until it is delivered', async () => {
  const job = await keep({ url: 'https://a/1', mode: 'selection' });
  await failJob(job, { code: 'download-failed' });
  expect(await clearEndedJobs()).toBe(0);
  expect(await fileWithId(job.copy.id)).toBeDefined();
  await removeJob(job.id);
  expect(await storeSizes()).toEqual({});
});

test('a job that was cancelled keeps nothing', async () => {
  await queue(['a/1']);
  const [job] = await claim();
  await cancelJobs();
  expect([await keep(job, true), await storeSizes()]).toEqual([undefined, { jobs: 1 }]);
});

test('a name that one job finds free was not written by another', async () => {
  await queue(['a/1', 'b/1']);
  for (const job of await claim()) await reserveName(await keep(job), 'Same.html');
  expect((await allJobs()).map(({ writing }) => writing)).toEqual([undefined, 'Same.html']);
});
