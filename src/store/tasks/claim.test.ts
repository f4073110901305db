import { deleteDB } from 'idb';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { PATIENCE, POOL_NAMES } from '../../model/tasks/pools.ts';
import { fileWithId, samplePacked, storeSizes } from '../../testing/sample-saves.ts';
import { claim, held, NOW } from '../../testing/sample-tasks.ts';
import { DATABASE_NAME, write } from '../database.ts';
import { ARCHIVE_STORES } from '../library/archives.ts';
import { keepSave } from '../library/keep-save.ts';
import { claimTasks } from './claim.ts';
import { cancelSaves, clearEndedSaves, retrySaves, setPaused } from './controls.ts';
import { failTask, finishTask, release, releaseTask } from './leases.ts';
import { addSaves, loadTasks, replaceTasks } from './tasks.ts';

beforeEach(() => deleteDB(DATABASE_NAME).then(() => held.clear()));

const queue = (paths, more = {}) =>
  addSaves(
    paths.map((path) => ({ url: `https://${path}`, purpose: 'background', mode: 'page', formats: ['html'], ...more })),
  );
const pathsOf = (tasks) => tasks.map(({ url }) => url.slice('https://'.length));
const allSaves = async () => (await loadTasks('save')).intact;
const finish = (task) => releaseTask(task, { status: 'saved' });
const many = (host, length) => Array.from({ length }, (_, place) => `${host}/${place}`);

test('the oldest are claimed, two for a host and four in all', async () => {
  await queue(['a/1', 'a/2', 'a/3', 'd/1', 'c/1', 'b/1']);
  expect([pathsOf(await claim()), await claim()]).toEqual([['a/1', 'a/2', 'd/1', 'c/1'], []]);
});

test('a busy host with thousands waiting hides no other, and a claim reads only a few of them', async () => {
  await queue([...many('a', 3000), ...many('b', 3)]);
  const reads = [vi.spyOn(IDBCursorWithValue.prototype, 'value', 'get'), vi.spyOn(IDBIndex.prototype, 'getAll')];
  onTestFinished(() => vi.restoreAllMocks());
  expect(pathsOf(await claim())).toEqual(['a/0', 'a/1', 'b/0', 'b/1']);
  const records = reads[1].mock.results.flatMap(({ value }) => value.result);
  expect(reads[0].mock.calls.length + records.length).toBeLessThan(30);
});

test('only the pools that a command asks for are claimed, also while the queue is paused', async () => {
  await setPaused(true);
  await queue(['a/1']);
  await queue(['b/1'], { pool: 'bookmarks' });
  expect(pathsOf((await claimTasks(['bookmarks'], held)).started)).toEqual(['b/1']);
});

test('an address is queued once while it is waiting, and again afterwards', async () => {
  expect([await queue(['a/1', 'a/1']), await queue(['a/1'])]).toEqual([1, 0]);
  const [task] = await claim();
  expect(await queue(['a/1'])).toBe(0);
  await finish(task);
  expect(await queue(['a/1'])).toBe(1);
});

test('a second request for a waiting address adds its tags and its format', async () => {
  await queue(['a/1'], { tags: ['one'], foundOn: 'https://b/' });
  await queue(['a/1'], { tags: ['two', 'one'], formats: ['epub'], render: 'always' });
  expect(await allSaves()).toMatchObject([
    { tags: ['one', 'two'], formats: ['html', 'epub'], render: 'always', foundOn: undefined },
  ]);
});

test('a request is not lost on a save that has begun without it', async () => {
  await queue(['a/1']);
  await claim();
  expect(await queue(['a/1'], { tags: ['new'] })).toBe(1);
});

test.each([0, 1])('Save again and a pasted address are one save, with a file and a version (%i)', async (first) => {
  const requests = [{ purpose: 'library', formats: [] }, { tags: ['new'] }];
  for (const request of [requests[first], requests[1 - first]]) await queue(['a/1'], request);
  expect(await allSaves()).toMatchObject([
    { purpose: 'background', formats: ['html'], tags: ['new'], recordInLibrary: true },
  ]);
});

test('an address that has failed is tried afresh when it is added again', async () => {
  await queue(['a/1'], { tags: ['one'] });
  await failTask((await claim())[0], { code: 'refused' });
  expect(await queue(['a/1'], { tags: ['two'] })).toBe(1);
  expect(await allSaves()).toMatchObject([{ status: 'waiting', attempts: 0, tags: ['one', 'two'] }]);
});

test('a task of a worker that is gone is claimed again, and its first holder can no longer end it', async () => {
  await queue(['a/1']);
  const [first] = await claim();
  held.clear();
  const [second] = await claim();
  expect([await finish(first), await finish(second)]).toEqual([false, true]);
  expect(await allSaves()).toMatchObject([{ status: 'saved', attempts: 2 }]);
  expect(await claimTasks(POOL_NAMES, held)).toEqual({ started: [], nextAt: new Map() });
});

test('a save that is interrupted every time fails in the end', async () => {
  await queue(['a/1']);
  while ((await claim()).length > 0) held.clear();
  expect(await allSaves()).toMatchObject([{ status: 'failed', attempts: 5, failure: { code: 'interrupted' } }]);
});

test.each([
  ['pages', [2000, 6000, 18_000, 54_000, 0]],
  ['command', [2000, 6000, 0]],
])('a retryable failure in the pool %s backs off until the attempts are used up', async (pool, expected) => {
  await queue(['a/1'], { pool });
  const pauses = [];
  for (let now = NOW; pauses.length < expected.length; now += pauses.at(-1)) {
    await failTask((await claim(now))[0], { code: 'server-error', httpStatus: 500 }, now);
    const [{ dueAt }] = await allSaves();
    expect(await claim(dueAt - 1)).toEqual([]);
    pauses.push(dueAt - now);
  }
  expect(pauses).toEqual(expected);
  expect(await allSaves()).toMatchObject([{ status: 'failed', failure: { httpStatus: 500 } }]);
});

test.each([{ code: 'not-found' }, { code: 'rate-limited', retryAfterMs: Infinity }])(
  'a refusal such as $code stops at once, until it is retried',
  async (failure) => {
    await queue(['a/1']);
    await failTask((await claim())[0], failure);
    expect(await allSaves()).toMatchObject([{ status: 'failed' }]);
    await retrySaves();
    expect(await claim()).toMatchObject([{ attempts: 1 }]);
  },
);

test('attempts made without a connection do not count', async () => {
  const onLine = vi.spyOn(navigator, 'onLine', 'get').mockReturnValue(false);
  onTestFinished(() => onLine.mockRestore());
  await queue(['a/1']);
  for (let hour = 1; hour <= PATIENCE.attempts; hour++)
    await failTask((await claim(hour * 3600_000))[0], { code: 'network' }, hour * 3600_000);
  expect(await allSaves()).toMatchObject([{ status: 'waiting', attempts: 0 }]);
});

test('Retry-After holds back the whole host, and no other', async () => {
  await queue(['a/1']);
  await failTask((await claim())[0], { code: 'rate-limited', retryAfterMs: 30_000 }, NOW);
  await queue(['a/2', 'b/1']);
  expect(pathsOf(await claim(NOW + 29_999))).toEqual(['b/1']);
  expect((await claimTasks(POOL_NAMES, held, NOW)).nextAt).toEqual(new Map([['pages', NOW + 30_000]]));
  expect(pathsOf(await claim(NOW + 30_000))).toEqual(['a/2', 'a/1']);
});

test('cancelling the save that a host has put off frees the host', async () => {
  await queue(['a/1']);
  await failTask((await claim())[0], { code: 'rate-limited', retryAfterMs: 3600_000 }, NOW);
  await cancelSaves();
  await queue(['a/2']);
  expect(pathsOf(await claim())).toEqual(['a/2']);
});

test('nothing is claimed while paused, and a cancelled save stays cancelled', async () => {
  await queue(['a/1']);
  await setPaused(true);
  expect(await claim()).toEqual([]);
  await setPaused(false);
  const [task] = await claim();
  await cancelSaves();
  await failTask(task, { code: 'network' });
  expect(await allSaves()).toMatchObject([{ status: 'cancelled' }]);
});

test('a series is put together once its chapters have ended, and their copies are kept until then', async () => {
  await queue(['a/1', 'a/2'], { seriesId: 'tale' });
  await write(ARCHIVE_STORES, (stores) => replaceTasks(stores, [{ kind: 'assemble', seriesId: 'tale' }]));
  const [first, second] = await claim();
  const { archiveId } = await keepSave(await samplePacked('one'), {
    alongside: (stores, kept) => release(stores, first, { status: 'saved', archiveId: kept.archiveId }),
  });
  expect(await claim()).toEqual([]);

  await failTask(second, { code: 'not-found' });
  const [assemble] = await claim();
  await clearEndedSaves();
  expect(await (await fileWithId(archiveId)).text()).toContain('one');
  await finishTask(assemble);

  await retrySaves();
  await finish((await claim())[0]);
  await finishTask((await claim())[0]);
  await clearEndedSaves();
  expect(await storeSizes()).toEqual({});
});

test('a copy whose task cannot end is not kept', async () => {
  const keeping = {
    listing: { url: 'https://a/1', mode: 'page' },
    alongside: () => Promise.reject(new Error('Cancelled')),
  };
  await expect(keepSave(await samplePacked('one'), keeping)).rejects.toThrow('Cancelled');
  expect(await storeSizes()).toEqual({});
});
