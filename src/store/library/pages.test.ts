import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { loadArchive } from './archives.ts';
import { database, DATABASE_NAME } from '../database.ts';
import { rebuildIndex } from '../search/index-upkeep.ts';
import { keepSave } from './keep-save.ts';
import { retag } from './page-edits.ts';
import { deleteVersion, putBackVersion } from './delete-version.ts';
import { loadPages, savesOf } from './pages.ts';
import { listedVersions } from '../../model/library/versions.ts';
import {
  allPages,
  allVersions,
  fileWithId,
  hitsFor,
  samplePacked,
  sampleSave,
  storeSizes,
} from '../../testing/sample-saves.ts';

beforeEach(() => deleteDB(DATABASE_NAME));

const url = 'https://example.org/news';
const day = (number) => `2026-03-0${number}T10:00:00.000Z`;
const save = (body, number, more = {}) => sampleSave(body, { url, savedAt: day(number), ...more });
const remove = ({ version }) => deleteVersion(version.id);
const listedDays = async () =>
  listedVersions({ versions: await savesOf(url) })
    .map(({ meta }) => meta.savedAt)
    .reverse();
const found = async (query) => (await hitsFor(query)).length;

test('an unchanged page is kept under its version, and takes no new content', async () => {
  await save('the same <img src=$0>', 1, { pictures: ['photo'] });
  const { version } = await save('the same <img src=$0>', 2, { pictures: ['photo'] });
  expect(await savesOf(url)).toMatchObject([{ meta: { savedAt: day(1) } }, { repeatOf: day(1) }]);
  expect(await storeSizes()).toMatchObject({ content: 2 });
  expect(await (await fileWithId(version.id)).text()).toContain(`saved date: ${day(2)}`);
});

const STORY = '<h1>Herons</h1><p>The grey heron waits by the river, all day and most of the night.<img src=$0>';

test.each([
  ['under a label', (advert) => `${STORY}<aside><h4>Anzeige</h4>${advert}<img src=$1></aside>`],
  ['in a box that is named for it', (advert) => `${STORY}<div class="top-ad">${advert}<img src=$1></div>`],
  [
    'in a frame of that name',
    (advert) => `${STORY}<iframe title=Advertisement srcdoc="${advert}<img src=$1>"></iframe>`,
  ],
])('another advert %s is no new version, and can still be opened', async (_, pageWith) => {
  await save(pageWith('Buy shoes'), 1, { pictures: ['heron', 'shoes'] });
  const { version } = await save(pageWith('Buy hats'), 2, { pictures: ['heron', 'hats'] });
  expect(await listedDays()).toEqual([day(1)]);
  expect(await (await fileWithId(version.id)).text()).toContain(btoa('hats'));
});

const LOST = { subject: 'stylesheet', reason: 'timeout', weight: 'lost' };

test.each([
  ['one word', [STORY], [STORY.replace('grey', 'white')]],
  ['a picture', [STORY, { pictures: ['heron'] }], [STORY, { pictures: ['egret'] }]],
  ['a corrected field', [`${STORY}<input value=Ann>`], [`${STORY}<input value=Anne>`]],
  ['a notice outside `main`', [`<p>Open</p><main>${STORY}`], [`<p>Closed</p><main>${STORY}`]],
  ['its title', [STORY], [STORY, { title: 'Corrected' }]],
  ['a part that was missing', [STORY, { problems: [LOST] }], [STORY]],
  ['a word in a wrapper named for adverts', [`<div class=has-ads>${STORY}`], [`<div class=has-ads>${STORY} New`]],
  ['the frame that is all of it', ['<iframe srcdoc="One">'], ['<iframe srcdoc="Two">']],
])('a page that differs by %s is a new version', async (_, [first, about], [second, aboutSecond]) => {
  await save(first, 1, about);
  await save(second, 2, aboutSecond);
  expect(await listedDays()).toEqual([day(2), day(1)]);
});

test('a copy with smaller pictures and one with the originals are one version', async () => {
  const [served, body] = ['large', 'small'].map((bytes) => new Blob([bytes], { type: 'image/png' }));
  for (const [index, picture] of [{ body, served }, { body: served }, { body, served }].entries())
    await save(STORY, index + 1, { pictures: [picture] });
  expect(await listedDays()).toEqual([day(1)]);
});

test('a watch that finds a change makes a version, though a look that took it for noise has the same', async () => {
  const { version } = await save('£40', 1);
  await save('£45', 2, { origin: { automatic: 'watch', unchangedFrom: version.id } });
  await save('£45', 3, { origin: { automatic: 'watch', changedFrom: version.id } });
  expect(await listedDays()).toEqual([day(3), day(1)]);
});

test('an article and the whole page are one page, but not versions of each other', async () => {
  await save('text', 1);
  await save('text', 2, { origin: { mode: 'article' } });
  expect([(await allPages()).length, (await allVersions()).length]).toEqual([1, 2]);
});

test('a tag belongs to the page, and its title follows the newest version', async () => {
  await retag([(await save('first', 1)).pageId], { add: ['work'] });
  await save('second', 2, { title: 'Renamed' });
  expect(await allPages()).toMatchObject([{ tags: ['work'], title: 'Renamed', added: day(1), versions: [{}, {}] }]);
});

test('an asset is stored once, and goes with the last version that uses it', async () => {
  const saves = [];
  for (const text of ['one', 'two']) saves.push(await sampleSave(`${text}<img src=$0>`, { pictures: ['photo'] }));
  expect(await storeSizes()).toMatchObject({ content: 3 });
  await remove(saves[0]);
  expect(await (await fileWithId(saves[1].version.id)).text()).toContain(btoa('photo'));
  await remove(saves[1]);
  expect(await storeSizes()).toEqual({ pages: 2 });
});

test('deleting a version leaves only its page, and undoing it brings everything back', async () => {
  const saved = await save('secret words', 1, { original: '<p>as served' });
  await retag([saved.pageId], { add: ['work'] });
  const [page] = await allPages();
  const deleted = await remove(saved);
  expect(await storeSizes()).toEqual({ pages: 1 });
  expect([await putBackVersion(deleted), await putBackVersion(deleted)]).toEqual([true, false]);
  expect(await allPages()).toMatchObject([page]);
  const { record, content } = await loadArchive(saved.version.id);
  expect([await content.get(record.original.checksum).text(), await found('secret')]).toEqual(['<p>as served', 1]);
});

test('versions A, B, A stay three when two are deleted and brought back in any order', async () => {
  const [, second, third] = [await save('A', 1), await save('B', 2), await save('A', 3)];
  const deleted = [await remove(second), await remove(third)];
  for (const one of deleted.reverse()) await putBackVersion(one);
  expect(await listedDays()).toEqual([day(3), day(2), day(1)]);
});

test('a write that fails part-way leaves nothing', async () => {
  const packed = await samplePacked('text');
  packed.details.problems = [() => 'cannot be stored'];
  const keeping = keepSave(packed, { listing: { url, mode: 'page' } });
  await expect(keeping).rejects.toMatchObject({ code: 'write-failed' });
  expect(await storeSizes()).toEqual({});
});

test('a damaged record is reported, and costs only itself', async () => {
  const { version } = await save('whole', 1);
  const opened = await database();
  await opened.put('pages', { url: 12 });
  expect(await loadPages()).toMatchObject({ intact: [{ url }], damaged: [{ url: 12 }] });
  await opened.clear('content');
  await expect(loadArchive(version.id)).rejects.toMatchObject({ code: 'damaged' });
});

test('the search index is rebuilt from the versions', async () => {
  await save('heron', 1, { title: 'Birds' });
  await (await database()).clear('words');
  expect(await found('heron')).toBe(0);
  await rebuildIndex();
  expect([await found('heron'), await found('birds')]).toEqual([1, 1]);
});
