import fs from 'node:fs';
import path from 'node:path';
import { type Extension, restartWith } from './support/extension.ts';
import { expect } from './support/fixtures.ts';
import { stopWorker } from './support/interruptions.ts';
import { pageAbout, paste, QUEUE, recordsOf, rowOf, savedFiles, summaryOf, tasksOf } from './support/queue.ts';
import { SERIAL, serveSerial } from './support/sample-sites.ts';
import { test } from './support/small-disk.ts';

const URLS = ['http://one.test/', 'http://two.test/'];
const SETTING = 'Ask where to save each file before downloading';

const badgeOf = ({ worker }: Extension) => worker.evaluate(() => chrome.action.getBadgeText({}));
const asking = (isOn: boolean) => (preferences) => (preferences.download.prompt_for_download = isOn);

test.beforeEach(({ server }) => {
  for (const url of URLS) server.serve({ [url]: pageAbout(url) });
});

// A headless browser dismisses its own dialog.
test('with the browser’s “Ask where to save”, queued pages reach the library and their files wait', async ({
  server,
  extension,
}) => {
  let running = await restartWith(server, extension, asking(true));
  try {
    let queue = await running.open(QUEUE);
    await paste(queue, URLS);
    await expect(summaryOf(queue)).toHaveText('2 of 2 saved');
    await expect(queue.getByRole('status').filter({ hasText: '2 files are waiting for Downloads.' })).toContainText(
      SETTING,
    );
    await expect(rowOf(queue, URLS[1])).toContainText('Its file is waiting.');
    expect([(await recordsOf(queue, 'pages')).length, savedFiles(running)]).toEqual([2, []]);

    serveSerial(server, 2);
    const popup = await running.popup(await running.open(SERIAL));
    await popup.click('Save links…');
    await popup.click('Save 2 pages');
    await popup.shows(SETTING, 30_000);
    await expect(queue.getByText('3 files are waiting for Downloads.')).toBeVisible();

    running = await restartWith(server, running, asking(false));
    await expect.poll(() => badgeOf(running)).toBe('!');
    queue = await running.open(QUEUE);
    await queue.getByRole('button', { name: 'Try now' }).click();
    await expect.poll(() => savedFiles(running)).toHaveLength(2);
    await expect.poll(() => fs.readdirSync(running.downloads, { recursive: true })).toHaveLength(2 + 4);
    await expect.poll(() => badgeOf(running)).toBe('');
    expect(URLS.map((url) => server.requestsFor(url).length)).toEqual([1, 1]);
  } finally {
    await running.context.close();
  }
});

test('with the library off, cancelling Save as leaves nothing in the database', async ({ extension }) => {
  await extension.setSettings({ recordInLibrary: false, askWhereToSave: true });
  expect(await extension.save(await extension.open(URLS[0]))).toMatchObject({ status: 'failed', code: 'cancelled' });
  for (const store of ['tasks', 'pages', 'archives', 'details', 'content'])
    expect(await recordsOf(extension.worker, store)).toEqual([]);
});

test('a full downloads disk is named and not tried again unasked, and the files follow once there is room', async ({
  server,
  extension,
  disk,
}) => {
  const folder = path.join(disk.folder, 'downloads');
  fs.mkdirSync(folder);
  for (const url of URLS) server.serve({ [url]: pageAbout(url, 'Many words. '.repeat(10_000)) });
  const running = await restartWith(server, extension, ({ download }) => (download.default_directory = folder));
  try {
    disk.fill(20_000);
    expect(await running.save(await running.open(URLS[0]))).toMatchObject({ status: 'failed', code: 'downloads-full' });
    const queue = await running.open(QUEUE);
    await paste(queue, [URLS[1]]);
    await expect(rowOf(queue, URLS[1])).toContainText('Its file is waiting.');
    await expect(queue.getByText('The disk of the downloads folder is full.')).toBeVisible();
    const [{ until }] = await recordsOf(queue, 'pauses');
    expect(until - Date.now()).toBeGreaterThan(3600_000);

    disk.free();
    await queue.getByRole('button', { name: 'Try now' }).click();
    await expect.poll(() => tasksOf(queue, 'deliver')).toEqual([]);
    expect(savedFiles({ ...running, downloads: folder })).toHaveLength(2);
  } finally {
    await running.context.close();
  }
});

test('a toolbar save adds nothing to the queue, and one alarm is all that is ever set', async ({
  server,
  extension,
}) => {
  const queue = await extension.open(QUEUE);
  await extension.worker.evaluate(() => {
    const { create } = chrome.alarms;
    const names = ((globalThis as any).alarmNames = new Set());
    chrome.alarms.create = ((name, info) => (names.add(name), create(name, info))) as typeof create;
  });
  await extension.save(await extension.open(URLS[0]));
  await expect(queue.getByText(/^Nothing is queued/)).toBeVisible();
  await expect.poll(() => recordsOf(queue, 'tasks')).toEqual([]);
  expect(await extension.worker.evaluate(() => [...(globalThis as any).alarmNames])).toEqual(['queue']);
  expect([await tasksOf(queue, 'save'), server.requestsFor(URLS[0]).length]).toEqual([[], 1]);
});

test('a worker that has lost its alarm, as by disabling the extension, sets it again as it starts', async ({
  server,
  extension,
}) => {
  server.serve({ [URLS[0]]: (_, response) => response.writeHead(429, { 'retry-after': 3600 }).end() });
  const queue = await extension.open(QUEUE);
  await paste(queue, [URLS[0]]);
  await expect(rowOf(queue, URLS[0])).toContainText('Trying again');
  await extension.worker.evaluate(() => chrome.alarms.clearAll());
  await stopWorker(extension);
  const [{ dueAt }] = await tasksOf(queue, 'save');
  await expect.poll(() => queue.evaluate(async () => (await chrome.alarms.get('queue'))?.scheduledTime)).toBe(dueAt);
});

test('a waiting address that is added again gains the tag and the format, and is fetched once', async ({
  server,
  extension,
}) => {
  const queue = await extension.open(QUEUE);
  const call = (method: string, payload: unknown) =>
    queue.evaluate((message) => chrome.runtime.sendMessage(message), { channel: 'queue', method, payload });
  await call('setPaused', true);
  for (const tag of ['one', 'two']) {
    await queue.getByLabel('Tags').fill(tag);
    await paste(queue, [URLS[0]]);
    await expect(queue.getByLabel('Addresses to save')).toHaveValue('');
  }
  await call('add', [{ url: URLS[0], purpose: 'background', mode: 'page', formats: ['epub'] }]);
  await queue.getByRole('button', { name: 'Resume' }).click();
  await expect
    .poll(() => fs.readdirSync(extension.downloads).map((name) => path.extname(name)))
    .toEqual(['.epub', '.html']);
  await expect(summaryOf(queue)).toHaveText('1 of 1 saved');
  expect([await recordsOf(queue, 'pages'), server.requestsFor(URLS[0]).length]).toMatchObject([
    [{ tags: ['one', 'two'] }],
    1,
  ]);
});
