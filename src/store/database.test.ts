import { deleteDB, openDB } from 'idb';
import { beforeEach, expect, test, vi } from 'vitest';
import { database, DATABASE_NAME, openDatabase, troubleOf } from './database.ts';
import { loadJobs } from './jobs.ts';
import { loadEntry, loadPages } from './pages.ts';
import { MIGRATIONS } from './schema.ts';
import { search } from './search.ts';

beforeEach(() => deleteDB(DATABASE_NAME));

/** Records exactly as version 1 wrote them. Never change these: add a set for each new version. */
async function writeVersion1() {
  const [url, time, sum] = ['https://example.org/', '2026-01-01T00:00:00.000Z', 'a'.repeat(64)];
  const first = await openDatabase(MIGRATIONS.slice(0, 1));
  await first.put('pages', {
    id: 1,
    url,
    addresses: [url],
    mode: 'page',
    meta: { url, title: '', savedAt: time, encoding: 'UTF-8' },
    lastSavedAt: time,
    status: 'saved',
    fileName: 'a.html',
    bytes: 8,
    tags: ['old'],
    checksum: sum,
    fingerprint: sum,
  });
  await first.put('details', { text: 'heron', problems: [] }, 1);
  await first.put('blobs', new Blob(['<p>heron']), sum);
  await first.put('words', { bucket: 61, block: 0, lines: '\nheron \u0111' });
  await first.put('jobs', { id: 1, url, mode: 'page', status: 'pending', attempts: 0, dueAt: 0 });
  first.close();
}

async function expectWhole() {
  expect((await search('hero', await loadPages(), 1)).hits[0].page.tags).toEqual(['old']);
  expect(await (await loadEntry(1)).html.text()).toBe('<p>heron');
  expect(await loadJobs()).toMatchObject([{ status: 'pending' }]);
}

const retag = async (_, transaction) => {
  const pages = transaction.objectStore('pages');
  for (const page of await pages.getAll()) await pages.put({ ...page, tags: [...page.tags, 'migrated'] });
};

test('what version 1 stored opens whole', async () => {
  await writeVersion1();
  await expectWhole();
});

test('only the missing migrations run, in order, and an open connection makes way for them', async () => {
  await writeVersion1();
  await database();
  const upgraded = await openDatabase([...MIGRATIONS, retag, retag]);
  expect(upgraded.version).toBe(MIGRATIONS.length + 2);
  expect((await upgraded.get('pages', 1)).tags).toEqual(['old', 'migrated', 'migrated']);
});

test('a migration that fails changes nothing', async () => {
  vi.spyOn(console, 'error').mockImplementationOnce(() => undefined);
  await writeVersion1();
  const failing = () => Promise.reject(new Error('bug'));
  await expect(openDatabase([...MIGRATIONS, retag, failing])).rejects.toMatchObject({ name: 'AbortError' });
  await expectWhole();
});

test('the database of a later release is refused and left alone', async () => {
  await writeVersion1();
  (await openDB(DATABASE_NAME, 99)).close();
  expect(await loadPages().catch(troubleOf)).toBe('newer-version');
  const later = await openDB(DATABASE_NAME);
  expect([later.version, await later.count('pages')]).toEqual([99, 1]);
  later.close();
});
