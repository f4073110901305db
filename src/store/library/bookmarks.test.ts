import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { redirectOf } from '../../model/library/page-facts.ts';
import { backUp } from '../backup/backup.ts';
import { addBookmarks, queueBookmarks } from './bookmarks.ts';
import { DATABASE_NAME } from '../database.ts';
import { cancelSaves } from '../tasks/controls.ts';
import { addSaves, loadTasks } from '../tasks/tasks.ts';
import { claim } from '../../testing/sample-tasks.ts';
import { allPages, sampleSave, restoreZip } from '../../testing/sample-saves.ts';

const added = '2015-08-22T01:21:39.000Z';
const bookmark = (url, more = {}) => ({ url, title: 'Mine', tags: ['RSS'], notes: [], passages: [], added, ...more });
const redirected = (from, url) => sampleSave('heron', { url, title: 'Theirs', origin: { url: from } });
const outline = async () =>
  (await allPages()).map(({ url, title, tags, added, versions }) => [url, title, tags, added, versions.length]);

beforeEach(() => deleteDB(DATABASE_NAME));

test('an address that is listed twice is one page, with the earlier date and both sets of tags and notes', async () => {
  const list = [
    bookmark('http://www.a.test/?utm_source=mail', { added: undefined, notes: ['one'] }),
    bookmark('https://a.test/', { title: 'Other', tags: ['rss', 'birds'], notes: ['two'] }),
  ];
  expect((await addBookmarks(list)).map(({ isAdded }) => isAdded)).toEqual([true, false]);
  const before = await allPages();
  expect(before).toMatchObject([
    { title: 'Mine', tags: ['RSS', 'birds'], added, notes: [{ text: 'one' }, { text: 'two' }], versions: [] },
  ]);
  expect(before[0].bookmarks.map(({ url, title }) => [url, title])).toEqual(list.map(({ url, title }) => [url, title]));
  await addBookmarks(list);
  expect(await allPages()).toEqual(before);
});

test.each([
  ['a parking page', ['https://a.test/', 'https://b.test/', 'https://c.test/'], 'https://parking.test/'],
  ['the front page', ['https://a.test/1/index.html', 'https://a.test/2/index.html'], 'https://a.test/index.html'],
])('bookmarks that all lead to %s keep their addresses, titles and dates', async (_, urls, target) => {
  await addBookmarks(urls.map((url) => bookmark(url)));
  for (const url of [...urls, ...urls]) await redirected(url, target);
  expect(await outline()).toEqual(urls.map((url) => [url, 'Mine', ['RSS'], added, 1]));
  expect((await allPages()).map(redirectOf)).toEqual(urls.map(() => target));
  await sampleSave('egret', { url: target });
  expect(await allPages()).toHaveLength(urls.length + 1);
});

test('bookmarks that differ by a fragment are pages of their own', async () => {
  const urls = ['edit#gid=0', 'edit#gid=77', '#inbox', '#sent', ''].map((rest) => `https://a.test/${rest}`);
  await addBookmarks(urls.map((url) => bookmark(url)));
  expect((await allPages()).map(({ url }) => url)).toEqual(urls);
});

test('bookmarks are queued once, behind whatever the user adds later', async () => {
  const pages = Array.from({ length: 6 }, (_, place) => ({ url: `https://site${place}.test/`, title: '' }));
  expect([await queueBookmarks(pages), await queueBookmarks(pages)]).toEqual([6, 0]);
  await addSaves([{ url: 'https://urgent.test/', purpose: 'background', mode: 'page', formats: [] }]);
  expect((await claim()).map(({ url }) => new URL(url).hostname)).toEqual([
    'urgent.test',
    'site0.test',
    'site1.test',
    'site2.test',
  ]);
  await cancelSaves();
  expect((await loadTasks('save')).intact.map(({ status }) => status)).toEqual(Array(7).fill('cancelled'));
});

test('a backup holds the pages that have no version', async () => {
  await addBookmarks([bookmark('https://a.test/', { notes: ['one'], passages: [{ quote: 'heron', note: 'grey' }] })]);
  const before = await allPages();
  const [{ zip }] = await Array.fromAsync(backUp([]));
  await deleteDB(DATABASE_NAME);
  await restoreZip(zip);
  await restoreZip(zip);
  expect(await allPages()).toEqual(before);
});
