import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { DOWNLOADS } from '../model/destinations/destination.ts';
import { erasePages, moveToBin } from './library/bin.ts';
import { DATABASE_NAME } from './database.ts';
import { addDeliveries, deliveriesFor, removeDeliveries } from './deliveries.ts';
import { loadAccess, removeDestination, storeDestination } from './destinations/destinations.ts';
import { keepSave } from './library/keep-save.ts';
import { noteFile } from './destinations/known-files.ts';
import { fileWithId, samplePacked, storeSizes } from '../testing/sample-saves.ts';

const NAS = { ...DOWNLOADS, id: 'nas', kind: 'webdav' as const, address: 'https://nas.test/' };
const ROUTES = [{ destinationId: 'nas', format: 'html' as const }];

beforeEach(async () => {
  await deleteDB(DATABASE_NAME);
  await storeDestination(NAS, { secret: 'pw' });
});

async function keep({ inLibrary = true, ...more } = {}, savedAt = '2026-03-01T10:00:00.000Z') {
  const packed = await samplePacked('one', { url: 'https://news.test/', savedAt });
  return keepSave(packed, {
    origin: { url: packed.record.meta.url, mode: 'page', ...more },
    inLibrary,
    routes: ROUTES,
  });
}

test('a waiting delivery keeps its copy when the library lets go of it', async () => {
  const { listed, deliveryIds } = await keep();
  await moveToBin([listed.pageId]);
  await erasePages([listed.pageId]);
  expect(await (await fileWithId(listed.version.id)).text()).toContain('one');
  await removeDeliveries(deliveryIds);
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
