import fs from 'node:fs';
import path from 'node:path';
import { serveArchive } from './support/archive-servers.ts';
import { ROOT, test } from './support/command-line.ts';
import { readZip } from './support/containers.ts';
import { launchExtension } from './support/extension.ts';
import { expect } from './support/fixtures.ts';
import { killerOf } from './support/interruptions.ts';
import { openShelf, press } from './support/library.ts';
import { LIBRARY, pageAbout, QUEUE, recordsOf, rowOf, summaryOf } from './support/queue.ts';
import { grownProfile, leaveProfile, releasedProfile, sha256 } from './support/released.ts';
import { COMIC, serialChapter, serveComic, serveSerial } from './support/sample-sites.ts';

test("the first release's library, queue, series, rules and settings go on working", async ({ server, extension }) => {
  const released = releasedProfile();
  released.database.stores.details.values[0].text += '\nعام ١٩٨٤';
  await leaveProfile(extension, released);
  server.serve({ 'http://tea.test/waiting': pageAbout('Waiting') });
  serveComic(server, 3);
  const updated = await launchExtension(server, extension.profile);
  try {
    const library = await updated.open(LIBRARY);
    await expect(library.getByText(/^12 pages/)).toBeVisible();
    // That release's index has no such term.
    await library.getByRole('searchbox').fill('1984');
    await expect(library.locator('mark')).toHaveText(['١٩٨٤']);
    await library.getByRole('searchbox').clear();
    await openShelf(library, 'weather');
    await expect(library.getByRole('listitem')).toContainText(['3 versions']);
    await library.getByRole('searchbox').fill('flood');
    await expect(library.locator('mark')).toHaveText(['flood']);
    await library.getByRole('link', { name: 'News' }).click();
    await press(library, 'Download');
    await expect(library.getByText(/^Downloaded/)).toBeVisible();
    expect(sha256(fs.readFileSync(path.join(updated.downloads, 'news.test News.html')))).toBe(
      released.database.stores.pages.values[6].checksum,
    );

    const queue = await updated.open(QUEUE);
    await expect(rowOf(queue, '/gone')).toContainText('The server does not have it (404).');
    await queue.getByRole('button', { name: 'Resume' }).click();
    await expect(summaryOf(queue)).toHaveText('6 of 7 saved, 1 failed');
    await rowOf(queue, 'Thé').getByRole('link', { name: 'Open' }).click();
    await expect(queue.frameLocator('iframe').locator('img')).toHaveJSProperty('naturalWidth', 120);

    const popup = await updated.popup(await updated.open(COMIC));
    await popup.click('Save links…');
    await popup.shows('3 chapters, 1 new');
    await popup.click('Save 1 page');
    const folder = path.join(updated.downloads, 'Salt Road (comics.test)');
    await expect.poll(() => fs.existsSync(folder) && fs.readdirSync(folder)).toEqual(['003 Chapter 3 - Day 3.cbz']);
  } finally {
    await updated.context.close();
  }
});

test("the second release's waiting saves, files, series and watches all come to their ends", async ({
  server,
  extension,
}) => {
  await leaveProfile(extension, releasedProfile(2));
  for (const name of ['Waiting', 'Bookmarked', 'New']) server.serve({ [`http://news.test/${name}`]: pageAbout(name) });
  serveSerial(server, 2);
  const linkding = serveArchive(server, 'linkding', 'token');
  const updated = await launchExtension(server, extension.profile);
  try {
    const queue = await updated.open(QUEUE);
    await queue.getByRole('button', { name: 'Resume' }).click();
    await queue
      .locator('.notice', { hasText: 'waiting for Downloads' })
      .getByRole('button', { name: 'Try now' })
      .click();
    await expect(summaryOf(queue)).toHaveText(/^7 of 8 saved.*1 failed$/);
    const files = () => fs.readdirSync(updated.downloads, { recursive: true }).map((name) => path.basename(name));
    await expect
      .poll(files)
      .toEqual(expect.arrayContaining(['Unlisted.html', 'Unwritten.html', 'Waiting.html', 'index.html']));
    await expect
      .poll(() => linkding.uploads.map(({ url }) => url).sort())
      .toEqual(['http://news.test/Unsent', 'http://news.test/Waiting', serialChapter(1), serialChapter(2)]);
    await expect.poll(() => recordsOf(queue, 'watches')).toMatchObject([{ title: 'Watched' }, { title: 'New' }]);
    expect(server.requestsFor('http://news.test/Watched')).toEqual([]);
  } finally {
    await updated.context.close();
  }
});

test('a migration that is killed again and again loses no byte, and a command waits for its end', async ({
  server,
  extension,
  shell,
}) => {
  const released = grownProfile(20);
  const copies = released.database.stores.pages.values;
  await leaveProfile(extension, released);
  const leftAtKills = [];
  // The first kill comes as the database is being opened, and the others while files are being taken apart.
  for (const isInUse of [false, true, true]) {
    const updated = await launchExtension(server, extension.profile);
    const kill = await killerOf(updated);
    if (isInUse) {
      const left = async () => (await recordsOf(updated.worker, 'unmigrated')).length;
      const before = await left();
      await expect.poll(left, { intervals: [10] }).toBeLessThan(before);
      leftAtKills.push(await left());
    }
    await kill();
  }
  expect(leftAtKills.at(-1)).toBeGreaterThan(0);

  const { stdout } = await shell.stillpage([
    'export',
    'heron-is-nowhere',
    '--profile',
    extension.profile,
    '-o',
    'none/',
    '--json',
  ]);
  expect(JSON.parse(stdout)).toEqual([]);
  const updated = await launchExtension(server, extension.profile);
  try {
    expect(await recordsOf(updated.worker, 'unmigrated')).toEqual([]);
    const library = await updated.open(LIBRARY);
    await library.getByRole('button', { name: 'Back up' }).click();
    await expect(library.getByRole('alert')).toHaveText('The backup is in your downloads.', { timeout: 60_000 });
    const backup = readZip(path.join(updated.downloads, fs.readdirSync(updated.downloads)[0]));
    const files = Object.entries(backup).filter(([name]) => name.startsWith('pages/'));
    expect(files.map(([, bytes]) => sha256(bytes)).sort()).toEqual(copies.map(({ checksum }) => checksum).sort());
  } finally {
    await updated.context.close();
  }
});

for (const [which, changes] of Object.entries({
  'the first release': { version: '1.0.0', background: { service_worker: 'service-worker-loader.js', type: 'module' } },
  'another build of this version': {},
})) {
  test(`a profile does not go on with the worker of ${which}`, async ({ server, shell }) => {
    const [earlier, profile] = ['earlier', 'profile'].map((name) => path.join(shell.folder, name));
    fs.cpSync(path.join(ROOT, 'dist/chrome'), earlier, { recursive: true });
    const manifest = { ...JSON.parse(shell.read('earlier/manifest.json')), ...changes };
    shell.write('earlier/manifest.json', JSON.stringify(manifest));
    shell.write(`earlier/${manifest.background.service_worker}`, 'chrome.commands.onCommand.addListener(() => {})');
    await (await launchExtension(server, profile, earlier)).context.close();
    expect(await shell.stillpage('library --profile profile --json')).toMatchObject({ status: 0, stdout: '[]\n' });
  });
}
