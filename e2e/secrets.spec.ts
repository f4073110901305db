import fs from 'node:fs';
import { expect } from 'playwright/test';
import { readZip } from './support/containers.ts';
import { test } from './support/both-browsers.ts';
import { png } from './support/pictures.ts';
import { answer, LIBRARY, recordsOf, tasksOf } from './support/queue.ts';

const FORMATS = ['html', 'zip', 'md', 'epub', 'cbz'];

/** A saved file's name and all its text, unpacked. */
function textOf(file: string) {
  const parts = /\.(html|md)$/.test(file) ? [fs.readFileSync(file)] : Object.entries(readZip(file)).flat();
  return [file, ...parts].join('\n');
}

test('the user and password in a tab’s address reach no format, and neither the library nor the queue', async ({
  shared,
  firefox,
}) => {
  const { server, extension } = shared;
  const guarded = (route) => (request, response) =>
    (request.headers.authorization ? route : answer(401, { 'www-authenticate': 'Basic realm="a"' }))(request, response);
  const html = `<!doctype html><title>Router</title><link rel="stylesheet" href="a.css"><link rel="canonical" href="/">
    <h1>Status</h1><a href="next">Next</a><img src="chart.png"><img src="gone.png"><iframe src="frame.html"></iframe>
    <script>document.body.append(Object.assign(document.createElement('a'), { href: document.URL, text: document.URL }))</script>`;
  server.serve({
    'http://router.test/': guarded(answer(200, {}, html)),
    'http://router.test/frame.html': guarded(answer(200, {}, '<a href="inner">Inner</a>')),
    'http://router.test/a.css': guarded(answer(200, { 'content-type': 'text/css' }, 'h1 { background: url(no.png) }')),
    'http://router.test/chart.png': guarded(answer(200, { 'content-type': 'image/png' }, png(600, 800))),
  });
  const address = 'http://annika:hunter2@router.test/';
  const page = await extension.open(address);
  const library = await extension.open(LIBRARY);
  const tabId = await library.evaluate(async () => (await chrome.tabs.query({ title: 'Router' }))[0].id);
  await page.bringToFront();
  for (const format of FORMATS) {
    const payload = { tabId, mode: format === 'cbz' ? 'images' : 'page', format };
    await library.evaluate((key) => chrome.storage.session.remove(key), `save-${tabId}`);
    await library.evaluate((message) => chrome.runtime.sendMessage(message), {
      channel: 'save',
      method: 'start',
      payload,
    });
    const { fileName, problems } = await extension.outcome(page);
    expect(textOf(fileName)).toContain('http://router.test/');
    expect(textOf(fileName)).not.toMatch(/hunter2|annika(?!:@)/);
    expect(JSON.stringify(problems)).not.toMatch(/annika|chart|a\.css/);
  }
  await expect.poll(async () => JSON.stringify(await recordsOf(library, 'pages'))).toContain('router.test');
  expect(JSON.stringify(await recordsOf(library, 'pages'))).not.toContain('hunter2');

  server.serve({ 'http://router.test/next': guarded(answer(200, {}, '<title>Next</title>Text')) });
  await extension.menu(page, 'save-link', { linkUrl: `${address}next` });
  await extension.menu(page, 'save-selected-tabs');
  const jobs = async () => JSON.stringify(await tasksOf(library, 'save'));
  await expect.poll(jobs).toMatch(/router.test\/next.*"url":"http:\/\/router.test\/"/);
  expect(await jobs()).not.toContain('hunter2');

  const { html: fromFirefox } = await firefox.save(await firefox.open(address));
  expect(fromFirefox).toContain('href="http://router.test/next"');
  expect(fromFirefox).not.toContain('hunter2');
});

test('a typed password is gone wherever the page copied it, and the form keeps its words', async ({ shared }) => {
  const { server, extension } = shared;
  server.serve({
    'http://sign-up.test/': `<!doctype html><title>Sign up</title><label>New password <input id="a" type="password"></label>
      <label>Old password <input type="password" value="password"></label><p></p><a>Next</a><div></div>
      <script>a.oninput = () => {
        a.type = 'text';
        document.title = document.querySelector('p').textContent = 'You typed ' + a.value + ' just now';
        document.querySelector('a').href = '/next?p=' + encodeURIComponent(a.value);
        document.querySelector('div').attachShadow({ mode: 'closed' }).innerHTML = '<b title="' + a.value + '">Weak</b>';
        history.replaceState(null, '', '?p=' + encodeURIComponent(a.value));
      }</script>`,
  });
  const page = await extension.open('http://sign-up.test/');
  await page.getByLabel('New password').fill('marsh 41/é');
  const { fileName, html } = await extension.save(page);
  expect(textOf(fileName) + JSON.stringify(await recordsOf(extension.worker, 'pages'))).not.toContain('marsh');
  for (const kept of ['New password', 'Old password', 'You typed just now', 'Weak']) expect(html).toContain(kept);
});
