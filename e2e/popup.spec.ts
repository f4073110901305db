import fs from 'node:fs';
import path from 'node:path';
import axe from 'axe-core';
import { expect, test } from './support/fixtures.ts';
import { png } from './support/pictures.ts';
import { GREEN, PICTURE, tiles } from './support/tiles.ts';

/** All that is in view below a result, or before there is one. */
const BELOW_THE_RESULT =
  'Save page Save article Format and tags Links and tabs Highlight or remove parts Watch or auto-save Library Queue Settings\\s*$'.replaceAll(
    ' ',
    '\\s+',
  );

const never = () => {};
const focused = () => (document.activeElement as HTMLElement).innerText;

async function seriousFindings(popup) {
  await popup.evaluate(axe.source);
  const found = [];
  for (const scheme of ['dark', 'light']) {
    await popup.setColorScheme(scheme);
    found.push(
      ...(await popup.evaluate(
        'axe.run().then(({ violations }) => violations.filter(({ impact }) => /serious|critical/.test(impact)).map(({ id }) => id))',
      )),
    );
  }
  return found;
}

test('the popup saves a page by keyboard, and the file shows it offline', async ({ server, extension }) => {
  server.serve({
    'http://news.test/': tiles(
      '<link rel="stylesheet" href="http://cdn.test/a.css"><h1>Harbour news</h1><img src="a.png"><a href="/more">More</a>',
    ).replace('Tiles', 'Harbour: news?'),
    'http://cdn.test/a.css': `h1 { color: ${GREEN} }`,
    'http://news.test/a.png': PICTURE,
  });
  const page = await extension.open('http://news.test/');
  const popup = await extension.popup(page);
  await expect.poll(() => popup.evaluate(focused)).toBe('Save page');
  await popup.shows(new RegExp(`news\\.test\\s+${BELOW_THE_RESULT}`));
  expect(await seriousFindings(popup)).toEqual([]);
  await popup.press('Enter');
  await popup.shows(
    /news\.test\s+Saved\s+\d{4}-\d\d-\d\d Harbour - news\.html\s+[\d.]+ kB\s+Checked against the page\s+Open\s+Show in folder\s+Details/,
  );
  await popup.shows(new RegExp(`Details\\s+${BELOW_THE_RESULT}`));
  const { fileName, html } = await extension.outcome(page);
  const { id: tabId } = await extension.tabOf(page);
  await expect
    .poll(() => extension.worker.evaluate((id) => chrome.action.getBadgeText({ tabId: id }), tabId))
    .toBe('✓');
  await popup.click('Download again');
  await popup.shows('Harbour - news (1).html');

  const { fileName: second } = await extension.outcome(page);
  fs.rmSync(second);
  await popup.shows(/moved or deleted[^]*Open in the library\s+Download again/, 30_000);

  server.close();
  const { page: copy, requests } = await extension.openCopy(fileName);
  await expect(copy.locator('h1')).toHaveCSS('color', 'rgb(11, 107, 58)');
  await expect(copy.locator('img')).toHaveJSProperty('naturalWidth', 200);
  await expect(copy.getByRole('link')).toHaveAttribute('href', 'http://news.test/more');
  expect(html).toMatch(/^<!doctype html><!--\n.*\n url: http:\/\/news\.test\/\n saved date: \d{4}-/);
  expect(requests).toEqual([]);
});

test('what is lost is amber, named and recorded, and Retry brings it', async ({ server, extension }) => {
  let state = 'loading';
  const noStore = (body: Buffer) => (_, response) =>
    state === 'down'
      ? response.writeHead(500).end()
      : response.writeHead(200, { 'cache-control': 'no-store' }).end(body);
  server.serve({
    'http://news.test/': tiles(
      '<img src="http://cdn.test/photo.png"><img src="gone.png"><img src="http://tracker.test/pixel.png" width="1" height="1">',
    ),
    'http://cdn.test/photo.png': noStore(PICTURE),
    'http://tracker.test/pixel.png': (request, response) =>
      state === 'loading' ? noStore(png(1, 1))(request, response) : response.writeHead(403).end(),
  });
  const page = await extension.open('http://news.test/');
  state = 'down';
  const popup = await extension.popup(page);
  await popup.click('Save page');
  await popup.shows(/1 thing is missing[^]*photo\.png[^]*The server had an error \(500\)/);
  expect(await popup.evaluate(() => Boolean(document.querySelector('.notice.warn')))).toBe(true);
  expect(await seriousFindings(popup)).toEqual([]);
  expect((await extension.outcome(page)).html).toContain(
    'missing: Image http://cdn.test/photo.png: The server had an error (500)',
  );

  state = 'up';
  await popup.click('Retry');
  await popup.shows(/Saved\n/);
  expect(await popup.evaluate(() => Boolean(document.querySelector('.notice.good')))).toBe(true);
  expect(await popup.text()).not.toMatch(/gone\.png|live page|Notes/);
  await popup.click('Details');
  await popup.shows(/Notes[^]*pixel\.png[^]*Not on the live page either[^]*gone\.png/);
  expect((await extension.outcome(page)).problems.map(({ weight }) => weight).sort()).toEqual(['broken', 'note']);
});

async function openStalled(server, extension) {
  server.serve({
    'http://news.test/': tiles('Story<img src="a.png"><details><img data-src="http://silent.test/b.png"></details>'),
    'http://news.test/a.png': PICTURE,
    'http://silent.test/b.png': never,
  });
  return extension.open('http://news.test/');
}

test('a slow host is named, and the save can be cancelled or go on without it', async ({ server, extension }) => {
  const page = await openStalled(server, extension);
  const popup = await extension.popup(page);
  await popup.click('Save page');
  await popup.shows(/\d of \d images/);
  await popup.click('Cancel');
  await popup.shows('The save was cancelled.');
  expect(fs.readdirSync(extension.downloads)).toEqual([]);

  await popup.click('Retry');
  await popup.shows('Waiting for silent.test');
  await popup.click('Save without it');
  await popup.shows(/1 thing is missing[^]*You chose to save without it/);
});

test('a host that never answers still gives a file, with the popup closed, while another tab saves', async ({
  server,
  extension,
}) => {
  const page = await openStalled(server, extension);
  const popup = await extension.popup(page);
  await popup.click('Save page');
  await popup.shows('images');
  await popup.close();

  server.serve({ 'http://other.test/': tiles('Another page') });
  const other = await extension.open('http://other.test/');
  await extension.menu(other, 'save-page');
  expect((await extension.outcome(other)).html).toContain('Another page');
  expect(fs.readdirSync(extension.downloads)).toHaveLength(1);

  const { html, problems } = await extension.outcome(page);
  expect(html).toContain('Story');
  expect(problems).toEqual([{ subject: 'image', reason: 'timeout', weight: 'lost', url: 'http://silent.test/b.png' }]);
});

test('a page that cannot be saved gets one sentence', async ({ extension }) => {
  const popup = await extension.popup(await extension.open('chrome://version/'));
  await popup.shows('its own pages');
  expect(await popup.text()).not.toContain('Save page');
});

test('any title gives a file', async ({ server, extension }) => {
  for (const [index, title] of ['CON', '../..\\up: "a" <b>|*?', `\u200e .${'長'.repeat(200)}`, ''].entries()) {
    server.serve({ [`http://news.test/${index}`]: tiles('Text').replace('Tiles', title.replace('<', '&lt;')) });
    await extension.setSettings({ fileName: '{title}' });
    const { status, fileName } = await extension.save(await extension.open(`http://news.test/${index}`));
    expect([status, path.dirname(fileName)]).toEqual(['saved', extension.downloads]);
  }
});
