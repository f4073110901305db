import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { allPages, hitsFor, restoreZip, sampleSave } from '../../testing/sample-saves.ts';
import { backUp } from '../backup/backup.ts';
import { DATABASE_NAME } from '../database.ts';
import { erasePages, moveToBin } from './bin.ts';
import { mergePages, splitOffVersion } from './merge-pages.ts';
import { editPages, retag, setTitle } from './page-edits.ts';
import { savesOf } from './pages.ts';
import { canUndo, undoEdit } from './undo-edit.ts';

const [OLD, NEW] = ['https://old.test/birds', 'https://new.test/herons'];
const day = (number) => `2026-03-0${number}T10:00:00.000Z`;
const save = (url, number) => sampleSave(`text ${number}`, { url, savedAt: day(number), title: `Day ${number}` });
const outline = async () => (await allPages()).map(({ url, versions }) => [url, versions.length]);

let old;
let moved;

beforeEach(async () => {
  await deleteDB(DATABASE_NAME);
  [old, moved] = [await save(OLD, 1), await save(NEW, 2)];
  await setTitle(old.pageId, 'Waders');
  await retag([old.pageId], { add: ['birds'] });
  await editPages([old.pageId], () => ({ notes: [{ text: 'Mine', added: day(1) }] }));
});

test('a merged page has all that both had, and takes the saves of both addresses', async () => {
  await mergePages([moved.pageId, old.pageId]);
  await save(OLD, 3);
  const bookmarks = [{ url: OLD, title: 'Waders', added: day(1) }];
  expect(await allPages()).toMatchObject([
    {
      url: NEW,
      title: 'Day 2',
      added: day(1),
      bookmarks,
      tags: ['birds'],
      notes: [{ text: 'Mine' }],
      versions: { length: 3 },
    },
  ]);
  expect(await hitsFor('waders')).toHaveLength(1);
  expect((await savesOf(NEW)).map(({ id }) => id)).toEqual([moved.version.id]);
});

test('a version that is split off takes its own address along, but not one that the rest share', async () => {
  await mergePages([moved.pageId, old.pageId]);
  const later = await save(NEW, 3);
  for (const { version } of [old, later]) await splitOffVersion(version.id);
  await save(OLD, 4);
  await save(NEW, 5);
  expect(await outline()).toEqual([
    [NEW, 2],
    [OLD, 2],
    [NEW, 1],
  ]);
});

test('a restore neither undoes a merge or a split nor adds their versions again', async () => {
  const later = await save(NEW, 3);
  const [{ zip }] = await Array.fromAsync(backUp([]));
  await mergePages([moved.pageId, old.pageId]);
  await splitOffVersion(later.version.id);
  expect(await restoreZip(zip)).toMatchObject({ added: 0 });
  expect(await outline()).toEqual([
    [NEW, 2],
    [NEW, 1],
  ]);
});

test('a backup keeps apart two pages of one address', async () => {
  await splitOffVersion((await save(NEW, 3)).version.id);
  const [{ zip }] = await Array.fromAsync(backUp([]));
  await deleteDB(DATABASE_NAME);
  await restoreZip(zip);
  expect(await outline()).toHaveLength(3);
});

test('a page in the bin is not restored into a page with another spelling of its address', async () => {
  await editPages([old.pageId], () => ({ url: `${NEW}?fbclid=1`, addresses: [`${NEW}?fbclid=1`], deletedAt: day(3) }));
  const [{ zip }] = await Array.fromAsync(backUp([]));
  await deleteDB(DATABASE_NAME);
  await restoreZip(zip);
  expect(await allPages()).toMatchObject([{ deletedAt: day(3) }, { notes: [], versions: [{}] }]);
});

test('a merge, a split and a change of tags are undone in turn, to the last field', async () => {
  const before = await allPages();
  const merge = await mergePages([moved.pageId, old.pageId]);
  const split = await splitOffVersion(old.version.id);
  const tags = await retag(
    split.after.map(({ id }) => id),
    { add: ['new'], remove: ['birds'] },
  );
  expect(await canUndo(merge)).toBe(false);
  for (const edit of [tags, split, merge]) expect(await undoEdit(edit)).toBe(true);
  expect(await allPages()).toEqual(before);
});

test('undoing keeps a later change to another field, and is refused where it would cost one or lack a page', async () => {
  const tags = await retag([old.pageId, moved.pageId], { add: ['new'] });
  await save(OLD, 3);
  await undoEdit(tags);
  expect(await allPages()).toMatchObject([{ tags: ['birds'], versions: { length: 2 } }, { tags: [] }]);

  const bin = await moveToBin([old.pageId, moved.pageId]);
  await erasePages([moved.pageId]);
  expect([await canUndo(bin), await undoEdit(bin)]).toEqual([false, false]);
});
