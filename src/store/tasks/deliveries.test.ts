import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { DOWNLOADS } from '../../model/destinations/destination.ts';
import { erasePages, moveToBin } from '../library/bin.ts';
import { database, DATABASE_NAME } from '../database.ts';
import { addDeliveries, deliveriesFor, hasFailedDeliveries, retryDeliveries } from './deliveries.ts';
import { claimTasks } from './claim.ts';
import { failTask, finishTask, reserveName } from './leases.ts';
import { removeTasks } from './tasks.ts';
import { claim, held, NOW } from '../../testing/sample-tasks.ts';
import { loadAccess, removeDestination, storeDestination } from '../destinations/destinations.ts';
import { keepSave } from '../library/keep-save.ts';
import { noteFile } from '../destinations/known-files.ts';
import { fileWithId, samplePacked, storeSizes } from '../../testing/sample-saves.ts';

const NAS = { ...DOWNLOADS, id: 'nas', kind: 'webdav' as const, address: 'https://nas.test/' };

beforeEach(async () => {
  await deleteDB(DATABASE_NAME);
  await storeDestination(NAS, { secret: 'pw' });
});

async function keep({ inLibrary = true, destinationId = 'nas', ...more } = {}, savedAt = '2026-03-01T10:00:00.000Z') {
  const packed = await samplePacked('one', { url: 'https://news.test/', savedAt });
  return keepSave(packed, {
    listing: inLibrary ? { url: packed.record.meta.url, mode: 'page', ...more } : undefined,
    deliveries: [{ destinationId, cargo: { kind: 'page', format: 'html' } }],
  });
}

test('a waiting delivery keeps its copy when the library lets go of it', async () => {
  const { listed, deliveries } = await keep();
  await moveToBin([listed.pageId]);
  await erasePages([listed.pageId]);
  expect(await (await fileWithId(listed.version.id)).text()).toContain('one');
  await removeTasks([deliveries[0].id]);
  expect(await fileWithId(listed.version.id)).toBeUndefined();
});

test('a removed destination leaves nothing behind', async () => {
  await keep({ inLibrary: false });
  await noteFile({ destinationId: 'nas', name: 'a.html' });
  await removeDestination('nas');
  expect(await storeSizes()).toEqual({});
});

test('an automatic save that finds nothing new is not sent', async () => {
  await keep({ automatic: 'visit' });
  await keep({ automatic: 'visit' }, '2026-03-02T10:00:00.000Z');
  expect(await deliveriesFor('nas')).toHaveLength(1);
});

test('a later file of a series takes the place of one that is waiting', async () => {
  for (const file of [new Blob(['first']), new Blob(['the second'])])
    await addDeliveries([{ destinationId: 'nas', title: '', cargo: { kind: 'series-file', name: 'a.epub', file } }]);
  expect(await deliveriesFor('nas')).toMatchObject([{ cargo: { file: { size: 10 } } }]);
});

test('a secret does not move to another server', async () => {
  await storeDestination({ ...NAS, address: 'https://nas.test/pages/' });
  expect(await loadAccess('nas')).toEqual({ secret: 'pw' });
  await storeDestination({ ...NAS, address: 'https://other.test/' });
  expect(await loadAccess('nas')).toEqual({});
});

test('with the library off, an archive is kept only until it is delivered', async () => {
  await keep({ inLibrary: false, destinationId: 'downloads' });
  await finishTask((await claim())[0]);
  expect(await storeSizes()).toEqual({ access: 1, destinations: 1 });
});

test('a destination that is down waits as a whole, for longer each time, and is never given up', async () => {
  for (let file = 0; file < 3; file++) await keep({ inLibrary: false });
  const pauses = [];
  for (let now = NOW; pauses.length < 8; now += pauses.at(-1)) {
    const [task, ...others] = await claim(now);
    await failTask(task, { code: 'unreachable' }, now);
    const [{ until }] = await (await database()).getAll('pauses');
    expect([others, await claim(until - 1), await hasFailedDeliveries()]).toEqual([[], [], true]);
    pauses.push(until - now);
  }
  expect(pauses.map((pause) => pause / 1000)).toEqual([2, 6, 18, 54, 162, 486, 900, 900]);
});

test.each([
  [{ code: 'unreachable' }, 1],
  [{ code: 'sign-in' }, 0],
  [{ code: 'asks-where' }, 0],
  [{ code: 'server-trouble', retryAfterMs: 60_000 }, 0],
])('after %o, a new save starts %i files, and the user can always try now', async (failure, started) => {
  await keep({ inLibrary: false });
  await failTask((await claim())[0], failure);
  await keep({ inLibrary: false });
  expect(await claim(Date.now())).toHaveLength(started);
  held.clear();
  await retryDeliveries('nas');
  expect([await hasFailedDeliveries(), await claim(Date.now())]).toMatchObject([false, [{}]]);
});

test('a file that is refused holds up no other', async () => {
  for (let file = 0; file < 2; file++) await keep({ inLibrary: false });
  await failTask((await claim())[0], { code: 'file-too-large' });
  await claim();
  expect(await deliveriesFor('nas')).toMatchObject([{ status: 'failed' }, { status: 'running' }]);
});

test('a name that one task finds free was not written by another', async () => {
  for (let file = 0; file < 2; file++) await keep({ inLibrary: false, destinationId: 'downloads' });
  for (const task of await claim()) await reserveName(task, 'Same.html');
  expect((await deliveriesFor('downloads')).map(({ writing }) => writing)).toEqual([undefined, 'Same.html']);
});

test('a pause ends with the file whose failure caused it', async () => {
  const { deliveries } = await keep({ inLibrary: false });
  await failTask((await claim())[0], { code: 'sign-in' });
  await removeTasks([deliveries[0].id]);
  await keep({ inLibrary: false });
  expect(await claim()).toHaveLength(1);
});

test('a file that is sent again waits for the attempt that it replaces', async () => {
  const request = { destinationId: 'nas', title: '', cargo: { kind: 'series-file', name: 'a.epub' } } as const;
  await addDeliveries([request]);
  await claim();
  await addDeliveries([request]);
  expect((await claimTasks(['uploads'], held)).started).toEqual([]);
});
