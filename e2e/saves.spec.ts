import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import path from 'node:path';
import { readZip } from './support/containers.ts';
import { launchExtension } from './support/extension.ts';
import { expect, test } from './support/fixtures.ts';
import { stopWorker } from './support/interruptions.ts';
import { png } from './support/pictures.ts';
import { answer, LIBRARY, pageAbout, paste, QUEUE, rowOf, savedFiles, summaryOf } from './support/queue.ts';

// Each way in which a save used to hang, or to end without saying what happened.

const never = () => {};
const noise = (x: number, y: number) => [(x * x * 7 + y * 13) % 256, (x * y * 5) % 256, (x * 3 + y * y * 11) % 256];

test("pages that a site's service worker answers are saved from the queue, and its errors are not", async ({
  server,
  extension,
}) => {
  server.serve({
    'https://app.test/': pageAbout('First', `<script>navigator.serviceWorker.register('/worker.js')</script>`),
    'https://app.test/worker.js': `addEventListener('fetch', (event) => {
      const { pathname } = new URL(event.request.url);
      const answer = { status: pathname === '/gone' ? 404 : 200, headers: { 'content-type': 'text/html' } };
      event.respondWith(new Response('<!doctype html><title>Second</title><p>Answered by the worker', answer));
    })`,
  });
  await (await extension.open('https://app.test/')).evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  const queue = await extension.open(QUEUE);
  await queue.getByLabel('Open in a tab').selectOption('Always');
  await paste(queue, ['https://app.test/second', 'https://app.test/gone']);
  await expect(summaryOf(queue)).toHaveText('1 of 2 saved, 1 failed');
  await expect(rowOf(queue, '/gone')).toContainText('The server does not have it (404).');
  expect(savedFiles(extension)).toEqual([expect.stringContaining('Answered by the worker')]);
});

test('a tab that does not answer ends by the deadline, or at once when cancelled', async ({ server, extension }) => {
  const urls = [1, 2, 3, 4, 5].map((number) => `http://site${number}.test/`);
  for (const url of urls) server.serve({ [url]: pageAbout(url) });
  const queue = await extension.open(QUEUE);
  const pages = [];
  for (const url of urls) pages.push(await extension.open(url));
  // Playwright leaves a dialog open only while something listens for it.
  extension.context.on('dialog', never);
  for (const page of pages.slice(0, 2)) await page.evaluate(() => void setTimeout(() => alert('Wait')));
  for (const page of pages.slice(2, 4)) {
    const devtools = await extension.context.newCDPSession(page);
    await devtools.send('Debugger.enable');
    await page.evaluate(() => void setInterval(() => undefined, 10));
    await devtools.send('Debugger.pause');
  }

  await extension.command(pages[2]);
  const { id } = await extension.tabOf(pages[2]);
  await queue.evaluate((payload) => chrome.runtime.sendMessage({ channel: 'save', method: 'cancel', payload }), id);
  expect(await extension.outcome(pages[2], 5000)).toMatchObject({ code: 'cancelled' });

  await extension.setSettings({ deadlineSeconds: 5 });
  await extension.menu(pages[4], 'save-all-tabs');
  await expect(summaryOf(queue)).toHaveText('1 of 5 saved, 4 failed');
  await expect(queue.getByText('The page did not respond before the time limit.')).toHaveCount(4);
});

const LONG_LIST = `<!doctype html><title>Ledger</title><div id=list style="position:relative;height:900000px"></div><script>
  const rows = Array.from({ length: 10 }, () => list.appendChild(document.createElement('div')));
  onscroll = () => rows.forEach((row, place) => {
    const number = Math.min(8990, Math.floor(scrollY / 100)) + place;
    row.style = 'position:absolute;height:100px;top:' + number * 100 + 'px';
    row.textContent = 'Row ' + number + '.';
  });
  onscroll();
</script>`;

test('a list too long for the deadline gives a partial file, and Cancel stops the page', async ({
  server,
  extension,
}) => {
  server.serve({ 'http://ledger.test/': LONG_LIST });
  const page = await extension.open('http://ledger.test/');
  const scrolled = () => page.evaluate(() => scrollY);
  const popup = await extension.popup(page);
  await popup.click('Save page');
  await expect.poll(scrolled).toBeGreaterThan(0);
  await popup.click('Cancel');
  await expect.poll(scrolled, { timeout: 2000 }).toBe(0);
  await sleep(300);
  expect(await scrolled()).toBe(0);
  await popup.close();

  await extension.setSettings({ deadlineSeconds: 5 });
  const { html, problems } = await extension.save(page);
  expect([html.includes('Row 20.'), html.includes('Row 8990.')]).toEqual([true, false]);
  expect(problems).toContainEqual(expect.objectContaining({ weight: 'lost' }));
});

test('a worker that is stopped during a save ends it in a failure, and Retry saves', async ({ server, extension }) => {
  server.serve({
    'http://news.test/': pageAbout('News', '<details><img data-src="http://silent.test/a.png"></details>'),
    'http://silent.test/a.png': never,
  });
  const popup = await extension.popup(await extension.open('http://news.test/'));
  await popup.click('Save page');
  await popup.shows(/\d of \d images/);
  await stopWorker(extension);
  await popup.shows('The browser stopped Stillpage before the save had ended.');
  server.serve({ 'http://silent.test/a.png': png(9, 9) });
  await popup.click('Retry');
  await popup.shows(/Saved\n/);
});

test('a shrink worker that fails to load, or never answers, costs only the shrinking', async ({ server }, testInfo) => {
  const photos = [1, 2, 3, 4, 5, 6].map((number) => png(200 + number, 200, noise));
  for (const [index, photo] of photos.entries()) server.serve({ [`http://site.test/${index}.png`]: photo });
  server.serve({
    'http://site.test/': pageAbout('Photos', photos.map((_, index) => `<img src=${index}.png width=20>`).join('')),
  });
  const build = testInfo.outputPath('build');
  fs.cpSync(path.join(import.meta.dirname, '../dist/chrome'), build, { recursive: true });
  const script = fs.readdirSync(`${build}/assets`).find((name) => name.startsWith('shrink-worker'));
  fs.rmSync(`${build}/assets/${script}`);
  const extension = await launchExtension(server, undefined, build);
  try {
    const page = await extension.open('http://site.test/');
    expect((await extension.save(page)).html).toContain(photos[5].toString('base64'));
    fs.writeFileSync(`${build}/assets/${script}`, '');
    await extension.setSettings({ deadlineSeconds: 5 });
    expect((await extension.save(page)).html).toContain(photos[5].toString('base64'));
  } finally {
    await extension.context.close();
    fs.rmSync(extension.profile, { recursive: true, force: true, maxRetries: 3 });
  }
});

test('what a save lacks is still shown after the page has set a fragment', async ({ server, extension }) => {
  server.serve({ 'http://news.test/': pageAbout('News', '<embed type=application/pdf src=a.pdf width=300>') });
  const page = await extension.open('http://news.test/');
  await extension.save(page);
  await page.evaluate(() => (location.hash = 'section-2'));
  await (await extension.popup(page)).shows(/1 thing is missing[^]*Retry/);
});

test('a pause shows wherever pages are added, failed jobs outlast "Clear finished", and an error page fails', async ({
  server,
  extension,
}) => {
  server.serve({
    'http://site.test/': pageAbout('Fine'),
    'http://site.test/gone': answer(404, {}, pageAbout('Gone')),
    'http://silent.test/': never,
  });
  const queue = await extension.open(QUEUE);
  const press = (name: string) => queue.getByRole('button', { name, exact: true }).click();
  await paste(queue, ['http://silent.test/']);
  for (const name of ['Pause', 'Cancel all', 'Clear finished']) await press(name);
  await expect(queue.getByText(/^Nothing is queued/)).toBeVisible();
  await expect(queue.getByText(/^Paused/)).toBeVisible();

  await extension.open('http://site.test/gone');
  const popup = await extension.popup(await extension.open('http://site.test/'));
  await popup.click('Save all tabs');
  await popup.shows('2 tabs are waiting: the queue is paused.');
  await popup.close();
  await press('Resume');
  await expect(summaryOf(queue)).toHaveText('1 of 2 saved, 1 failed');
  await press('Clear finished');
  await expect(queue.getByRole('listitem')).toContainText(['The server does not have it (404).']);
  await press('Remove');
  await expect(queue.getByText(/^Nothing is queued/)).toBeVisible();
});

test('the format and the original images are separate choices, and neither makes a new version', async ({
  server,
  extension,
}) => {
  const photo = png(600, 400, noise);
  server.serve({
    'http://site.test/': pageAbout('Tides', '<img src=photo.png width=60>'),
    'http://site.test/photo.png': photo,
  });
  const page = await extension.open('http://site.test/');
  async function saveAs(format: string, flipsImages: boolean) {
    const popup = await extension.popup(page);
    await extension.worker.evaluate(() => chrome.storage.session.clear());
    await popup.evaluate(
      (value) => Object.assign(document.querySelector('select'), { value }).dispatchEvent(new Event('change')),
      format,
    );
    if (flipsImages) await popup.click('Keep the original images');
    await popup.click('Save page');
    const outcome = await extension.outcome(page);
    await popup.close();
    return outcome;
  }
  expect((await saveAs('html', false)).bytes).toBeLessThan(photo.length / 4);
  expect((await saveAs('html', true)).html).toContain(photo.toString('base64'));
  expect(Object.values(readZip((await saveAs('md', false)).fileName))).toContainEqual(photo);
  expect((await saveAs('zip', true)).bytes).toBeLessThan(photo.length / 4);
  const library = await extension.open(LIBRARY);
  await expect(library.locator('.results h2')).toHaveText(['Tides']);
  await expect(library.locator('.page-card')).not.toContainText('versions');
});

test('20 pages that share a photograph take at most three times the room of one', async ({ server, extension }) => {
  const urls = Array.from({ length: 20 }, (_, index) => `http://site.test/${index}`);
  for (const url of urls) server.serve({ [url]: pageAbout(url, '<img src=/photo.png>') });
  server.serve({ 'http://site.test/photo.png': png(900, 700, () => [1, 2, 3].map(() => Math.random() * 256)) });
  const queue = await extension.open(QUEUE);
  const room = () => queue.evaluate(async () => (await navigator.storage.estimate()).usage);
  const empty = await room();
  await paste(queue, urls.slice(0, 1));
  await expect(summaryOf(queue)).toHaveText('1 of 1 saved');
  const one = (await room()) - empty;
  await paste(queue, urls.slice(1));
  await expect(summaryOf(queue)).toHaveText('20 of 20 saved', { timeout: 60_000 });
  expect(one).toBeGreaterThan(fs.statSync(`${extension.downloads}/${fs.readdirSync(extension.downloads)[0]}`).size / 2);
  expect((await room()) - empty).toBeLessThan(3 * one);
});
