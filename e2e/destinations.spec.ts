import fs from 'node:fs';
import path from 'node:path';
import { seriousFindings } from './support/accessibility.ts';
import { type ArchiveKind, serveArchive } from './support/archive-servers.ts';
import {
  addDestination,
  allDelivered,
  beginAdding,
  DESTINATIONS,
  destinationCard,
  editDestination,
  fill,
  prepareFolderDialog,
} from './support/destinations.ts';
import { type Extension, launchExtension } from './support/extension.ts';
import { filesBelow, SECRET, test } from './support/file-servers.ts';
import { expect } from './support/fixtures.ts';
import { killerOf } from './support/interruptions.ts';
import { actOn, press, titles } from './support/library.ts';
import { LIBRARY, pageAbout, paste, QUEUE, recordsOf, savedFiles, summaryOf } from './support/queue.ts';

const savePage = async (extension: Extension, url: string) => extension.save(await extension.open(url));

for (const program of ['WebDAV', 'Apache', 'S3'] as const) {
  test(`each page reaches a real ${program} server once, although it is stopped and the browser is killed`, async ({
    server,
    extension,
    startFileServer,
  }) => {
    const remote = await startFileServer(program);
    const { kind } = remote;
    const names = ['Tides & 50% + é #1', 'Stopped', 'halfway', 'stored'];
    server.serve(Object.fromEntries(names.map((name, n) => [`http://news.test/${n}`, pageAbout(name)])));
    await remote.put(`news.test/${names[0]}.html`, 'Mine');
    const page = await extension.open(DESTINATIONS);
    const secretField = Object.keys(remote.fields).at(-1);
    const fields = { ...remote.fields, 'File name': '{site}/{title}' };
    await addDestination(page, kind, { ...fields, [secretField]: 'wrong' }, 'refused the sign-in');
    const [misplaced, verdict] =
      kind === 'S3' ? [{ Bucket: 'other' }, 'no bucket'] : [{ Address: 'dav.test/other' }, 'folder is not there'];
    await editDestination(page, kind, { ...fields, ...misplaced }, verdict);
    await editDestination(page, kind, { ...fields, [secretField]: '' }, 'It works.');

    const first = await savePage(extension, 'http://news.test/0');
    await allDelivered(extension);
    const expected = { [`news.test/${names[0]}.html`]: 'Mine', [`news.test/${names[0]} (1).html`]: first.html };
    expect(await remote.files()).toEqual(expected);

    await remote.stop();
    const stopped = await extension.open('http://news.test/1');
    expected['news.test/Stopped.html'] = (await extension.save(stopped)).html;
    const popup = await extension.popup(stopped);
    await popup.shows(`1 file is waiting for ${kind}. The server does not answer.`);
    const { id: tabId } = await extension.tabOf(stopped);
    await expect.poll(() => extension.worker.evaluate((tab) => chrome.action.getBadgeText(tab), { tabId })).toBe('!');
    await popup.close();
    await expect(destinationCard(page, kind)).not.toContainText('It works.');
    await page.bringToFront();
    await page.getByRole('link', { name: 'Library' }).click();
    await expect(page.getByText(`1 file is waiting for ${kind}.`)).toBeVisible();
    await remote.start();
    await allDelivered(extension);
    expect(await remote.files()).toEqual(expected);

    let browser = extension;
    for (const moment of ['halfway', 'stored'] as const) {
      const [kill, reached] = [await killerOf(browser), remote.holdUpload(moment)];
      expected[`news.test/${moment}.html`] = (
        await savePage(browser, `http://news.test/${names.indexOf(moment)}`)
      ).html;
      await reached;
      await kill();
      browser = await launchExtension(server, extension.profile);
      await allDelivered(browser);
      expect(await remote.files()).toEqual(expected);
    }
    await browser.context.close();
  });
}

test('a real folder takes the place of Downloads, asks again after a kill, and is read', async ({
  server,
  extension,
  scratch,
}) => {
  server.serve(Object.fromEntries(['Theirs', 'One', 'Two'].map((n) => [`http://news.test/${n}`, pageAbout(n)])));
  // A file of another computer: this library is off while it is made.
  await extension.setSettings({ recordInLibrary: false });
  const theirs = await savePage(extension, 'http://news.test/Theirs');
  await extension.setSettings({});

  const page = await extension.open(DESTINATIONS);
  await prepareFolderDialog(extension, page, scratch);
  await beginAdding(page, 'Folder');
  await press(page, 'Choose a folder…');
  await fill(page, { Name: 'Shared', 'File name': '{title}' });
  await press(page, 'Save and test');
  await expect(destinationCard(page, 'Shared')).toContainText('It works.');
  await destinationCard(page, 'Downloads').getByLabel('Saves that I ask for').uncheck();
  const one = await extension.open('http://news.test/One');
  expect(await extension.save(one)).toMatchObject({ status: 'saved', fileName: '' });
  await allDelivered(extension);
  expect(filesBelow(scratch)).toEqual({ 'One.html': expect.stringContaining('All about One.') });

  // The browser is killed with a file begun: its name is there, and its bytes are not.
  const kill = await killerOf(extension);
  await extension.worker.evaluate(() => void (ReadableStream.prototype.pipeTo = () => new Promise(() => undefined)));
  await savePage(extension, 'http://news.test/Two');
  await expect.poll(() => fs.readdirSync(scratch)).toContain('Two.html.crswap');
  await kill();
  const restarted = await launchExtension(server, extension.profile);
  const library = await restarted.open(LIBRARY);
  await expect(library.getByText('needs your permission to use the folder')).toBeVisible();
  let popup = await restarted.popup(await restarted.open('http://news.test/One'));
  await popup.shows('1 file is waiting for Shared.');
  await popup.click('Stop being asked…');
  const opened = () => restarted.context.pages().find((tab) => tab.url().endsWith(DESTINATIONS));
  await expect.poll(opened).toBeDefined();
  await expect(destinationCard(opened(), 'Shared')).toContainText(/Allow.*choose “Allow on every visit”/);
  await popup.close();
  await opened().close();
  popup = await restarted.popup(await restarted.open('http://news.test/One'));
  await popup.click('Allow');
  await allDelivered(restarted);
  await popup.close();
  expect(filesBelow(scratch)).toEqual({ 'One.html': expect.any(String), 'Two.html': expect.stringContaining('Two.') });
  expect(savedFiles(restarted)).toEqual([theirs.html]);

  fs.mkdirSync(path.join(scratch, 'laptop'));
  const synced = path.join(scratch, 'laptop/Theirs.html');
  fs.writeFileSync(synced, theirs.html.slice(0, -20));
  fs.writeFileSync(path.join(scratch, 'Not a copy.html'), pageAbout('Not a copy'));
  fs.copyFileSync(path.join(scratch, 'One.html'), path.join(scratch, 'One (conflicted copy).html'));
  await library.bringToFront();
  await library.getByRole('link', { name: 'Destinations' }).click();
  await library.getByLabel('Add to the library what').check();
  await expect(destinationCard(library, 'Shared')).toContainText(
    'Nothing new. 1 file could not be read: laptop/Theirs',
  );
  fs.writeFileSync(synced, theirs.html);
  await press(library, 'Look now');
  await expect(destinationCard(library, 'Shared')).toContainText('1 page was added');
  await library.getByRole('link', { name: 'Library' }).click();
  await expect(titles(library)).toHaveText(['Two', 'One', 'Theirs']);
  expect((await recordsOf(library, 'pages')).map(({ versions }) => versions.length)).toEqual([1, 1, 1]);
  expect(Object.keys(filesBelow(scratch))).toHaveLength(5);
  await restarted.context.close();
});

test('a second tick that comes before the first is stored keeps both', async ({ extension }) => {
  const page = await extension.open(DESTINATIONS);
  const ticks = destinationCard(page, 'Downloads').getByRole('checkbox');
  await expect(ticks).toHaveCount(3);
  await ticks.evaluateAll(async ([first, second]: HTMLElement[]) => {
    first.click();
    await Promise.resolve();
    second.click();
  });
  await expect.poll(() => recordsOf(page, 'destinations')).toMatchObject([{ takesSaves: false, takesAutomatic: true }]);
});

test('archive servers get each version once, from the queue and from the library', async ({ server, extension }) => {
  const url = 'http://news.test/caf%C3%A9';
  server.serve({ [url]: pageAbout('News', 'The first story.'), 'http://news.test/old': pageAbout('Old') });
  const old = await savePage(extension, 'http://news.test/old');
  const kinds: ArchiveKind[] = ['linkding', 'Karakeep', 'Readeck'];
  const states = kinds.map((kind) => serveArchive(server, kind, SECRET));
  const page = await extension.open(DESTINATIONS);
  for (const [index, kind] of kinds.entries()) {
    const [state, host] = [states[index], `${kind.toLowerCase()}.test`];
    await addDestination(page, kind, { Address: 'news.test', 'API token': 'wrong' }, 'not this kind of server');
    await editDestination(page, kind, { Address: `${host}/bookmarks?q=`, 'API token': 'wrong' }, 'refused the sign-in');
    state.mayWrite = false;
    await editDestination(page, kind, { 'API token': `Bearer ${SECRET}` }, 'Permission to add');
    Object.assign(state, { mayWrite: true, losesAnswer: true, release: '0.21.6' });
    await press(destinationCard(page, kind), 'Test');
    await expect(destinationCard(page, kind)).toContainText(kind === 'Readeck' ? 'too old' : 'It works.');
    state.release = '1.0.0';
  }

  const queue = await extension.open(QUEUE);
  await paste(queue, [url]);
  await expect(summaryOf(queue)).toHaveText('1 of 1 saved');
  for (const kind of kinds) await expect(destinationCard(page, kind)).toContainText('busy or has a fault');
  expect(await seriousFindings(page)).toEqual([]);
  await allDelivered(extension);
  server.serve({ [url]: pageAbout('News', 'Another story altogether.') });
  await savePage(extension, url);
  await allDelivered(extension);
  const versions = [expect.stringContaining('The first story.'), expect.stringContaining('Another story')];
  for (const { uploads } of states) expect(uploads).toMatchObject(versions.map((html) => ({ url, html })));

  expect(states[kinds.indexOf('Karakeep')].shown.get(url)).toContain('Another story');

  await page.bringToFront();
  await page.getByRole('link', { name: 'Library' }).click();
  for (const kind of [...kinds, ...kinds]) {
    await actOn(page, 'Old', 'Send to…');
    await page.getByRole('radio', { name: new RegExp(`^${kind}`) }).check();
    await press(page, 'Send');
    await expect(page.getByText(`1 page is on its way to ${kind}.`)).toBeVisible();
    await allDelivered(extension);
  }
  for (const { uploads } of states) expect(uploads.slice(2)).toMatchObject([{ html: old.html }]);
});
