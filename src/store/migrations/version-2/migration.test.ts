import { strFromU8, unzipSync } from 'fflate';
import { deleteDB } from 'idb';
import { expect, test } from 'vitest';
import { loadDatabase } from '../../../../e2e/released/database-dump.ts';
import released from '../../../../e2e/released/version-2.zip?url';
import { allPages, fileWithId, restoreZip } from '../../../testing/sample-saves.ts';
import { claim } from '../../../testing/sample-tasks.ts';
import { backUp } from '../../backup/backup.ts';
import { database, DATABASE_NAME } from '../../database.ts';
import { loadPageAt } from '../../library/pages.ts';
import { isIndexOutdated } from '../../search/outdated-index.ts';
import { setPaused } from '../../tasks/controls.ts';
import { loadTasks } from '../../tasks/tasks.ts';
import { loadWatches } from '../../watches.ts';

// What the second release stored, as e2e/released/record-version-2.ts took it down.
const files = unzipSync(await (await fetch(released)).bytes());
const dump = () => JSON.parse(strFromU8(files['profile.json'])).database;
const OLD = dump().stores;

async function loadVersion2(change = (_stores) => undefined) {
  const old = dump();
  change(old.stores);
  (await loadDatabase(old)).close();
}

const tasksOf = async (kind) => (await loadTasks(kind)).intact;
const jobAt = ({ jobs }, name) => jobs.values.find(({ url }) => url.endsWith(name));
const idsOf = (pages) => pages.flatMap((page) => [page.uid, ...page.versions.map(({ uid }) => uid)]);

test('pages are as they were, and each page and version has an id of its own', async () => {
  await loadVersion2();
  const pages = await allPages();
  expect(pages).toMatchObject(OLD.pages.values);
  expect(new Set(idsOf(pages)).size).toBe(pages.length + pages.flatMap(({ versions }) => versions).length);
  expect([...(await database()).objectStoreNames].filter((name) => /jobs|deliveries|batches|old/.test(name))).toEqual(
    [],
  );
});

test('a page is found by the spellings of its address, and no longer by an address that it had led to', async () => {
  const signIn = 'http://news.test/sign-in';
  await loadVersion2(({ pages }) => pages.values[0].addresses.push(signIn));
  const { id, url } = OLD.pages.values[0];
  expect(await loadPageAt(`${url.replace('http://', 'https://www.')}?fbclid=1`)).toMatchObject({ id });
  expect(await loadPageAt(signIn)).toBeUndefined();
});

test('the search index is left to be renewed', async () => {
  await loadVersion2();
  expect(await isIndexOutdated()).toBe(true);
});

test('a page to which several addresses had led takes no more of their saves', async () => {
  const links = ['http://news.test/report', 'http://news.test/memo'];
  await loadVersion2(
    ({
      pages: {
        values: [page],
      },
    }) => {
      page.addresses.push(...links);
      page.versions = links.map((url) => ({ ...page.versions[0], url }));
    },
  );
  expect(await Promise.all(links.map(loadPageAt))).toEqual([undefined, undefined]);
});

test('every job, delivery, batch and watch goes on as a task', async () => {
  await loadVersion2();
  const saves = (await tasksOf('save')).map(({ url, status, pool, purpose, formats, tags = [] }) =>
    [url.split('/').findLast(Boolean), status, pool, purpose, ...formats, ...tags].join(' '),
  );
  expect(saves).toMatchInlineSnapshot(`
    [
      "Saved saved pages background html",
      "Gone failed pages background html",
      "Unlisted saved pages background html",
      "Unwritten saved pages background html",
      "chapter-1.html saved pages chapter html",
      "chapter-2.html waiting pages chapter html",
      "Waiting waiting pages background html later",
      "Bookmarked waiting bookmarks library",
    ]
  `);
  const deliveries = await tasksOf('deliver');
  expect(deliveries).toMatchObject([
    { title: 'Unlisted', destinationId: 'downloads', status: 'failed', failure: { detail: 'FILE_NO_SPACE' } },
    { title: 'Unwritten', destinationId: 'downloads', status: 'failed' },
    { title: 'Unsent', pool: 'uploads', status: 'waiting', failure: { code: 'server-trouble' } },
    { pool: 'uploads', status: 'waiting' },
  ]);
  for (const { title, archiveId } of deliveries) expect(await (await fileWithId(archiveId)).text()).toContain(title);
  expect(await tasksOf('assemble')).toMatchObject([{ seriesId: OLD.series.values[0].id }]);
  const [watched, fresh] = OLD.watches.values;
  expect(await tasksOf('look')).toMatchObject([
    { watchId: watched.id, dueAt: watched.dueAt, archiveId: watched.versionId },
    { watchId: fresh.id, dueAt: 0 },
  ]);
  expect((await loadWatches()).intact).toEqual(OLD.watches.values.map(({ dueAt: _, ...watch }) => watch));
});

test('the queue is still paused, and jobs that were running when the browser closed go on', async () => {
  await loadVersion2((stores) => {
    Object.assign(jobAt(stores, 'Unlisted'), {
      status: 'running',
      lease: 'old',
      failure: undefined,
      writing: 'Unlisted.html',
    });
    Object.assign(jobAt(stores, 'Waiting'), { status: 'running', lease: 'old', attempts: 1, dueAt: Infinity });
  });
  const now = OLD.deliveries.values[0].addedAt + 1000;
  expect(await claim(now)).toMatchObject([
    { pool: 'downloads', writing: 'Unlisted.html', attempts: 2 },
    { pool: 'uploads' },
  ]);
  await setPaused(false);
  expect((await claim(now)).map(({ url }) => url)).toEqual(
    ['New', 'Waiting'].map((name) => `http://news.test/${name}`),
  );
});

test('a waiting file loses the notes that nobody ticked, and a refused download stays refused', async () => {
  await loadVersion2((stores) => {
    stores.deliveries.values[0].marks = { notes: [{ text: 'Private', added: '2026-01-01T00:00:00Z' }] };
    Object.assign(jobAt(stores, 'Unwritten'), { status: 'cancelled', failure: { code: 'cancelled' } });
  });
  const deliveries = await tasksOf('deliver');
  expect(JSON.stringify(deliveries)).not.toMatch(/Private|Unwritten/);
  expect((await tasksOf('save')).find(({ title }) => title === 'Unwritten')).toMatchObject({ status: 'cancelled' });
});

test('a server that refused the password is still left alone', async () => {
  await loadVersion2(({ deliveries }) =>
    Object.assign(deliveries.values[0], { failure: { code: 'sign-in' }, dueAt: Date.now() + 60_000 }),
  );
  expect(await claim(Date.now())).toEqual([]);
});

test('records that cannot be read are kept and reported, and cost no other', async () => {
  await loadVersion2((stores) => {
    jobAt(stores, 'Gone').url = 7;
    jobAt(stores, 'Saved').tags = 'no list';
    delete stores.deliveries.values[0].cargo;
    stores.pages.values[0].versions = 'no list';
  });
  const [saves, deliveries] = await Promise.all([loadTasks('save'), loadTasks('deliver')]);
  expect([saves.damaged.length, deliveries.damaged.length, deliveries.intact.length]).toEqual([2, 1, 3]);
  expect(await allPages()).toHaveLength(OLD.pages.values.length - 1);
});

test('its backup restores whole, and adds nothing to the profile that it came from', async () => {
  const backup = new Blob([files['backup.zip']]);
  const added = OLD.pages.values.length;
  await deleteDB(DATABASE_NAME);
  expect(await restoreZip(backup)).toMatchObject({ added, damaged: [] });
  await loadVersion2();
  expect(await restoreZip(backup)).toMatchObject({ added: 0, known: added });
});

test('pages and versions have the same ids on a computer that restores their backup', async () => {
  await loadVersion2();
  const before = idsOf(await allPages());
  const [{ zip }] = await Array.fromAsync(backUp([]));
  await deleteDB(DATABASE_NAME);
  await restoreZip(zip);
  expect(idsOf(await allPages()).sort()).toEqual(before.sort());
});
