// Highlights and notes go into a file only when the user sees that they will.
import fs from 'node:fs';
import type { Page } from 'playwright';
import { seriousFindings } from './support/accessibility.ts';
import { serveArchive } from './support/archive-servers.ts';
import { ROOT, test } from './support/command-line.ts';
import { readZip } from './support/containers.ts';
import { addDestination, allDelivered, destinationCard, DESTINATIONS } from './support/destinations.ts';
import { type Extension, launchExtension, restartAllowedInPrivate } from './support/extension.ts';
import { expect } from './support/fixtures.ts';
import { breakNextDownload } from './support/interruptions.ts';
import { actOn, cardOf, importInto, openShelf, press } from './support/library.ts';
import { downloaded, openHighlighter, saveFromPopup, setTick } from './support/marks.ts';
import { LIBRARY, pageAbout, paste, QUEUE, recordsOf, savedFiles, WHOLE_PAGE } from './support/queue.ts';
import type { Server } from './support/server.ts';

const STORY = 'http://gazette.test/bridge';
const NOTE = 'Ask the clerk';
const TICK = 'With 2 highlights and notes';
const UNASKED = 'Include highlights and notes without asking';

test.beforeEach(({ server }) => server.serve({ [STORY]: pageAbout('Bridge') }));

/** Saves the story, and gives it a note and a highlight in the reader. */
async function markedStory(extension: Extension) {
  const page = await extension.open(STORY);
  await extension.save(page);
  const library = await extension.open(LIBRARY);
  await library.getByRole('link', { name: 'Bridge' }).click();
  await press(library, 'Notes');
  await library.getByLabel('Note on this page').fill(NOTE);
  await library.frameLocator('iframe').getByText('All about').click({ clickCount: 3 });
  await press(library.getByRole('toolbar', { name: 'Highlight the selection' }), 'Blue');
  await expect.poll(() => recordsOf(library, 'pages')).toMatchObject([{ notes: [{ text: NOTE }], highlights: [{}] }]);
  await library.goto(extension.origin + LIBRARY);
  return { page, library };
}

/** Whether a copy of the story has its marks. It has both or neither. */
function isMarked(html: string) {
  expect(html).toContain('All about Bridge.');
  expect(html.includes('<mark')).toBe(html.includes(NOTE));
  return html.includes(NOTE);
}

const read = (file: string) => fs.readFileSync(file, 'utf8');
const givesMarks = async (extension: Extension, action: () => Promise<unknown>) =>
  isMarked(read(await downloaded(extension, action)));

async function addLinkding(server: Server, extension: Extension) {
  const linkding = serveArchive(server, 'linkding', 'token');
  const settings = await extension.open(DESTINATIONS);
  await addDestination(settings, 'linkding', { Address: 'linkding.test', 'API token': 'token' });
  async function tick(name: string, label: string) {
    const before = await recordsOf(settings, 'destinations');
    await destinationCard(settings, name).getByLabel(label).check();
    await expect.poll(() => recordsOf(settings, 'destinations')).not.toEqual(before);
  }
  /** For each upload since the last call, whether it has the marks. */
  async function uploads() {
    await allDelivered(extension);
    return linkding.uploads.splice(0).map(({ html }) => isMarked(html));
  }
  return { linkding, settings, tick, uploads };
}

/** The panel's root is closed, so its last button is reached by key: backwards from the end of the page. */
async function saveFromPanel(page: Page) {
  await page.evaluate(() => {
    const end = document.documentElement.appendChild(document.createElement('button'));
    end.focus();
    end.addEventListener('blur', () => end.remove());
  });
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Enter');
}

test('a shortcut, a menu and the queue give no notes, except to a destination that is ticked for them', async ({
  server,
  extension,
}) => {
  const { page } = await markedStory(extension);
  const { tick, uploads } = await addLinkding(server, extension);
  const queue = await extension.open(QUEUE);
  const ways = [() => extension.save(page), () => extension.menu(page, 'save-page'), () => paste(queue, [STORY])];
  async function expectMarks(inDownloads: boolean, atServer: boolean) {
    for (const way of ways) {
      expect([await givesMarks(extension, way), ...(await uploads())]).toEqual([inDownloads, atServer]);
      await extension.outcome(page);
    }
  }
  await expectMarks(false, false);
  await tick('linkding', UNASKED);
  await expectMarks(false, true);
  await tick('Downloads', UNASKED);
  await expectMarks(true, true);
});

test('the tick in the popup decides for every file of the save, and for Download again', async ({
  server,
  extension,
}) => {
  const { page } = await markedStory(extension);
  const { tick, uploads } = await addLinkding(server, extension);

  let popup = await extension.popup(page);
  await popup.shows(TICK);
  expect(await givesMarks(extension, () => popup.click('Download again'))).toBe(false);
  await setTick(popup, true);
  expect(await givesMarks(extension, () => popup.click('Download again'))).toBe(true);
  await popup.close();

  await extension.forgetOutcome(page);
  popup = await extension.popup(page);
  await popup.shows(TICK);
  expect([await givesMarks(extension, () => popup.click('Save page')), ...(await uploads())]).toEqual([true, true]);
  await popup.shows('Show in folder');
  await setTick(popup, false);
  expect(await givesMarks(extension, () => popup.click('Download again'))).toBe(false);
  await popup.close();

  await tick('linkding', UNASKED);
  await tick('Downloads', UNASKED);
  const { html } = await saveFromPopup(extension, page, false);
  expect([isMarked(html), ...(await uploads())]).toEqual([false, false]);
});

test('Retry in the popup obeys the tick as it is then', async ({ extension }) => {
  const { page } = await markedStory(extension);
  const { id: tabId } = await extension.tabOf(page);
  const failed = { url: STORY, status: 'failed', code: 'interrupted' };
  const request = { tabId, mode: 'page', format: 'html', withMarks: true };
  await extension.worker.evaluate((state) => chrome.storage.session.set(state), {
    [`save-${tabId}`]: { ...failed, request },
  });
  const popup = await extension.popup(page);
  await popup.shows(TICK);
  await setTick(popup, false);
  expect(await givesMarks(extension, () => popup.click('Retry'))).toBe(false);
});

test('a download that the queue tries again carries what its save did', async ({ extension }) => {
  const { page } = await markedStory(extension);
  const queue = await extension.open(QUEUE);
  for (const withMarks of [true, false]) {
    await breakNextDownload(extension, 'FILE_NO_SPACE');
    expect(await saveFromPopup(extension, page, withMarks)).toMatchObject({ status: 'failed' });
    expect(await givesMarks(extension, () => press(queue, 'Try now'))).toBe(withMarks);
  }
});

test('a page in the bin gives no notes, even to a ticked destination or a file that was waiting', async ({
  server,
  extension,
}) => {
  const { page, library } = await markedStory(extension);
  const { linkding, settings, tick, uploads } = await addLinkding(server, extension);
  await tick('linkding', UNASKED);
  await tick('Downloads', UNASKED);
  async function bin() {
    await actOn(library, 'Bridge', 'Delete');
    await expect.poll(async () => (await recordsOf(library, 'pages'))[0].deletedAt).toBeDefined();
  }

  await bin();
  const popup = await extension.popup(page);
  await popup.shows('Save page');
  expect([await givesMarks(extension, () => popup.click('Save page')), ...(await uploads())]).toEqual([false, false]);
  await popup.shows('Show in folder');
  expect(await popup.text()).not.toContain(TICK);
  await popup.close();
  await bin();
  expect([isMarked((await extension.save(page)).html), ...(await uploads())]).toEqual([false, false]);

  linkding.mayWrite = false;
  expect(isMarked((await extension.save(page)).html)).toBe(true);
  await expect(destinationCard(settings, 'linkding')).toContainText('waiting');
  await bin();
  await openShelf(library, 'Bin');
  await press(library, 'Empty the bin');
  await press(library, 'Delete for ever');
  await expect.poll(() => recordsOf(library, 'pages')).toEqual([]);
  linkding.mayWrite = true;
  await extension.worker.evaluate(() => dispatchEvent(new Event('online')));
  expect(await uploads()).toEqual([false]);
});

test('an automatic save carries notes only to a destination that is ticked for them', async ({ server, extension }) => {
  const { page } = await markedStory(extension);
  const { settings, tick, uploads } = await addLinkding(server, extension);
  await tick('linkding', 'Automatic saves');
  await tick('Downloads', 'Automatic saves');
  await tick('linkding', UNASKED);
  await page.close();
  server.serve({ [STORY]: pageAbout('Bridge', 'All about Bridge.<p>Work starts in May.') });
  const jobs = [{ ...WHOLE_PAGE, url: STORY, trigger: 'bookmark' }];
  const bookmark = () =>
    settings.evaluate((payload) => chrome.runtime.sendMessage({ channel: 'queue', method: 'add', payload }), jobs);
  expect([await givesMarks(extension, bookmark), ...(await uploads())]).toEqual([false, true]);
});

test('the library asks before Download, a ZIP, Send to and the bookmarks file', async ({ server, extension }) => {
  const { library } = await markedStory(extension);
  server.serve({ 'http://gazette.test/ferry': pageAbout('Ferry') });
  await extension.save(await extension.open('http://gazette.test/ferry'));
  const { uploads } = await addLinkding(server, extension);
  await library.bringToFront();
  const dialog = library.getByRole('dialog');
  async function answer(withMarks: boolean, button = 'Download', label = TICK) {
    await dialog.getByLabel(label).setChecked(withMarks);
    await press(dialog, button);
  }

  expect(read(await downloaded(extension, () => actOn(library, 'Ferry', 'Download')))).toContain('All about Ferry.');
  for (const withMarks of [true, false]) {
    await actOn(library, 'Bridge', 'Download');
    await expect(dialog.getByLabel(TICK)).toBeChecked();
    expect(await givesMarks(extension, () => answer(withMarks))).toBe(withMarks);

    await actOn(library, 'Bridge', 'Send to…');
    await expect(dialog.getByLabel(TICK)).not.toBeChecked();
    expect(await seriousFindings(library)).toEqual([]);
    await answer(withMarks, 'Send');
    await expect(dialog).toBeHidden();
    expect(await uploads()).toEqual([withMarks]);

    await press(library, 'Export bookmarks');
    const bookmarks = await downloaded(extension, () => answer(withMarks, 'Download', 'With 1 highlight or note'));
    expect([read(bookmarks).includes(STORY), read(bookmarks).includes(NOTE)]).toEqual([true, withMarks]);
  }

  for (const title of ['Bridge', 'Ferry']) await cardOf(library, title).getByRole('checkbox').check();
  for (const withMarks of [true, false]) {
    await library.getByRole('button', { name: /^Download.*ZIP/ }).click();
    const files = Object.values(readZip(await downloaded(extension, () => answer(withMarks))));
    expect(isMarked(files.map(String).join())).toBe(withMarks);
  }
});

test('saving from the highlight panel includes what it shows, also of a page in the bin', async ({ extension }) => {
  const { page, library } = await markedStory(extension);
  await actOn(library, 'Bridge', 'Delete');
  await expect(cardOf(library, 'Bridge')).toBeHidden();
  await openHighlighter(extension, page);
  expect(await givesMarks(extension, () => saveFromPanel(page))).toBe(true);
});

test('with the library off, the marks in a tab follow the same rule', async ({ server, extension }) => {
  await extension.setSettings({ recordInLibrary: false });
  const { uploads } = await addLinkding(server, extension);
  const page = await extension.open(STORY);
  await openHighlighter(extension, page);
  await page.keyboard.type('All about Bridge.');
  await page.keyboard.press('Enter');
  await page.keyboard.type(NOTE);
  expect([await givesMarks(extension, () => saveFromPanel(page)), ...(await uploads())]).toEqual([true, true]);
  await extension.outcome(page);
  expect([isMarked((await extension.save(page)).html), ...(await uploads())]).toEqual([false, false]);

  const popup = await extension.popup(page);
  await popup.shows('With 1 highlight or note');
  await setTick(popup, true);
  expect(await givesMarks(extension, () => popup.click('Download again'))).toBe(true);
  await setTick(popup, false);
  expect(await givesMarks(extension, () => popup.click('Download again'))).toBe(false);
});

test('a private window gets none of the library’s notes, even when they are asked for', async ({
  server,
  extension,
}) => {
  await markedStory(extension);
  const allowed = await restartAllowedInPrivate(server, extension);
  try {
    const own = await allowed.open(QUEUE);
    const { id: tabId } = await own.evaluate(
      async (url) => (await chrome.windows.create({ incognito: true, url })).tabs[0],
      STORY,
    );
    await expect
      .poll(() => own.evaluate((id) => chrome.tabs.get(id), tabId))
      .toMatchObject({ status: 'complete', title: 'Bridge' });
    const call = (channel: string, method: string, payload: unknown) =>
      own.evaluate((message) => chrome.runtime.sendMessage(message), { channel, method, payload });
    expect(await call('marking', 'count', tabId)).toEqual({ value: 0 });
    const order = { tabId, mode: 'page', format: 'html', withMarks: true };
    await downloaded(allowed, () => call('save', 'start', order));
    expect(savedFiles(allowed).map(isMarked)).toEqual([false, false]);
  } finally {
    await allowed.context.close();
  }
});

test('the command line writes notes only with --with-notes', async ({ extension, shell }) => {
  await markedStory(extension);
  await extension.context.close();
  for (const command of ['export', `save ${STORY}`]) {
    for (const flag of ['', ' --with-notes']) {
      const { stdout } = await shell.stillpage(`${command} --profile ${extension.profile} -o out/${flag}`);
      expect(isMarked(shell.read(stdout.trim()))).toBe(flag !== '');
    }
  }
  expect(await shell.stillpage(`save ${STORY} --with-notes`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('needs --profile'),
  });
});

test('the notes box and the exported highlights are in the language of the interface', async ({ server, shell }) => {
  // A test browser may have no language but American English, so Arabic takes its place.
  const build = `${shell.home}/build`;
  fs.cpSync(`${ROOT}/dist/chrome`, build, { recursive: true });
  fs.renameSync(`${build}/_locales/ar`, `${build}/_locales/en_US`);
  const messages = JSON.parse(read(`${build}/_locales/en_US/messages.json`));
  const word = (key: string): string => messages[key.toLowerCase()].message;
  const extension = await launchExtension(server, `${shell.home}/profile`, build, {
    ...process.env,
    LANGUAGE: 'en_US',
  });
  try {
    const library = await extension.open(LIBRARY);
    await importInto(library, readZip(`${ROOT}/e2e/released/files-2.zip`));
    await expect(library.getByRole('alert')).toBeVisible();
    async function choose(key: string) {
      await cardOf(library, 'Bridge').getByRole('button', { name: 'Bridge' }).click();
      await cardOf(library, 'Bridge')
        .getByRole('button', { name: word(key), exact: true })
        .press('Enter');
    }
    expect(read(await downloaded(extension, () => choose('marksExport')))).toContain(word('copyHighlighted'));
    await choose('libraryDownload');
    const file = await downloaded(extension, () => press(library.getByRole('dialog'), word('libraryDownload')));
    const { page } = await extension.openCopy(file);
    await expect(page.locator('stillpage-notes summary')).toHaveText(word('copyMarks'));
    await expect(page.getByText(word('copyGone'))).toHaveCSS('direction', 'rtl');
    await expect(page.locator('stillpage-notes details')).toHaveCSS('direction', 'rtl');
  } finally {
    await extension.context.close();
  }
});
