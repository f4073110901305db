import fs from 'node:fs';
import path from 'node:path';
import { launchExtension } from './support/extension.ts';
import { expect, test } from './support/fixtures.ts';
import { breakNextDownload, killerOf, stopWorker } from './support/interruptions.ts';
import { png } from './support/pictures.ts';
import { pageAbout, paste, QUEUE, recordsOf, savedFiles, summaryOf, tasksOf } from './support/queue.ts';

for (const recordInLibrary of [true, false]) {
  test(`a copy whose download fails is kept, with the library ${recordInLibrary ? 'on' : 'off'}`, async ({
    server,
    extension,
  }) => {
    server.serve({ 'http://news.test/': pageAbout('News') });
    await extension.setSettings({ recordInLibrary });
    const queue = await extension.open(QUEUE);
    const page = await extension.open('http://news.test/');
    await breakNextDownload(extension, recordInLibrary ? 'Download canceled by the user' : 'FILE_NO_SPACE');
    expect(await extension.save(page)).toMatchObject({ status: 'failed' });
    await page.evaluate(() => (document.body.textContent = 'Changed since'));
    await expect(queue.getByText('1 file is waiting for Downloads.')).toHaveCount(recordInLibrary ? 0 : 1);

    const popup = await extension.popup(page);
    await popup.shows('The copy is kept');
    await stopWorker(extension);
    await popup.click('Download again');
    await popup.shows(/Saved\n/);
    expect(savedFiles(extension)).toEqual([expect.stringContaining('All about News.')]);
    expect([await tasksOf(queue, 'save'), await tasksOf(queue, 'deliver')]).toEqual([[], []]);
    expect(await recordsOf(queue, 'content')).toHaveLength(recordInLibrary ? 1 : 0);
  });
}

test('Download again gives the same bytes from a new worker, in every format', async ({ server, extension }) => {
  server.serve({ 'http://news.test/': pageAbout('News', '<img src=a.png>'), 'http://news.test/a.png': png(300, 300) });
  const own = await extension.open(QUEUE);
  const call = (method: string, payload: unknown) =>
    own.evaluate((message) => chrome.runtime.sendMessage(message), { channel: 'save', method, payload });
  const saves = [];
  for (const format of ['html', 'zip', 'epub', 'cbz', 'md']) {
    const page = await extension.open(`http://news.test/?${format}`);
    const { id: tabId } = await extension.tabOf(page);
    await call('start', { tabId, mode: 'page', format });
    saves.push({ tabId, bytes: fs.readFileSync((await extension.outcome(page)).fileName) });
    await page.evaluate(() => (document.body.textContent = 'Changed since'));
  }
  await stopWorker(extension);
  for (const { tabId, bytes } of saves) {
    fs.rmSync(extension.downloads, { recursive: true });
    fs.mkdirSync(extension.downloads);
    await call('downloadAgain', { tabId });
    expect(
      fs.readdirSync(extension.downloads).map((name) => fs.readFileSync(path.join(extension.downloads, name))),
    ).toEqual([bytes]);
  }
});

test('an older file of the same name is neither deleted nor taken for a job’s own', async ({ server, extension }) => {
  await extension.setSettings({ fileName: '{title}' });
  const queue = await extension.open(QUEUE);
  for (const title of ['Failed', 'Killed']) {
    server.serve({ [`http://site.test/${title}`]: pageAbout(title) });
    fs.writeFileSync(path.join(extension.downloads, `${title}.html`), 'Older');
  }
  await breakNextDownload(extension, 'FILE_NO_SPACE');
  await paste(queue, ['http://site.test/Failed']);
  await queue.getByRole('button', { name: 'Try now' }).click();
  await expect.poll(() => savedFiles(extension)).toHaveLength(3);
  await expect(summaryOf(queue)).toHaveText('1 of 1 saved');

  await breakNextDownload(extension);
  await paste(queue, ['http://site.test/Killed']);
  await expect.poll(async () => (await tasksOf(queue, 'deliver'))[0]?.writing).toBe('Killed (1).html');
  await (
    await killerOf(extension)
  )();
  const restarted = await launchExtension(server, extension.profile);
  try {
    await expect(summaryOf(await restarted.open(QUEUE))).toHaveText('2 of 2 saved');
    const read = (name: string) => fs.readFileSync(path.join(extension.downloads, name), 'utf8');
    expect(savedFiles(extension)).toHaveLength(4);
    for (const title of ['Failed', 'Killed']) {
      expect([read(`${title}.html`), read(`${title} (1).html`)]).toEqual([
        'Older',
        expect.stringContaining(`All about ${title}.`),
      ]);
      expect(server.requestsFor(`http://site.test/${title}`)).toHaveLength(1);
    }
  } finally {
    await restarted.context.close();
  }
});

test('a tab’s save that is killed before its file is written is delivered after the restart', async ({
  server,
  extension,
}) => {
  server.serve({ 'http://news.test/': pageAbout('News') });
  await breakNextDownload(extension);
  await extension.command(await extension.open('http://news.test/'));
  await expect.poll(() => extension.worker.evaluate(() => (globalThis as any).hasBrokenDownload)).toBe(true);
  await (
    await killerOf(extension)
  )();
  const restarted = await launchExtension(server, extension.profile);
  try {
    await expect.poll(() => savedFiles(extension)).toEqual([expect.stringContaining('All about News.')]);
  } finally {
    await restarted.context.close();
  }
});

// STILLPAGE_KILLED_PAGES=300 is the size that docs/queue.md speaks of.
const PAGES = Number(process.env.STILLPAGE_KILLED_PAGES ?? 42);
const KILLS = 6;

test(`${PAGES} pages with one title give a file each, although the browser is killed ${KILLS} times as one is written`, async ({
  server,
  extension,
}) => {
  test.setTimeout(90_000 + PAGES * 1000);
  const urls = Array.from({ length: PAGES }, (_, index) => `http://host${index % 5}.test/${index}/`);
  for (const url of urls) server.serve({ [url]: pageAbout('Same', `From ${url}.`) });
  // A kill while the file is still empty is a stated limit: see docs/queue.md.
  const isWritten = (name) => name.endsWith('.html') && fs.statSync(`${extension.downloads}/${name}`).size > 0;
  const written = () => fs.readdirSync(extension.downloads).filter(isWritten).length;
  let running = extension;
  try {
    for (let kill = 1; kill <= KILLS; kill++) {
      const killBrowser = await killerOf(running);
      const enough = Math.max((PAGES * kill) / (KILLS + 2), written() + 1);
      const killed = new Promise((resolve) => {
        const watcher = fs.watch(extension.downloads, () => {
          if (written() < Math.min(enough, PAGES)) return;
          watcher.close();
          resolve(killBrowser());
        });
      });
      if (kill === 1) await paste(await running.open(QUEUE), urls);
      await killed;
      running = await launchExtension(server, extension.profile);
      if (written() === PAGES) break;
    }
    const queue = await running.open(QUEUE);
    await expect(summaryOf(queue)).toHaveText(`${PAGES} of ${PAGES} saved`, { timeout: PAGES * 1000 });
    expect(written()).toBe(PAGES);
    for (const job of await tasksOf(queue, 'save'))
      expect(fs.readFileSync(job.path, 'utf8')).toContain(`From ${job.url}.`);
    expect(await recordsOf(queue, 'archives')).toHaveLength(PAGES);
  } finally {
    await running.context.close();
  }
});
