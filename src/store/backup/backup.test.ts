import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { loadArchive } from '../library/archives.ts';
import { backUp } from './backup.ts';
import { database, DATABASE_NAME } from '../database.ts';
import { editMarksAt } from '../library/marks.ts';
import { retag } from '../library/page-edits.ts';
import { deleteVersion } from '../library/delete-version.ts';
import { allPages, allVersions, fileWithId, hitsFor, sampleSave, restoreZip } from '../../testing/sample-saves.ts';

const INDEX = 'stillpage-backup.json';
const TITLE = '../<img src=x> 東京: a/b?';
const url = 'https://www.example.org/a';
const month = (number) => `2026-0${number}-01T00:00:00.000Z`;
const highlight = { quote: { exact: 'heron', prefix: '', suffix: '' }, colour: 'blue', note: 'Grey', added: month(2) };
let zip, files, before;

async function described({ id, ...version }) {
  const { record, details, content } = await loadArchive(id);
  const texts = await Promise.all(content.values().map((body) => body.text()));
  return { version, record, details, texts, html: await (await fileWithId(id)).text() };
}
const everything = async () =>
  Promise.all(
    (await allPages()).map(async ({ id, versionIds, versions, ...head }) => ({
      ...head,
      versions: await Promise.all(versions.map(described)),
    })),
  );
const repacked = (changes) => new Blob([zipSync({ ...files, ...changes })]);
const first = { url, title: TITLE, savedAt: month(1), original: 'as served', pictures: ['photo', 'a cover'] };
const saveFirst = () => sampleSave('heron <img src=$0><img src=$0>', first);

beforeEach(async () => {
  await deleteDB(DATABASE_NAME);
  await retag([(await saveFirst()).pageId], { add: ['birds'] });
  for (const savedAt of [month(2), month(3)])
    await sampleSave('egret', { url, title: 'Later', savedAt, original: 'as served' });
  await editMarksAt(first, { type: 'page-note', note: { text: 'Seen twice', added: month(2) }, from: '' });
  await editMarksAt(first, { type: 'add', highlight });
  await (await database()).put('series', { id: 'tale', title: 'A tale' });
  before = await everything();
  [{ zip }] = await Array.fromAsync(backUp([{ site: 'example.org', delete: ['.ad'] }]));
  files = unzipSync(await zip.bytes());
  await deleteDB(DATABASE_NAME);
});

test('a backup is ordinary HTML files with a page that links to them', () => {
  const contents = new DOMParser().parseFromString(strFromU8(files['index.html']), 'text/html');
  const [link] = contents.links;
  expect([link.textContent, contents.images.length]).toEqual([TITLE, 0]);
  const path = decodeURIComponent(link.getAttribute('href'));
  expect(path).toMatch(/^pages\/example\.org\/1 [^/]+\.html$/);
  expect(strFromU8(files[path])).toBe(before[0].versions[0].html);
});

test('restoring brings back pages, marks, words, series and rules', async () => {
  const { rules, ...counts } = await restoreZip(zip);
  expect(counts).toEqual({ added: 3, known: 0, damaged: [], mended: [] });
  expect(await everything()).toEqual(before);
  expect(await allPages()).toMatchObject([{ notes: [{ text: 'Seen twice' }], highlights: [highlight] }]);
  expect(await hitsFor('egret')).toHaveLength(1);
  expect(await (await database()).getAll('series')).toEqual([{ id: 'tale', title: 'A tale' }]);
  expect(JSON.parse(rules).rules).toMatchObject([{ site: 'example.org', delete: ['.ad'] }]);
});

test('restoring merges with what is there, and a second time adds nothing', async () => {
  await sampleSave('mine');
  await retag([(await saveFirst()).pageId], { add: ['here'] });
  expect(await restoreZip(zip)).toMatchObject({ added: 2, known: 1 });
  expect(await restoreZip(zip)).toMatchObject({ added: 0, known: 3 });
  expect((await allPages()).map(({ tags }) => tags)).toEqual([[], ['here', 'birds']]);
});

test('versions A, B, A that are backed up without B come back as two', async () => {
  const saves = [];
  for (const [index, text] of ['A', 'B', 'A'].entries())
    saves.push(await sampleSave(text, { url, savedAt: month(index + 1) }));
  await deleteVersion(saves[1].version.id);
  const [part] = await Array.fromAsync(backUp([]));
  await deleteDB(DATABASE_NAME);
  await restoreZip(part.zip);
  expect((await allVersions()).map(({ meta }) => meta.savedAt)).toEqual([month(1), month(3)]);
});

test('a library too large for one ZIP comes as parts that each restore alone, in any order', async () => {
  await restoreZip(zip);
  const parts = await Array.fromAsync(backUp([], undefined, { bytes: 1, versions: 10 }));
  await deleteDB(DATABASE_NAME);
  expect(parts).toHaveLength(3);
  for (const part of parts.reverse()) expect(await restoreZip(part.zip)).toMatchObject({ added: 1 });
  expect(await everything()).toEqual(before);
});

test.each([
  ['its text', 'html', 'heron', 'raven'],
  ['a picture', 'html', btoa('photo'), btoa('other')],
  ['its searchable text', 'archive', 'heron', 'raven'],
])(
  'a version with a change to %s is named, as is a broken index entry, and costs only itself',
  async (_, file, from, to) => {
    const index = JSON.parse(strFromU8(files[INDEX]));
    index.pages.push(null);
    const path = index.pages[0].versions[0].files[file];
    const changes = {
      [path]: strToU8(strFromU8(files[path]).replace(from, to)),
      [INDEX]: strToU8(JSON.stringify(index)),
    };
    const { added, damaged } = await restoreZip(repacked(changes));
    expect([added, damaged.sort()]).toEqual([2, ['#4', TITLE]]);
  },
);

function withIndexOfSize(bytes) {
  const small = zipSync({ [INDEX]: files[INDEX] });
  const view = new DataView(small.buffer);
  view.setUint32(view.getUint32(small.length - 6, true) + 24, bytes, true);
  return new Blob([small]);
}

test.each([
  ['a broken index', 'damaged', () => repacked({ [INDEX]: strToU8('{') })],
  ['an index of 700 MB', 'backup-index-too-large', () => withIndexOfSize(700e6)],
  ['a later format', 'newer-backup', () => repacked({ [INDEX]: strToU8('{"version":3}') })],
])('%s is refused as %s', async (_, reason, file) => {
  await expect(restoreZip(file())).rejects.toMatchObject({ reason });
  expect(await allPages()).toEqual([]);
});
