import fs from 'node:fs';
import path from 'node:path';
import { seriousFindings } from './support/accessibility.ts';
import { restartAllowedInPrivate } from './support/extension.ts';
import { expect, test } from './support/fixtures.ts';
import { erase, importInto, libraryOf, press, titles } from './support/library.ts';
import { png } from './support/pictures.ts';
import { answer, LIBRARY, pageAbout, recordsOf, rowOf, savedFiles } from './support/queue.ts';
import { releasedFiles } from './support/released.ts';
import { COMIC, serveComic } from './support/sample-sites.ts';
import { setRules, storedRules } from './support/site-rules.ts';

test('a save is recorded: once while the page is unchanged, as a new version when it changes', async ({
  server,
  extension,
}) => {
  server.serve({ 'http://news.test/': pageAbout('News', '<img src=a.png>'), 'http://news.test/a.png': png(40, 40) });
  const library = await extension.open(LIBRARY);
  const page = await extension.open('http://news.test/');
  await extension.save(page);
  await expect(titles(library)).toHaveText(['News']);
  await extension.save(page);
  await expect.poll(async () => (await recordsOf(library, 'pages'))[0].versions).toHaveLength(2);
  await expect(rowOf(library, 'News')).not.toContainText('versions');
  expect(await recordsOf(library, 'content')).toHaveLength(2);

  await page.reload();
  const popup = await extension.popup(page);
  await popup.shows(/Details\s+Unchanged since/);
  await popup.evaluate(
    () =>
      (Date.now = (
        (now) => () =>
          now + 3.5 * 86_400_000
      )(Date.now())),
  );
  await library.evaluate(() => new BroadcastChannel('stillpage-store').postMessage({ store: 'pages', ids: [] }));
  await popup.shows(/Details\s+3 days ago · Unchanged since/);
  await popup.evaluate(() => chrome.storage.session.clear());
  await popup.shows(/Saved 3 days ago/);
  expect(
    await popup.evaluate(() => document.querySelector<HTMLAnchorElement>('[role=status] a[href*=library]').hash),
  ).toBe('#library/2');
  await popup.close();

  await extension.setSettings({ recordInLibrary: false });
  await page.evaluate(() => document.body.append('Not to be recorded.'));
  await extension.save(page);
  await extension.setSettings({});
  await page.evaluate(() => document.body.lastChild.replaceWith('An update.'));
  await extension.save(page);
  await expect(library.getByRole('listitem')).toContainText(['2 versions']);
});

test('an unchanged article is one version, whatever formats it is saved in', async ({ server, extension }) => {
  server.serve({ 'http://news.test/': pageAbout('News', 'The tide went out and came back. '.repeat(20)) });
  const library = await extension.open(LIBRARY);
  const page = await extension.open('http://news.test/');
  const { id: tabId } = await extension.tabOf(page);
  for (const [earlier, format] of ['html', 'md', 'html'].entries()) {
    const order = { channel: 'save', method: 'start', payload: { tabId, mode: 'article', format } };
    await library.evaluate((message) => chrome.runtime.sendMessage(message), order);
    await expect.poll(async () => (await recordsOf(library, 'pages'))[0]?.versions.length).toBe(earlier + 1);
    await extension.outcome(page);
  }
  const [{ versions }] = await recordsOf(library, 'pages');
  expect(versions.filter(({ repeatOf }) => !repeatOf)).toHaveLength(1);
});

test('a backup brings back pages and rules, and merges with what is there', async ({ server, extension }) => {
  server.serve({ 'http://birds.test/heron': pageAbout('Heron'), 'http://birds.test/egret': pageAbout('Egret') });
  const rules = [{ site: 'birds.test', delete: ['.ad'] }];
  await setRules(extension, rules);
  const library = await libraryOf(extension, ['http://birds.test/heron', 'http://birds.test/egret']);
  await press(library, 'Back up');
  await expect(library.getByRole('alert')).toHaveText('The backup is in your downloads.');
  const name = fs.readdirSync(extension.downloads).find((file) => /^Stillpage backup [\d-]+\.zip$/.test(file));
  const zip = fs.readFileSync(path.join(extension.downloads, name));

  await setRules(extension, []);
  await erase(library, 'Heron');
  await expect(titles(library)).toHaveText(['Egret']);
  await importInto(library, { 'cut.zip': zip.subarray(0, 500), [name]: zip });
  await expect(library.getByRole('alert')).toContainText(
    'Added 1 page. 1 was here already. 1 was refused. Merged 1 site rule.',
  );
  await expect(library.getByRole('group', { name: 'Refused' })).toHaveText(
    'cut.zipThis file is damaged, or was cut short.',
  );
  await library.getByRole('searchbox').fill('heron');
  await expect(titles(library)).toHaveText(['Heron']);
  expect(await storedRules(extension)).toEqual(rules);
});

test('saved files are imported with their address and date, and cleaned', async ({ server, extension }) => {
  server.serve({ 'http://birds.test/own': pageAbout('Own') });
  const library = await libraryOf(extension, ['http://birds.test/own']);
  const picture = `data:image/png;base64,${png(30, 30).toString('base64')}`;
  const active =
    '<script>fetch("http://birds.test/ran")</script><img src=http://birds.test/remote.png onerror=alert(1)>';
  const note =
    '<!--\n Page saved with SingleFile \n url: https://birds.test/heron \n saved date: Tue Mar 05 2024 14:07:09 GMT+0100 (Central European Standard Time)\n-->';
  const files = {
    'own.html': savedFiles(extension)[0],
    'heron.html': `<!DOCTYPE html> <html>${note}<meta charset=utf-8><title>Heron</title><img id=bird src="${picture}">${active}`,
    'notepad.htm': Buffer.from(`\ufeff\r\n${pageAbout('Café')}\r\n`, 'utf16le'),
    'empty.html': '',
  };
  await importInto(library, files);
  await expect(library.getByRole('alert')).toHaveText('Added 2 pages. 1 was here already. 1 was refused.');
  await expect(titles(library)).toHaveText(['Café', 'Own', 'Heron']);
  expect((await recordsOf(library, 'pages'))[1].versions[0].meta).toMatchObject({
    url: 'https://birds.test/heron',
    savedAt: '2024-03-05T13:07:09.000Z',
  });

  await library.getByRole('link', { name: 'Heron' }).click();
  const copy = library.frameLocator('iframe');
  await expect(copy.locator('#bird')).toHaveJSProperty('naturalWidth', 30);
  await expect(copy.locator('script, [onerror]')).toHaveCount(0);
  expect(server.requests.filter(({ url }) => /birds\.test\/(ran|remote)/.test(url))).toEqual([]);
  await press(library, 'Details');
  expect(await seriousFindings(library)).toEqual([]);
});

test('a record that cannot be read is counted in the list and in a backup', async ({ server, extension }) => {
  server.serve({ 'http://birds.test/heron': pageAbout('Heron'), 'http://birds.test/egret': pageAbout('Egret') });
  const library = await libraryOf(extension, ['http://birds.test/heron', 'http://birds.test/egret']);
  const [page] = await recordsOf(library, 'pages');
  await library.evaluate(
    (damaged) =>
      new Promise((resolve) => {
        const request = indexedDB.open('stillpage');
        request.onsuccess = () => {
          const transaction = request.result.transaction('pages', 'readwrite');
          transaction.objectStore('pages').put(damaged);
          transaction.oncomplete = resolve;
        };
      }),
    { ...page, tags: null },
  );
  await library.reload();
  await expect(titles(library)).toHaveCount(1);
  await expect(library.getByText('1 record of the library cannot be read.')).toBeVisible();
  await press(library, 'Back up');
  await expect(library.getByRole('alert')).toContainText('1 record cannot be read.');
});

test('a series that is restored on another machine writes all of its files at its next update', async ({
  server,
  extension,
}) => {
  serveComic(server, 3);
  const library = await extension.open(LIBRARY);
  await importInto(library, { 'backup.zip': releasedFiles()['backup.zip'] });
  await expect(library.getByRole('alert')).toContainText('Added 12 pages. Added 15 saves.');
  await erase(library, 'Chapter 1: Day 1');
  const popup = await extension.popup(await extension.open(COMIC));
  await popup.click('Save links…');
  await popup.click('Save 1 page');
  const folder = path.join(extension.downloads, 'Salt Road (comics.test)');
  await expect
    .poll(() => fs.existsSync(folder) && fs.readdirSync(folder).sort())
    .toEqual([1, 2, 3].map((n) => `00${n} Chapter ${n} - Day ${n}.cbz`));
});

test('what is saved from a private window leaves no record, and gets no cookie of the ordinary profile', async ({
  server,
  extension,
}) => {
  server.serve({
    'http://private.test/': pageAbout('Private', '<img src=http://cdn.test/a.png>'),
    'http://private.test/link': pageAbout('Link'),
    'http://cdn.test/a.png': (request, response) =>
      // Refusing the worker makes it try again with cookies, where it may.
      (request.headers.origin || server.requestsFor('http://cdn.test/a.png').length > 1
        ? answer(403)
        : answer(200, { 'content-type': 'image/png' }, png(9, 9)))(request, response),
  });
  const allowed = await restartAllowedInPrivate(server, extension);
  try {
    await allowed.context.addCookies([{ name: 'id', value: '1', url: 'http://cdn.test/' }]);
    const tab = await allowed.worker.evaluate(
      async () => (await chrome.windows.create({ incognito: true, url: 'http://private.test/' })).tabs[0],
    );
    const loaded = () => allowed.worker.evaluate((id) => chrome.tabs.get(id), tab.id);
    await expect.poll(loaded).toMatchObject({ status: 'complete', title: 'Private' });
    for (const [index, menuItemId] of ['save-page', 'save-link', 'save-all-tabs'].entries()) {
      const click = [{ menuItemId, linkUrl: 'http://private.test/link' }, await loaded()];
      await allowed.worker.evaluate((both) => (chrome.contextMenus.onClicked as any).dispatch(...both), click);
      await expect.poll(() => savedFiles(allowed)).toHaveLength(index + 1);
    }
    const library = await allowed.open(LIBRARY);
    await expect(library.getByText(/^Pages that you save/)).toBeVisible();
    for (const store of ['pages', 'tasks', 'content']) expect(await recordsOf(library, store)).toEqual([]);
    const cookies = server.requestsFor('http://cdn.test/a.png').map(({ headers }) => headers.cookie);
    expect([cookies.length > 2, cookies.filter(Boolean)]).toEqual([true, []]);
  } finally {
    await allowed.context.close();
  }
});
