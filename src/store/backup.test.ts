import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { backUp } from './backup.ts';
import { database, DATABASE_NAME } from './database.ts';
import { addEntries, loadEntry, loadPages } from './pages.ts';
import { restore } from './restore.ts';
import { sampleEntry } from './sample-entry.ts';
import { search } from './search.ts';

const INDEX = 'stillpage-backup.json';
const TITLE = '../<img src=x> 東京: a/b?';
const url = 'https://www.example.org/a';
let zip, files, before;

const everything = async () =>
  Promise.all(
    (await loadPages()).map(async ({ id }) => {
      const { html, original, ...rest } = await loadEntry(id);
      return { ...rest, html: await html.text(), original: await original?.text() };
    }),
  );
const repacked = (changes) => new Blob([zipSync({ ...files, ...changes })]);

beforeEach(async () => {
  await deleteDB(DATABASE_NAME);
  await addEntries([
    await sampleEntry('heron', { url, title: TITLE, tags: ['birds'], original: 'as served' }),
    await sampleEntry('egret', { url, title: 'Later', savedAt: '2026-04-01T00:00:00.000Z', original: 'as served' }),
  ]);
  await (await database()).put('series', { id: 'tale', title: 'A tale' });
  before = await everything();
  [zip] = await Array.fromAsync(backUp([{ site: 'example.org', delete: ['.ad'] }]));
  files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
  await deleteDB(DATABASE_NAME);
});

test('a backup is ordinary HTML files with a page that links to them', () => {
  const contents = new DOMParser().parseFromString(strFromU8(files['index.html']), 'text/html');
  const [link] = contents.links;
  expect([link.textContent, contents.images.length]).toEqual([TITLE, 0]);
  const path = decodeURIComponent(link.getAttribute('href'));
  expect(path).toMatch(/^pages\/example\.org\/1 [^/]+\.html$/);
  expect(strFromU8(files[path])).toBe(before[0].html);
});

test('restoring brings back pages, words, series and rules', async () => {
  const { rules, ...counts } = await restore(zip);
  expect(counts).toEqual({ added: 2, known: 0, damaged: [] });
  expect(await everything()).toEqual(before);
  expect((await search('egret', await loadPages(), 5)).total).toBe(1);
  expect(await (await database()).getAll('series')).toEqual([{ id: 'tale', title: 'A tale' }]);
  expect(JSON.parse(rules).rules).toEqual([{ site: 'example.org', delete: ['.ad'] }]);
});

test('restoring merges with what is there, and a second time adds nothing', async () => {
  await addEntries([await sampleEntry('mine'), await sampleEntry('heron', { url, tags: ['here'] })]);
  expect(await restore(zip)).toMatchObject({ added: 1, known: 1 });
  expect(await restore(zip)).toMatchObject({ added: 0, known: 2 });
  expect((await loadPages()).map(({ tags }) => tags)).toEqual([[], ['here', 'birds'], []]);
});

test('a library too large for one ZIP comes as parts that each restore alone', async () => {
  await restore(zip);
  const parts = await Array.fromAsync(backUp([], undefined, { bytes: 1, pages: 10 }));
  await deleteDB(DATABASE_NAME);
  expect(parts).toHaveLength(2);
  for (const part of parts) expect(await restore(part)).toMatchObject({ added: 1 });
  expect(await everything()).toEqual(before);
});

test('a backup that was unpacked and packed again in a folder restores', async () => {
  expect(await restore(new Blob([zipSync({ 'My backup': files }, { level: 0 })]))).toMatchObject({ added: 2 });
});

test('a changed file or a broken index entry is named, and costs only its page', async () => {
  const index = JSON.parse(strFromU8(files[INDEX]));
  index.pages.push(null);
  const changes = { [index.pages[0].files.html]: strToU8('<p>edited'), [INDEX]: strToU8(JSON.stringify(index)) };
  const { added, damaged } = await restore(repacked(changes));
  expect([added, damaged.sort()]).toEqual([1, ['#3', TITLE]]);
});

test.each([
  ['an empty file', 'not-a-zip', () => new Blob()],
  ['a download that was cut short', 'not-a-zip', () => zip.slice(0, zip.size - 30)],
  ['another ZIP', 'not-a-backup', () => new Blob([zipSync({ 'a.txt': strToU8('a') })])],
  ['a broken index', 'not-a-backup', () => repacked({ [INDEX]: strToU8('{') })],
  ['a later format', 'newer-version', () => repacked({ [INDEX]: strToU8('{"version":2}') })],
])('%s is refused as %s', async (_, fault, file) => {
  await expect(restore(file())).rejects.toMatchObject({ fault });
  expect(await loadPages()).toEqual([]);
});
