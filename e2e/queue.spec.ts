import { createHash } from 'node:crypto';
import { seriousFindings } from './support/accessibility.ts';
import { type Extension, launchExtension } from './support/extension.ts';
import { expect, test } from './support/fixtures.ts';
import { killerOf, stopWorker } from './support/interruptions.ts';
import { answer, pageAbout, paste, QUEUE, recordsOf, rowOf, savedFiles, summaryOf } from './support/queue.ts';
import { setRules } from './support/site-rules.ts';

const titlesIn = (extension: Extension) =>
  savedFiles(extension)
    .map((html) => /<title>(.*?)</.exec(html)[1])
    .sort();

test('100 addresses with faults outlive a stopped worker and a killed browser', async ({ server, extension }) => {
  test.setTimeout(240_000);
  const permanent = [
    [answer(404, {}, pageAbout('Error')), 'The server does not have it (404).'],
    [answer(403, {}, pageAbout('Error')), 'The server refused (403).'],
    [answer(200, { 'content-type': 'application/pdf' }, '%PDF'), 'The server sent another kind of file.'],
    [answer(200, {}, 'x'.repeat(5 * 1024 * 1024 + 1)), 'It is over the size limit in the settings.'],
    [
      (request, response) => answer(302, { location: request.url })(request, response),
      'It redirects more than 10 times.',
    ],
  ] as const;
  const passing = [answer(503, {}, pageAbout('Error')), answer(429, { 'retry-after': 1 }, pageAbout('Error'))];
  const urls = Array.from({ length: 100 }, (_, index) => `http://host${index % 7}.test/${index}/`);
  const reasons = new Map<string, string>();
  const titles: string[] = [];
  for (const [index, url] of urls.entries()) {
    const tens = Math.floor(index / 10);
    if (index % 10 === 3) {
      const [route, reason] = permanent[tens % permanent.length];
      server.serve({ [url]: route });
      reasons.set(url, reason);
      continue;
    }
    titles.push(`Page ${index}`);
    const fails = () => index % 10 === 6 && server.requestsFor(url).length === 1;
    server.serve({
      [url]: (...exchange) => (fails() ? passing[tens % 2] : answer(200, {}, pageAbout(`Page ${index}`)))(...exchange),
    });
  }
  const filesReach = (count: number) =>
    expect.poll(() => savedFiles(extension).length, { timeout: 90_000, intervals: [20] }).toBeGreaterThanOrEqual(count);

  const first = await extension.open(QUEUE);
  await paste(first, urls);
  await filesReach(20);
  await first.close();
  await stopWorker(extension);
  await filesReach(55);

  await (
    await killerOf(extension)
  )();
  expect(savedFiles(extension).length).toBeLessThan(90);

  const restarted = await launchExtension(server, extension.profile);
  try {
    const queue = await restarted.open(QUEUE);
    await expect(summaryOf(queue)).toHaveText(/^\d+ of 100 saved, \d+ failed, \d+ waiting$/);
    await expect(summaryOf(queue)).toHaveText('90 of 100 saved, 10 failed', { timeout: 90_000 });
    expect(titlesIn(restarted)).toEqual(titles.sort());
    expect((await recordsOf(queue, 'pages')).map(({ title }) => `${title}`).sort()).toEqual(titles);
    for (const [url, reason] of reasons) await expect(rowOf(queue, url)).toContainText(reason);
  } finally {
    await restarted.context.close();
  }
});

test('a job cut off after writing its file writes no second one, even if the browser forgot the download', async ({
  server,
  extension,
}) => {
  const urls = ['http://site.test/Forgotten', 'http://site.test/Remembered'];
  for (const url of urls) server.serve({ [url]: pageAbout(url.split('/').at(-1)) });
  const first = await extension.open(QUEUE);
  // The worker never learns that a download has ended.
  await extension.worker.evaluate(() => {
    const { download } = chrome.downloads;
    chrome.downloads.download = ((options) => {
      const started = download(options);
      return options.url.startsWith('blob:') ? new Promise(() => undefined) : started;
    }) as typeof download;
  });
  await paste(first, urls);
  await expect.poll(() => first.evaluate(() => chrome.downloads.search({ state: 'complete' }))).toHaveLength(2);
  await first.evaluate(() => chrome.downloads.erase({ query: ['Forgotten'] }));
  await first.close();
  await stopWorker(extension);

  const queue = await extension.open(QUEUE);
  await expect(summaryOf(queue)).toHaveText('2 of 2 saved');
  expect(titlesIn(extension)).toEqual(['Forgotten', 'Remembered']);
  expect(urls.map((url) => server.requestsFor(url).length)).toEqual([1, 1]);
});

test('a page is decoded by whatever names its encoding, and its bytes and final address are kept', async ({
  server,
  extension,
}) => {
  const TEXT = 'Съешь же еще этих мягких французских булок, да выпей чаю. Это простой текст на русском языке.';
  const cyrillic = (head = '') =>
    Buffer.from(
      Array.from(head + pageAbout('Tea', TEXT), (letter) => letter.charCodeAt(0) - (letter > 'z' ? 0x350 : 0)),
    );
  const sources = {
    bom: ['UTF-16LE', Buffer.from(`\ufeff${pageAbout('Tea', TEXT)}`, 'utf16le'), '; charset=koi8-r'],
    header: ['windows-1251', cyrillic('<meta charset=utf-8>'), '; charset=windows-1251'],
    meta: ['windows-1251', cyrillic('<meta charset=cp1251>'), ''],
    equiv: ['windows-1251', cyrillic('<meta http-equiv=content-type content="text/html; charset=cp1251">'), ''],
    guess: ['windows-1251', cyrillic(), ''],
  } as const;
  for (const [name, [, body, parameter]] of Object.entries(sources)) {
    server.serve({
      [`http://short.test/${name}`]: answer(301, { location: `http://tea.test/${name}` }),
      [`http://tea.test/${name}`]: answer(200, { 'content-type': `text/html${parameter}` }, body),
    });
  }
  const queue = await extension.open(QUEUE);
  await paste(
    queue,
    Object.keys(sources).map((name) => `http://short.test/${name}`),
  );
  await expect(summaryOf(queue)).toHaveText('5 of 5 saved');
  expect(savedFiles(extension).filter((html) => html.includes(TEXT))).toHaveLength(5);
  const versions = (await recordsOf(queue, 'pages')).flatMap((page) => page.versions);
  const archives = await recordsOf(queue, 'archives');
  for (const [name, [encoding, body]] of Object.entries(sources)) {
    const version = versions.find(({ url }) => url === `http://short.test/${name}`);
    expect({ ...archives.find(({ id }) => id === version.id), ...version }).toMatchObject({
      meta: { url: `http://tea.test/${name}`, encoding },
      httpStatus: 200,
      original: { checksum: createHash('sha256').update(body).digest('hex') },
    });
  }
});

test('a page that needs scripts is shown in a tab: when it is a shell, by rule and by choice', async ({
  server,
  extension,
}) => {
  const FILLED = 'Written by a script. '.repeat(20);
  const script = `<script>fetch('/data').then((data) => data.text()).then((text) => (app.textContent = text))</script>`;
  const shell = (title: string) => `<!doctype html><title>${title}</title><div id=app></div>${script}`;
  const full = (title: string) =>
    `${pageAbout(title, 'From the server. '.repeat(80))}<p class=ad>Buy now<div id=app></div>${script}`;
  server.serve({
    'http://app.test/data': FILLED,
    'http://ruled.test/data': FILLED,
    'http://app.test/shell': shell('Shell'),
    'http://app.test/full': full('Fetched'),
    'http://ruled.test/': full('Ruled'),
    'http://app.test/chosen': full('Chosen'),
    'http://app.test/gone/café': answer(404, {}, full('Error')),
    'http://app.test/never': shell('Never'),
  });
  await setRules(extension, [
    { site: 'ruled.test', settings: { render: 'always' } },
    { site: 'app.test', delete: ['.ad'] },
  ]);
  const queue = await extension.open(QUEUE);
  const tabs = extension.context.pages().length;
  await paste(queue, ['http://app.test/shell', 'http://app.test/full', 'http://ruled.test/']);
  await queue.getByLabel('Open in a tab').selectOption('Always');
  await paste(queue, ['http://app.test/chosen', 'http://app.test/gone/caf%C3%A9']);
  await queue.getByLabel('Open in a tab').selectOption('Never');
  await paste(queue, ['http://app.test/never']);
  await expect(summaryOf(queue)).toHaveText('5 of 6 saved, 1 with parts missing, 1 failed', { timeout: 40_000 });

  const holding = (text: string) =>
    titlesIn(extension).filter((title) =>
      savedFiles(extension).some((html) => html.includes(`<title>${title}<`) && html.includes(text)),
    );
  expect(holding(FILLED.trim())).toEqual(['Chosen', 'Ruled', 'Shell']);
  expect(holding('Buy now')).toEqual(['Ruled']);
  await expect(rowOf(queue, '/gone/café')).toContainText('The server does not have it (404).');
  await expect(rowOf(queue, '/never')).toContainText('Incomplete');
  await expect.poll(() => extension.context.pages().length).toBe(tabs);
  expect(await seriousFindings(queue)).toEqual([]);
});

test('a link, the links in a selection, and tabs as they are now can be queued', async ({ server, extension }) => {
  const inward = `http://127.0.0.1:${server.port}/router`;
  const links = `<a href=/one>1</a><p id=some><a href=/two>2</a> <a href=/two>2</a> <a href=#top>Top</a> <a href=mailto:a@b.test>Mail</a> <a href=${inward}>In</a></p><a href=/unselected>3</a>`;
  server.serve({
    'http://site.test/': pageAbout('Links', links),
    'http://site.test/two': pageAbout('Two'),
    'http://site.test/tab': pageAbout('Tab'),
  });
  server.serve({
    'http://members.test/': (request, response) =>
      answer(request.headers.cookie ? 200 : 403, {}, pageAbout('Members'))(request, response),
  });
  await extension.context.addCookies([{ name: 'id', value: '1', url: 'http://members.test/' }]);
  const [queue, other, page] = [
    await extension.open(QUEUE),
    await extension.open('http://site.test/tab'),
    await extension.open('http://site.test/'),
  ];

  await extension.menu(page, 'save-link', { linkUrl: 'http://members.test/' });
  await page.evaluate(() => getSelection().selectAllChildren(document.querySelector('#some')));
  await extension.menu(page, 'save-selected-links');
  await expect(summaryOf(queue)).toHaveText('2 of 3 saved, 1 failed');
  await expect(rowOf(queue, inward)).toContainText('A public page may not read a private address.');
  expect([titlesIn(extension), server.requestsFor(inward)]).toEqual([['Members', 'Two'], []]);

  await extension.menu(page, 'save-selected-tabs');
  await expect(summaryOf(queue)).toHaveText('3 of 4 saved, 1 failed');
  await other.evaluate(() => (document.title = 'Changed since it loaded'));
  const popup = await extension.popup(page);
  await popup.click('Save all tabs');
  await popup.shows('Saving 2 tabs.');
  await expect(summaryOf(queue)).toHaveText('5 of 6 saved, 1 failed');
  expect(titlesIn(extension)).toEqual(['Changed since it loaded', 'Links', 'Links', 'Members', 'Two']);
});

test('the queue takes two at a time from a host, and can be paused, cancelled and retried', async ({
  server,
  extension,
}) => {
  const urls = [1, 2, 3, 4].map((number) => `http://slow.test/${number}`);
  const held = new Map<string, () => void>();
  for (const url of urls)
    server.serve({ [url]: (...exchange) => held.set(url, () => answer(200, {}, pageAbout(url))(...exchange)) });
  const queue = await extension.open(QUEUE);
  const click = (name: string) => queue.getByRole('button', { name, exact: true }).click();
  await queue.getByLabel('Addresses to save').fill(['To read', ...urls, '', urls[0], 'http://late.test/'].join('\r\n'));
  await expect(queue.getByText('1 duplicate is left out.')).toBeVisible();
  await expect(queue.getByText('1 line has no web address')).toBeVisible();
  await click('Add 5 addresses');
  await expect(summaryOf(queue)).toHaveText('0 of 5 saved, 1 failed, 4 waiting');
  await expect(queue.getByText('Reading the page…')).toHaveCount(2);

  await click('Pause');
  await expect(queue.getByText(/^Paused/)).toBeVisible();
  await rowOf(queue, urls[1]).getByRole('button', { name: 'Cancel' }).click();
  await expect.poll(() => held.size).toBe(2);
  held.get(urls[0])();
  await expect(summaryOf(queue)).toHaveText('1 of 5 saved, 1 failed, 1 cancelled, 2 waiting');
  expect(held.size).toBe(2);

  await click('Resume');
  await expect.poll(() => held.size).toBe(4);
  await click('Cancel all');
  server.serve({ 'http://late.test/': pageAbout('Late') });
  await click('Retry failed');
  await expect(summaryOf(queue)).toHaveText('2 of 5 saved, 3 cancelled');
  expect(titlesIn(extension)).toEqual(['Late', urls[0]]);
  await click('Clear finished');
  await expect(queue.getByText(/^Nothing is queued/)).toBeVisible();
});
