import { strFromU8, unzipSync, zipSync } from 'fflate';
import { deleteDB } from 'idb';
import { afterEach, expect, test, vi } from 'vitest';
import { loadDatabase } from '../../../../e2e/released/database-dump.ts';
import released from '../../../../e2e/released/version-1.zip?url';
import { sha256 } from '../../../model/archive/checksum.ts';
import { loadArchive } from '../../library/archives.ts';
import { backUp } from '../../backup/backup.ts';
import { database, DATABASE_NAME } from '../../database.ts';
import { clearEndedSaves } from '../../tasks/controls.ts';
import { loadTasks } from '../../tasks/tasks.ts';
import { deleteVersion } from '../../library/delete-version.ts';
import { loadPages, savesOf } from '../../library/pages.ts';
import {
  allPages,
  allVersions,
  fileWithId,
  hitsFor,
  sampleSave,
  storeSizes,
  restoreZip,
} from '../../../testing/sample-saves.ts';
import { loadAllSeries } from '../../series/series.ts';
import { splitOldCopies } from './split-old-copies.ts';

// What the first release stored, as e2e/released/record.ts took it down.
const files = unzipSync(await (await fetch(released)).bytes());
const dump = () => JSON.parse(strFromU8(files['profile.json'])).database;
const COPIES = dump().stores.pages.values;
const BACKUP = new Blob([files['backup.zip']]);

afterEach(() => vi.restoreAllMocks());

async function loadVersion1(change = (_stores) => undefined) {
  const old = dump();
  change(old.stores);
  (await loadDatabase(old)).close();
}

/** Takes apart the given copies, or all. Gives how many are left. */
async function split(ids?: number[]) {
  const opened = await database();
  const left = async () => (await opened.getAll('unmigrated')).flat();
  if (ids) {
    const others = (await left()).filter((id) => !ids.includes(id));
    await opened.clear('unmigrated');
    for (const batch of [ids, others]) await opened.add('unmigrated', batch);
  }
  await splitOldCopies();
  return (await left()).length;
}

async function expectWhole() {
  const pages = await allPages();
  for (const { meta, mode, checksum, lastSavedAt, tags, addresses, original } of COPIES) {
    const page = pages.find(({ url }) => url === meta.url);
    const version = page.versions.find((candidate) => candidate.meta.savedAt === meta.savedAt);
    expect(version).toMatchObject({ meta, mode, lastSavedAt });
    expect(page).toMatchObject({ tags: expect.arrayContaining(tags), addresses: expect.arrayContaining(addresses) });
    expect(await sha256(await fileWithId(version.id))).toBe(checksum);
    if (original)
      expect(await sha256((await loadArchive(version.id)).content.get(original.checksum))).toBe(original.checksum);
  }
  expect([pages.length, (await allVersions()).length]).toEqual([12, COPIES.length]);
  const hits = await hitsFor('"flood is coming"');
  expect(hits.map(({ version }) => version.meta.title)).toEqual(['News']);
  expect((await loadAllSeries()).map(({ kind }) => kind)).toEqual(['articles', 'cbz']);
}

const fillDisk = (store) => {
  vi.spyOn(console, 'error').mockImplementation(() => undefined);
  for (const method of ['put', 'add']) {
    const real = IDBObjectStore.prototype[method];
    vi.spyOn(IDBObjectStore.prototype, method).mockImplementation(function (...values) {
      if (this.name === store) throw new DOMException('', 'QuotaExceededError');
      return real.apply(this, values);
    });
  }
};

test('each copy comes back byte for byte before, while and after the files are taken apart', async () => {
  await loadVersion1();
  await expectWhole();
  expect(await split([1, 6, 14])).toBe(COPIES.length - 3);
  await expectWhole();
  expect(await split()).toBe(0);
  await expectWhole();

  const kept = await (await database()).getAllKeys('content');
  expect(COPIES.filter(({ checksum }) => kept.includes(checksum))).toEqual([]);
  const [calm, flood] = await Promise.all([6, 7].map(loadArchive));
  expect([calm.record.assets.length, flood.record.assets]).toEqual([1, calm.record.assets]);
  expect(calm.details.text.split('\n')).toEqual(['News', 'The river is calm.', 'Seen from the bridge.']);
});

test('jobs keep their failures, their copies and their places in the library', async () => {
  // The second chapter of the comic was saved with the library off.
  await loadVersion1(({ pages, details }) => {
    for (const { keys, values } of [pages, details]) for (const list of [keys, values]) list.splice(11, 1);
  });
  await split();
  const { intact: jobs, damaged } = await loadTasks('save');
  expect(damaged).toEqual([]);
  expect(jobs.slice(3)).toMatchObject([
    { status: 'saved', versionId: 15 },
    { status: 'saved', versionId: 14 },
    { status: 'failed', failure: { code: 'not-found', httpStatus: 404 } },
    { status: 'waiting' },
  ]);
  for (const [place, { copy }] of dump().stores.jobs.values.slice(0, 3).entries())
    expect(await sha256(await fileWithId(jobs[place].archiveId))).toBe(copy.checksum);
  await clearEndedSaves();
  expect(await Promise.all(jobs.slice(0, 2).map(({ archiveId }) => fileWithId(archiveId)))).toEqual([
    expect.any(Blob),
    undefined,
  ]);
});

test('a new save joins its old page, under an id of its own', async () => {
  await loadVersion1();
  const { version } = await sampleSave('Dry', { url: 'http://news.test/', savedAt: '2099-01-01T00:00:00.000Z' });
  expect(version.id).toBeGreaterThan(COPIES.length);
  expect(await savesOf('http://news.test/')).toHaveLength(4);
});

test('deleting every version, split or not, leaves only the pages', async () => {
  await loadVersion1();
  await split([1, 6, 15]);
  await clearEndedSaves();
  for (const { versions } of await allPages()) for (const { id } of versions) await deleteVersion(id);
  await split();
  expect(Object.keys(await storeSizes())).toEqual(['flags', 'pages', 'series', 'tasks']);
});

test.each(['pages', 'jobs', 'tasks', 'archives'])(
  'a disk that is full when %s are written changes nothing',
  async (store) => {
    await loadVersion1();
    fillDisk(store);
    await expect(loadPages()).rejects.toMatchObject({ code: 'disk-full' });
    vi.restoreAllMocks();
    await expectWhole();
  },
);

test('a disk that fills while the files are taken apart leaves the library in use', async () => {
  await loadVersion1();
  await database();
  fillDisk('content');
  await expect(splitOldCopies()).rejects.toMatchObject({ code: 'disk-full' });
  await expectWhole();
  vi.restoreAllMocks();
  expect(await split()).toBe(0);
  await expectWhole();
});

test('a damaged record and a lost file are reported, and the backup holds what is left of them', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => undefined);
  await loadVersion1(({ pages, blobs }) => {
    pages.values[0].tags = 'no list';
    const lost = blobs.keys.indexOf(COPIES[1].checksum);
    for (const list of [blobs.keys, blobs.values]) list.splice(lost, 1);
  });
  expect(await split()).toBe(0);
  expect((await loadPages()).damaged).toHaveLength(1);
  const [{ zip, ...report }] = await Array.fromAsync(backUp([]));
  expect(report).toEqual({ lost: [COPIES[1].meta.title], unreadable: 1 });
  const written = unzipSync(await zip.bytes());
  expect(await sha256(written['unreadable/1.html'])).toBe(COPIES[0].checksum);
  expect(strFromU8(written['unreadable/records.json'])).toContain('no list');
});

test('its backup restores whole, and adds nothing to the profile that it came from', async () => {
  await deleteDB(DATABASE_NAME);
  expect(await restoreZip(BACKUP)).toMatchObject({ added: COPIES.length, damaged: [], mended: [] });
  await expectWhole();
  await loadVersion1();
  expect(await restoreZip(BACKUP)).toMatchObject({ added: 0, known: COPIES.length });
});

test('a backup made before the files are taken apart restores whole, and they are taken apart', async () => {
  await loadVersion1();
  const [{ zip }] = await Array.fromAsync(backUp([]));
  await deleteDB(DATABASE_NAME);
  await restoreZip(zip);
  await expectWhole();
  const news = (await savesOf('http://news.test/')).at(-1);
  expect((await loadArchive(news.id)).record.assets).toHaveLength(1);
});

test('a damaged text in its backup is named, and made again from the copy', async () => {
  await deleteDB(DATABASE_NAME);
  const zip = zipSync(unzipSync(files['backup.zip']), { level: 0 });
  const text = strFromU8(zip, true);
  zip.fill(63, text.indexOf('flood', text.indexOf('text/7.txt')), text.indexOf('coming', text.indexOf('text/7.txt')));
  expect(await restoreZip(new Blob([zip]))).toMatchObject({ added: COPIES.length, mended: ['News'] });
  await expectWhole();
});
