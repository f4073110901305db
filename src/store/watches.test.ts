import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { PERIOD_MS } from '../model/automatic/watch.ts';
import { DATABASE_NAME } from './database.ts';
import { addJobs, loadJobs, setPaused } from './jobs.ts';
import { claimJobs, failJob } from './leases.ts';
import {
  endLook,
  loadWatches,
  LOOK_GAP_MS,
  LOOKS_AT_ONCE,
  markRead,
  nextLook,
  queueDueLooks,
  queueLookNow,
  setWatches,
} from './watches.ts';

beforeEach(() => deleteDB(DATABASE_NAME));

const START = Date.UTC(2026, 2, 1);
const requests = (count) =>
  Array.from({ length: count }, (_, n) => ({ url: `https://site${n}.test/`, title: '', period: 'hourly' as const }));
const theWatch = async () => (await loadWatches()).intact[0];

async function lookAndFind(finding) {
  await queueLookNow((await theWatch()).id);
  const [job] = (await claimJobs()).jobs;
  return (await endLook(job, finding)).news;
}

test('500 watches that are all overdue start seconds apart, each once, and then wait for one alarm', async () => {
  await setWatches(requests(500), START);
  const woken = START + 30 * PERIOD_MS.daily;
  const starts = new Map();
  let now = woken;
  while (starts.size < 500) {
    await queueDueLooks(now);
    const { jobs, nextAt } = await claimJobs(now);
    for (const job of jobs) {
      expect(starts.has(job.watchId)).toBe(false);
      starts.set(job.watchId, now);
      await endLook(job, {});
    }
    if (jobs.length === 0) now = nextAt;
  }
  const times = [woken, ...starts.values()];
  expect(new Set(times.slice(1).map((time, place) => time - times[place]))).toEqual(new Set([LOOK_GAP_MS]));
  expect(now - woken).toBeLessThan(PERIOD_MS.hourly / 2);
  expect((await loadJobs()).intact).toEqual([]);
  expect(await nextLook(now)).toEqual({ isAnyDue: false, nextAt: times[1] + PERIOD_MS.hourly });
});

test('looks do not pile up in a paused queue, and leave room for what the user asks for', async () => {
  await setWatches(requests(20), START);
  await setPaused(true);
  for (let hour = 0; hour < 3; hour++) await queueDueLooks(START + hour * PERIOD_MS.hourly);
  expect((await loadJobs()).intact).toHaveLength(LOOKS_AT_ONCE);
  await setPaused(false);
  expect(await addJobs([{ url: 'https://site0.test/', mode: 'page' }])).toBe(1);
  expect((await claimJobs(START + PERIOD_MS.daily)).jobs).toHaveLength(LOOKS_AT_ONCE + 1);
});

test('a server that asks for a long pause holds up no other watch', async () => {
  await setWatches(requests(4), START);
  await queueDueLooks(START);
  const later = START + 10 * LOOK_GAP_MS;
  for (const job of (await claimJobs(later)).jobs)
    await failJob(job, { code: 'rate-limited', retryAfterMs: PERIOD_MS.hourly }, later);
  expect(await queueDueLooks(later)).toBe(2);
});

test('a page that has gone is news once, and again only after it has been back', async () => {
  await setWatches(requests(1));
  const [gone, down] = [{ failure: { code: 'not-found' } }, { failure: { code: 'network' } }];
  const told = [];
  for (const finding of [gone, gone, down, {}, down, down, down, down, gone])
    told.push((await lookAndFind(finding))?.failure.code ?? '-');
  expect(told.join(' ')).toBe('not-found - - - - - network - -');
});

test('the comparison reaches back to the last version that was seen, and an unchanged look keeps the news', async () => {
  await setWatches(requests(1));
  const change = (from, to) => ({ versionId: to, news: { kind: 'changed', from, to, changes: [], count: 1 } });
  await lookAndFind(change(1, 2));
  await lookAndFind(change(2, 3));
  expect(await lookAndFind({ versionId: 3 })).toBeUndefined();
  expect(await theWatch()).toMatchObject({ isUnread: true, news: { from: 1, to: 3 } });
  await markRead([(await theWatch()).id]);
  expect(await lookAndFind(change(3, 4))).toMatchObject({ from: 3 });
});

test('watching a page again changes only how often', async () => {
  await setWatches(requests(1));
  await lookAndFind({ versionId: 7 });
  await setWatches([{ url: 'https://site0.test/#prices', title: '', period: 'weekly' }]);
  const [watch, ...others] = (await loadWatches()).intact;
  expect([watch.versionId, watch.dueAt - watch.lookedAt, others]).toEqual([7, PERIOD_MS.weekly, []]);
});
