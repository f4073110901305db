import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { database, DATABASE_NAME } from './database.ts';
import { addEntries, deletePage, loadEntry, loadPages, setTags, versionsOf } from './pages.ts';
import { sampleEntry } from './sample-entry.ts';
import { search } from './search.ts';

beforeEach(() => deleteDB(DATABASE_NAME));

const url = 'https://example.org/news';
const day = (number) => `2026-03-0${number}T10:00:00.000Z`;
const save = async (text, number, more = {}) =>
  (await addEntries([await sampleEntry(text, { url, savedAt: day(number), ...more })]))[0];
const sizes = async () => {
  const opened = await database();
  return Promise.all(['pages', 'details', 'blobs', 'words'].map((store) => opened.count(store)));
};

test('an unchanged page stores nothing new, and says since when', async () => {
  await save('the same', 1);
  const before = await sizes();
  const again = await save('the same', 2);
  expect(again).toMatchObject({ added: false, page: { meta: { savedAt: day(1) }, lastSavedAt: day(2) } });
  expect(await sizes()).toEqual(before);
});

test('a changed page is a new version, and one that changes back shares its content with the first', async () => {
  await save('first', 1);
  await save('second', 2);
  await save('first', 3);
  const versions = await versionsOf(`${url}#comments`);
  expect(versions.map(({ meta }) => meta.savedAt)).toEqual([day(3), day(2), day(1)]);
  expect(await (await database()).count('blobs')).toBe(2);
  await deletePage(versions[2].id);
  expect(await (await loadEntry(versions[0].id)).html.text()).toContain('first');
});

test('an article and the whole page are not versions of each other', async () => {
  const entry = await sampleEntry('text', { url });
  await addEntries([entry, { ...entry, page: { ...entry.page, mode: 'article' } }]);
  expect(await loadPages()).toHaveLength(2);
});

test('a page is found by every address that led to it', async () => {
  const entry = await sampleEntry('text', { url });
  for (const asked of ['https://short.example/1', 'https://short.example/2'])
    await addEntries([{ ...entry, page: { ...entry.page, url: asked } }]);
  const saved = [url, 'https://short.example/1', 'https://short.example/2'];
  const found = await Promise.all([...saved, `${url}#/route`, `${url}/2`].map(versionsOf));
  expect(found.map(({ length }) => length)).toEqual([1, 1, 1, 0, 0]);
  expect(await loadPages()).toHaveLength(1);
});

test('deleting leaves no trace, and undoing it brings everything back', async () => {
  const { page } = await save('secret words', 1, { original: '<p>as served' });
  await setTags(page.id, ['work']);
  const entry = await deletePage(page.id);
  expect(await sizes()).toEqual([0, 0, 0, 0]);
  await addEntries([entry]);
  const back = await loadEntry(page.id);
  expect([back.page.tags, await back.original.text()]).toEqual([['work'], '<p>as served']);
  expect((await search('secret', await loadPages(), 10)).total).toBe(1);
});

test('a write that fails part-way leaves nothing', async () => {
  const unstorable = { ...(await sampleEntry('bad')), html: () => 'no Blob' };
  await expect(addEntries([await sampleEntry('good'), unstorable])).rejects.toMatchObject({ name: 'DataCloneError' });
  expect(await sizes()).toEqual([0, 0, 0, 0]);
});

test('a damaged record costs only itself', async () => {
  await save('whole', 1);
  await (await database()).put('pages', { url: 12 });
  expect(await loadPages()).toHaveLength(1);
});
