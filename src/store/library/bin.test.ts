import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { erasePages, eraseExpiredPages, moveToBin, takeFromBin } from './bin.ts';
import { DATABASE_NAME } from '../database.ts';
import { editMarksAt, marksAt } from './marks.ts';
import { retag, setTitle } from './page-edits.ts';
import { savesOf } from './pages.ts';
import { storePreview } from './previews.ts';
import { allPages, hitsFor, sampleSave, storeSizes } from '../../testing/sample-saves.ts';

beforeEach(() => deleteDB(DATABASE_NAME));

const url = 'https://example.org/news';
const day = (number) => new Date(Date.UTC(2026, 2, number));
const save = (text, number, more = {}) => sampleSave(text, { url, savedAt: day(number).toISOString(), ...more });

test('a page stays in the bin for 30 days, and then leaves no trace', async () => {
  await save('heron <img src=$0>', 1, { pictures: ['photo'] });
  const { pageId, version } = await save('egret', 2);
  await storePreview(version.id, { summary: 'egret' });
  await moveToBin([pageId], day(3));
  expect(await savesOf(url)).toEqual([]);
  await eraseExpiredPages(day(33).getTime() - 1);
  expect(await allPages()).toHaveLength(1);
  await eraseExpiredPages(day(33).getTime());
  await storePreview(version.id, { summary: 'drawn too late' });
  expect(await storeSizes()).toEqual({});
});

test('a page that was put back, or saved again, is whole and is not erased', async () => {
  const ids = [];
  for (const text of ['heron', 'egret', 'stork']) ids.push((await save(text, 1, { url: `${url}/${text}` })).pageId);
  await retag(ids, { add: ['birds'] });
  await moveToBin(ids);
  await takeFromBin([ids[0]]);
  await save('white egret', 2, { url: `${url}/egret` });
  await erasePages(ids);
  expect(await allPages()).toMatchObject([{ versions: [{}] }, { versions: [{}, {}] }]);
  expect([await hitsFor('tag:birds heron'), await hitsFor('stork')]).toMatchObject([[{}], []]);
});

test('an edited title outlasts a new version, until it is emptied', async () => {
  const { pageId } = await save('first', 1, { title: 'Saved' });
  await setTitle(pageId, ' Mine ');
  await save('second', 2, { title: 'Saved later' });
  expect(await allPages()).toMatchObject([{ title: 'Mine' }]);
  await setTitle(pageId, '');
  expect(await allPages()).toMatchObject([{ title: 'Saved later' }]);
});

test('the live page shows the note of a page in the bin, which typing would otherwise overwrite unseen', async () => {
  const { pageId } = await save('heron', 1);
  const note = { text: 'Seen twice', added: day(2).toISOString() };
  await editMarksAt({ url, title: 'News' }, { type: 'page-note', note, from: '' });
  await moveToBin([pageId]);
  expect((await marksAt(url)).notes).toEqual([note]);
});
