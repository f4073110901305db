import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { PERIOD_MS } from '../model/automatic/watch.ts';
import { claim, held } from '../testing/sample-tasks.ts';
import { DATABASE_NAME, write } from './database.ts';
import { claimTasks } from './tasks/claim.ts';
import { failTask } from './tasks/leases.ts';
import { addSaves, loadTasks } from './tasks/tasks.ts';
import { endLook, loadWatches, lookNow, markRead, removeWatches, setWatches, WATCH_STORES } from './watches.ts';

beforeEach(() => deleteDB(DATABASE_NAME));

const START = Date.UTC(2026, 2, 1);
const requests = (count) =>
  Array.from({ length: count }, (_, n) => ({ url: `https://site${n}.test/`, title: '', period: 'hourly' as const }));
const theWatch = async () => (await loadWatches()).intact[0];

const end = (look, finding) => write(WATCH_STORES, (stores) => endLook(stores, look, finding));
const GAP_MS = 3000;
let clock = START;

async function lookAndFind(finding) {
  await lookNow((await theWatch()).id);
  return (await end((await claim((clock += GAP_MS)))[0], finding)).news;
}

test('200 watches that are all overdue start seconds apart, each once, and then wait for their next time', async () => {
  await setWatches(requests(200));
  const starts = new Map();
  let now = Date.now();
  while (starts.size < 200) {
    const [look, ...others] = await claim(now);
    expect([starts.has(look.watchId), others]).toEqual([false, []]);
    starts.set(look.watchId, now);
    await end(look, {});
    now = (await claimTasks(['looks'], held, now)).nextAt.get('looks');
  }
  const times = [...starts.values()];
  expect(new Set(times.slice(1).map((time, place) => time - times[place]))).toEqual(new Set([GAP_MS]));
  expect(now).toBe((await theWatch()).lookedAt + PERIOD_MS.hourly);
});

test('looks leave room for what the user asks for', async () => {
  await setWatches(requests(20));
  const looks = [];
  for (let turn = 0; turn < 4; turn++) looks.push(...(await claim(START + turn * GAP_MS)));
  await addSaves([{ url: 'https://site0.test/', purpose: 'background', mode: 'page', formats: [] }]);
  expect([looks.length, await claim(START + PERIOD_MS.hourly)]).toMatchObject([2, [{ kind: 'save' }]]);
});

test('a server that asks for a long pause holds up no other watch', async () => {
  await setWatches(requests(2));
  await failTask((await claim(START))[0], { code: 'rate-limited', retryAfterMs: PERIOD_MS.hourly }, START);
  expect(await claim(START + GAP_MS)).toMatchObject([{ url: 'https://site1.test/' }]);
});

test('a watch that is stopped during a look leaves no task, and gives no news', async () => {
  await setWatches(requests(1));
  const [look] = await claim();
  await removeWatches([look.watchId]);
  expect([await end(look, {}), (await loadTasks('look')).intact]).toEqual([undefined, []]);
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
  const change = (from, to) => ({
    versionId: to,
    news: { kind: 'changed', from, to, changes: [{ before: `${from}`, after: `${to}` }], count: 1 },
  });
  await lookAndFind(change(1, 2));
  await lookAndFind(change(2, 3));
  expect(await lookAndFind({ versionId: 3 })).toBeUndefined();
  expect(await theWatch()).toMatchObject({
    isUnread: true,
    news: { from: 1, to: 3, count: 2, changes: [{ after: '3' }, { after: '2' }] },
  });
  await markRead([(await theWatch()).id]);
  expect(await lookAndFind(change(3, 4))).toMatchObject({ from: 3, count: 1 });
});

test('watching a page again changes only how often', async () => {
  await setWatches(requests(1));
  await lookAndFind({ versionId: 7 });
  await setWatches([{ url: 'https://site0.test/?utm_source=mail', title: '', period: 'weekly' }]);
  const [watch, ...others] = (await loadWatches()).intact;
  const [look] = (await loadTasks('look')).intact;
  expect([watch.versionId, look.dueAt - watch.lookedAt, others]).toEqual([7, PERIOD_MS.weekly, []]);
});

test('changes that are unread outlast a notice that the page has gone', async () => {
  await setWatches(requests(1));
  const news = { kind: 'changed', from: 1, to: 2, changes: [{ before: 'On time', after: 'Cancelled' }], count: 1 };
  await lookAndFind({ versionId: 2, news });
  expect(await lookAndFind({ failure: { code: 'not-found' } })).toMatchObject({ kind: 'gone' });
  await lookAndFind({ versionId: 2 });
  expect(await theWatch()).toMatchObject({ news, isUnread: true });
});
