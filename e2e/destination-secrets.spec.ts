import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { seriousFindings } from './support/accessibility.ts';
import { serveArchive } from './support/archive-servers.ts';
import {
  addDestination,
  allDelivered,
  beginAdding,
  DESTINATIONS,
  destinationCard,
  fill,
} from './support/destinations.ts';
import { restartAllowedInPrivate } from './support/extension.ts';
import { SECRET, test } from './support/file-servers.ts';
import { expect } from './support/fixtures.ts';
import { press } from './support/library.ts';
import { answer, pageAbout, recordsOf, savedFiles } from './support/queue.ts';
import { SERIAL, serveSerial } from './support/sample-sites.ts';
import { setRules } from './support/site-rules.ts';

const SPELLINGS = [SECRET, encodeURIComponent(SECRET), btoa(SECRET), btoa(`ann:${SECRET}`)];

/** A file's bytes as text, and those of each file in it. */
function textsIn(bytes: Uint8Array): string[] {
  const text = Buffer.from(bytes).toString('latin1');
  return [text, ...(text.startsWith('PK') ? Object.values(unzipSync(bytes)).flatMap(textsIn) : [])];
}

function textsBelow(folder: string) {
  const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => path.join(folder, name));
  return files.filter((file) => fs.statSync(file).isFile()).flatMap((file) => textsIn(fs.readFileSync(file)));
}

test('a planted secret is in no export, backup, log or copy, and follows no redirect', async ({
  server,
  extension,
  shell,
}) => {
  server.serve({ 'http://news.test/': pageAbout('News') });
  const linkding = serveArchive(server, 'linkding', SECRET);
  server.serveHost('moved.test', answer(307, { location: 'https://elsewhere.test/' }));
  server.serveHost('echo.test', ({ headers }, response) =>
    response.writeHead(500, SECRET).end(`<Code>${SECRET}</Code> ${JSON.stringify(headers)}`),
  );
  await extension.context.addCookies([{ name: 'session', value: 'ann', url: 'http://linkding.test/' }]);
  const logs: string[] = [];
  extension.context.on('console', (message) => logs.push(message.text()));
  extension.worker.on('console', (message) => logs.push(message.text()));
  await extension.worker.evaluate(() => console.error('The log is heard.'));
  await setRules(extension, [{ site: 'news.test', delete: ['.ad'] }]);

  const page = await extension.open(DESTINATIONS);
  await beginAdding(page, 'linkding');
  await fill(page, { Address: 'http://linkding.test', 'API token': SECRET });
  await press(page, 'Save and test');
  await expect(page.getByLabel('Send them unencrypted')).toBeFocused();
  expect(await seriousFindings(page)).toEqual([]);
  expect(server.requests.filter(({ url }) => url.includes('linkding.test'))).toEqual([]);
  await page.keyboard.press('Space');
  await press(page, 'Save and test');
  await expect(destinationCard(page, 'linkding')).toContainText('It works.');
  await addDestination(
    page,
    'WebDAV',
    { Address: 'moved.test', 'User name': 'ann', Password: SECRET },
    'never follows',
  );
  const keys = { 'Access key ID': 'ann', 'Secret access key': SECRET };
  await addDestination(page, 'S3', { Address: 'echo.test', Bucket: 'pages', ...keys }, 'has a fault');
  await addDestination(page, 'Karakeep', { Address: 'echo.test', 'API token': SECRET }, 'has a fault');

  await extension.save(await extension.open('http://news.test/'));
  await page.bringToFront();
  await expect(page.getByText(/^1 file is waiting/)).toHaveCount(3);
  await expect.poll(() => linkding.uploads).toHaveLength(1);
  await press(destinationCard(page, 'WebDAV'), 'Edit');
  await expect(page.getByLabel('Password')).toHaveValue('');
  const screen = await page.content();
  await page.getByRole('link', { name: 'Site rules' }).click();
  await press(page, 'Export all');
  await page.getByRole('link', { name: 'Library' }).click();
  await press(page, 'Back up');
  await expect
    .poll(() => fs.readdirSync(extension.downloads).filter((name) => /\.(html|zip|json)$/.test(name)))
    .toHaveLength(3);
  const stored = await page.evaluate(() => Promise.all([chrome.storage.local.get(), chrome.storage.session.get()]));
  const stores = await Promise.all(['destinations', 'tasks', 'pages'].map((name) => recordsOf(page, name)));
  expect(JSON.stringify(await recordsOf(page, 'access'))).toContain(SECRET);
  await extension.context.close();

  const profile = `--profile ${extension.profile} --json`;
  const saved = await shell.stillpage(`save http://news.test/ --format epub -o out/ ${profile}`);
  expect(saved.status).toBe(0);
  expect(saved.stderr).toContain('2 files are waiting for https://moved.test/. The address leads on');
  const exported = await shell.stillpage(`export --format md -o out/ ${profile}`);
  expect(shell.files('out')).toHaveLength(2);

  const everything = [
    ...textsBelow(extension.downloads),
    ...textsBelow(shell.folder),
    ...linkding.uploads.map(({ html }) => html),
    ...logs,
    screen,
    JSON.stringify([stored, stores, saved.stdout, saved.stderr, exported.stdout, exported.stderr]),
    ...server.requests.map(({ url }) => url),
  ];
  expect(logs).toContain('The log is heard.');
  expect(everything.filter((text) => SPELLINGS.some((spelling) => text.includes(spelling)))).toEqual([]);
  expect(textsBelow(extension.downloads).filter((text) => text.includes('linkding.test'))).toEqual([]);
  const toDestinations = server.requests.filter(({ headers }) => headers.authorization);
  expect(toDestinations.filter(({ headers }) => headers.cookie)).toEqual([]);
  const signedIn = toDestinations.map(({ url }) => new URL(url).host);
  expect(new Set(signedIn)).toEqual(new Set(['linkding.test', 'moved.test', 'echo.test']));
  expect(server.requests.filter(({ url }) => url.includes('elsewhere.test'))).toEqual([]);
});

test('a series reaches a server from the popup and the command line, and a private window’s save does not', async ({
  server,
  extension,
  shell,
  startFileServer,
}) => {
  const remote = await startFileServer('WebDAV');
  const linkding = serveArchive(server, 'linkding', SECRET);
  serveSerial(server, 2);
  const page = await extension.open(DESTINATIONS);
  await addDestination(page, 'WebDAV', remote.fields);
  await addDestination(page, 'linkding', { Address: 'linkding.test', 'API token': SECRET });
  await destinationCard(page, 'Downloads').getByLabel('Saves that I ask for').uncheck();
  const popup = await extension.popup(await extension.open(SERIAL));
  await popup.click('Save links…');
  await popup.click('Save 2 pages');
  await popup.shows('Saved in');
  await allDelivered(extension);
  const folder = 'The Lighthouse (serial.test)';
  const first = await remote.files();
  expect(Object.keys(first).map((name) => path.dirname(name))).toEqual([folder, folder, folder]);
  expect([linkding.uploads.length, fs.readdirSync(extension.downloads)]).toEqual([2, []]);

  const allowed = await restartAllowedInPrivate(server, extension);
  const { id } = await allowed.worker.evaluate(
    async (url) => (await chrome.windows.create({ incognito: true, url })).tabs[0],
    SERIAL,
  );
  const tab = () => allowed.worker.evaluate((tabId) => chrome.tabs.get(tabId), id);
  await expect.poll(tab).toMatchObject({ status: 'complete', title: expect.stringContaining('Lighthouse') });
  await allowed.worker.evaluate(
    (shown) => (chrome.commands.onCommand as any).dispatch('save-page', shown),
    await tab(),
  );
  await expect.poll(() => savedFiles(allowed)).toHaveLength(1);
  await allDelivered(allowed);
  expect([linkding.uploads.length, await remote.files()]).toEqual([2, first]);
  await allowed.context.close();

  const { status, stderr } = await shell.stillpage(
    `series ${SERIAL} --format epub -o out --profile ${extension.profile}`,
  );
  expect([status, stderr.includes('waiting')]).toEqual([0, false]);
  const [own] = shell.files('out');
  expect((await remote.files())[`${own}/The Lighthouse.epub`]).toBe(shell.read(`out/${own}/The Lighthouse.epub`));
});
