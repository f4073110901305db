import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { type Extension, launchBrowser, launchExtension } from './support/extension.ts';
import { expect } from './support/fixtures.ts';
import { press, titles } from './support/library.ts';
import { downloaded } from './support/marks.ts';
import { png } from './support/pictures.ts';
import { openPopup } from './support/popup.ts';
import { LIBRARY, pageAbout, paste, QUEUE, recordsOf, rowOf, savedFiles } from './support/queue.ts';
import { test as base } from './support/small-disk.ts';

const FULL = "The disk that holds the browser's profile is full. Free some space on it, then try again.";
/** Two megabytes, which is more than Chromium frees by itself. */
const NOISE = png(800, 800, () => Array.from({ length: 3 }, () => randomInt(256)));

/** The profile is on the small disk and holds the page "Heron". Downloads is on another disk. */
const test = base.extend({
  async extension({ server, disk, shell }, use) {
    server.serve(Object.fromEntries(['Heron', 'Crane', 'Stork'].map((n) => [`http://birds.test/${n}`, pageAbout(n)])));
    server.serve({
      'http://birds.test/Large': `${pageAbout('Large')}<img src="noise.png">`,
      'http://birds.test/noise.png': NOISE,
    });
    const profile = path.join(disk.folder, 'profile');
    fs.mkdirSync(path.join(profile, 'Default'), { recursive: true });
    fs.symlinkSync(shell.folder, path.join(profile, 'downloads'));
    const preferences = { download: { default_directory: shell.folder } };
    fs.writeFileSync(path.join(profile, 'Default/Preferences'), JSON.stringify(preferences));
    const extension = await launchExtension(server, profile);
    await extension.setSettings({ keepOriginalImages: true });
    await save(extension, 'Heron');
    await use(extension);
    await extension.context.close();
  },
});

const save = async (extension: Extension, name: string) =>
  extension.save(await extension.open(`http://birds.test/${name}`));

test('a save gives its file and names the full disk, and all works once there is room', async ({ extension, disk }) => {
  disk.fill();
  const page = await extension.open('http://birds.test/Crane');
  expect((await extension.save(page)).html).toContain('All about Crane.');
  const popup = await extension.popup(page);
  await popup.shows(`The file was saved, but it is not in the library. ${FULL}`);
  await popup.close();

  disk.fill();
  const library = await extension.open(LIBRARY);
  await expect(titles(library)).toHaveText(['Heron']);
  const backup = await downloaded(extension, () => press(library, 'Back up'));
  expect(fs.readFileSync(backup, 'latin1')).toContain('1 Heron.html');

  disk.free();
  await save(extension, 'Stork');
  await expect(titles(library)).toHaveText(['Stork', 'Heron']);
});

test('a page too large for the room that is left leaves nothing behind', async ({ extension, disk }) => {
  const queue = await extension.open(QUEUE);
  disk.fill(1.3e6);
  await paste(queue, ['http://birds.test/Large']);
  await expect(rowOf(queue, '/Large')).toContainText(`not in the library. ${FULL}`);
  expect(savedFiles(extension)).toContainEqual(expect.stringContaining('All about Large.'));
  for (const store of ['pages', 'archives']) expect(await recordsOf(queue, store)).toHaveLength(1);
});

test('a browser that had just the room to start still gives files', async ({ server, extension, disk }) => {
  await extension.context.close();
  disk.fill(2e6);
  const restarted = await launchExtension(server, extension.profile);
  disk.fill();
  const page = await restarted.open('http://birds.test/Large');
  expect((await restarted.save(page)).html).toContain('All about Large.');
  const popup = await restarted.popup(page);
  await popup.shows(FULL);
  await popup.close();
  disk.free();
  await save(restarted, 'Stork');
  await expect(titles(await restarted.open(LIBRARY))).toHaveText(['Stork', 'Heron']);
  await restarted.context.close();
});

test('a browser that starts with no room has no worker, says so, and backs up', async ({ server, extension, disk }) => {
  await extension.context.close();
  disk.fill();
  // Chromium deletes its copy of the worker's scripts, which leaves the room to open the database.
  const context = await launchBrowser(server, extension.profile);
  const library = await context.newPage();
  await expect(() => library.goto(extension.origin + LIBRARY)).toPass();
  await expect(titles(library)).toHaveText(['Heron']);
  const backup = await downloaded(extension, () => press(library, 'Back up'));
  expect(fs.readFileSync(backup, 'latin1')).toContain('1 Heron.html');
  await (await context.newPage()).goto('http://birds.test/Crane');
  const popup = await openPopup(context, library);
  await popup.shows('could not start Stillpage, as happens when its disk is full');
  await context.close();

  disk.free();
  const restarted = await launchExtension(server, extension.profile);
  await save(restarted, 'Stork');
  await expect(titles(await restarted.open(LIBRARY))).toHaveText(['Stork', 'Heron']);
  await restarted.context.close();
});

test('the command line names the full disk, and loses nothing', async ({ extension, disk, shell }) => {
  const { context, profile } = extension;
  await context.close();
  disk.fill();
  for (const command of ['library', 'save http://birds.test/Crane'])
    expect(await shell.stillpage(`${command} --profile ${profile}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`The disk that holds ${profile} is full.`),
    });
  disk.free();
  expect((await shell.stillpage(`library --profile ${profile}`)).stdout).toContain('Heron');
});
