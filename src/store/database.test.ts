import { deleteDB, openDB } from 'idb';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { DATABASE_NAME, openDatabase } from './database.ts';
import { MIGRATIONS } from './migrations/migrations.ts';
import { allPages, sampleSave } from '../testing/sample-saves.ts';

beforeEach(async () => {
  await deleteDB(DATABASE_NAME);
  await sampleSave('heron');
});

// The next test file may run on the same origin, and could not open a later version.
afterAll(() => deleteDB(DATABASE_NAME));

const retag = async (_, transaction) => {
  const pages = transaction.objectStore('pages');
  for (const page of await pages.getAll()) await pages.put({ ...page, tags: [...page.tags, 'migrated'] });
};

test('only the missing migrations run, in order, and an open connection makes way for them', async () => {
  const upgraded = await openDatabase([...MIGRATIONS, retag, retag]);
  expect(upgraded.version).toBe(MIGRATIONS.length + 2);
  expect((await upgraded.get('pages', 1)).tags).toEqual(['migrated', 'migrated']);
});

test('a migration that fails changes nothing', async () => {
  vi.spyOn(console, 'error').mockImplementationOnce(() => undefined);
  const failing = () => Promise.reject(new Error('bug'));
  await expect(openDatabase([...MIGRATIONS, retag, failing])).rejects.toThrow('bug');
  expect(await allPages()).toMatchObject([{ tags: [] }]);
});

test('the database of a later release is refused and left alone', async () => {
  (await openDB(DATABASE_NAME, 99)).close();
  await expect(allPages()).rejects.toMatchObject({ code: 'newer-version' });
  const later = await openDB(DATABASE_NAME);
  expect([later.version, await later.count('pages')]).toEqual([99, 1]);
  later.close();
});
