import fs from 'node:fs';
import path from 'node:path';
import { alone, inSite, prose, SIGN_IN_FORM } from '../src/testing/sample-stand-ins.ts';
import { test } from './support/command-line.ts';
import { readBook } from './support/containers.ts';
import { launchFirefox } from './support/firefox.ts';
import { expect } from './support/fixtures.ts';
import { titles } from './support/library.ts';
import { answer, LIBRARY, paste, QUEUE, recordsOf, rowOf } from './support/queue.ts';

const TIDES = 'http://post.test/news/17';
const ARTICLE = inSite('Spring tides', `<h1>Spring tides</h1>${prose(30)}`);
const SIGN_IN = alone('Kirjaudu', `<h1>Tervetuloa</h1>${SIGN_IN_FORM}`);
const NOT_FOUND = answer(404, {}, inSite('Hups', '<h1>Hups</h1>'));
const redirectTo = (location: string) => answer(302, { location });
const standIn = (kind: string, more = {}) => ({
  subject: 'page',
  reason: 'stand-in',
  weight: 'lost',
  standIn: kind,
  ...more,
});

test("a tab's 404 is amber and buries nothing, until the user accepts it", async ({ server, extension }) => {
  server.serve({ [TIDES]: ARTICLE });
  const page = await extension.open(TIDES);
  await extension.save(page);
  server.serve({ [TIDES]: NOT_FOUND });
  await page.reload();
  expect((await extension.save(page)).problems).toEqual([standIn('error', { status: 404 })]);
  const library = await extension.open(LIBRARY);
  await expect(titles(library)).toHaveText(['Spring tides']);

  const popup = await extension.popup(page);
  await popup.shows(
    /not the page\s+The site sent an error page instead \(404\)\s+The library still shows the earlier copy/,
  );
  await popup.click('Accept as the page');
  await expect.poll(() => popup.evaluate(() => document.querySelector('.result').className)).toContain('good');
  await popup.close();
  await expect(titles(library)).toHaveText(['Hups']);
  expect((await extension.save(page)).problems).toEqual([]);
});

test('Firefox tells an error in a tab, and a redirect from a sign-in page that was asked for', async ({ server }) => {
  server.serve({
    [TIDES]: answer(500, {}, ARTICLE),
    'http://post.test/mine': redirectTo('/login?next=mine'),
    'http://post.test/login': SIGN_IN,
  });
  const firefox = await launchFirefox(server);
  const problemsAt = async (url: string) => (await firefox.save(await firefox.open(url))).problems;
  try {
    expect(await problemsAt(TIDES)).toEqual([standIn('error', { status: 500 })]);
    expect(await problemsAt('http://post.test/mine')).toEqual([standIn('sign-in')]);
    expect(await problemsAt('http://post.test/login')).toEqual([]);
    server.serve({ [TIDES]: ARTICLE });
    expect(await problemsAt(TIDES)).toEqual([]);
    server.serve({ [TIDES]: SIGN_IN });
    expect(await problemsAt(TIDES)).toEqual([standIn('sign-in')]);
  } finally {
    await firefox.close();
  }
});

test('the queue names what came, however it was redirected, and a row can be accepted', async ({
  server,
  extension,
}) => {
  server.serve({
    'http://a.test/report': redirectTo('http://id.test/portti'),
    'http://b.test/report': '<script>location.replace("http://id.test/portti")</script>',
    'http://c.test/docs/index.html': '<meta http-equiv=refresh content="0; url=/">',
    'http://c.test/': ARTICLE,
    'http://id.test/portti': SIGN_IN,
  });
  const queue = await extension.open(QUEUE);
  await paste(queue, ['http://a.test/report', 'http://b.test/report', 'http://c.test/docs/index.html']);
  const rows = { 'a.test': 'a request to sign in', 'b.test': 'a request to sign in', 'c.test': 'its front page' };
  for (const [host, what] of Object.entries(rows))
    await expect(rowOf(queue, host)).toContainText(new RegExp(`Not the page.*The site sent ${what}`), {
      timeout: 45_000,
    });
  await rowOf(queue, 'c.test').getByRole('button', { name: 'Accept as the page' }).click();
  await expect(rowOf(queue, 'c.test').locator('.status')).toHaveText('Saved');
  expect((await recordsOf(queue, 'pages')).map(({ title }) => title).filter(Boolean)).toEqual(['Spring tides']);
});

test('the command line names a wall in the place of the page, and the pages that an article lacks', async ({
  server,
  shell,
}) => {
  server.serve({ [TIDES]: ARTICLE });
  await shell.stillpage(`save ${TIDES} --profile me`);
  const pager = '<p class=pager><a href="?page=2">2</a> <a href="?page=3">3</a>';
  const story = 'http://post.test/story';
  server.serve({
    [TIDES]: SIGN_IN,
    [story]: inSite('Story', `<article><h1>Story</h1>${prose(12)}${pager}</article>`),
    [`${story}?page=2`]: redirectTo(story),
    [`${story}?page=3`]: inSite('Story', '<h1>Story</h1><p>Dieser Artikel ist nur für Abonnenten.'),
  });
  const walled = await shell.stillpage(`save ${TIDES} --profile me --strict`);
  expect(walled.status).toBe(1);
  expect(walled.stderr).toMatch(/Not the page: The site sent a request to sign in instead\s+The library still shows/);

  const [joined, refused] = JSON.parse(
    (await shell.stillpage(`save ${story} ${TIDES} --article --profile me --json`)).stdout,
  );
  expect(joined.problems).toEqual([
    { subject: 'page', reason: 'leads-back', weight: 'lost', url: `${story}?page=2` },
    standIn('paywall', { url: `${story}?page=3` }),
  ]);
  expect(refused).toMatchObject({ status: 'failed', reason: 'stand-in', message: /sign in/ });
  const listed = JSON.parse((await shell.stillpage('library --profile me --json')).stdout);
  expect(listed.map(({ title }) => title).sort()).toEqual(['Spring tides', 'Story']);
});

test('a chapter that is a stand-in stays out of the book, and goes in once it is accepted', async ({
  server,
  extension,
}) => {
  const at = (n: number) => `http://tales.test/tide/${n}`;
  const chapters = [1, 2, 3].map((n) => ({ url: at(n), title: `Chapter ${n}`, fetch: true }));
  const work = { url: 'http://tales.test/tide/', title: 'Tide' };
  server.serve({
    [work.url]: inSite(
      'Tide',
      `<h1>Tide</h1>${chapters.map(({ url, title }) => `<p><a href=${url}>${title}</a>`).join('')}`,
    ),
    [at(1)]: inSite('Chapter 1', '<h1>Chapter 1</h1><p>Tomorrow we try again.'),
    [at(2)]: redirectTo(work.url),
    [at(3)]: inSite('Tide', '<h1>Under maintenance</h1><p>So read the sign on the lighthouse door.'),
  });
  const queue = await extension.open(QUEUE);
  const update = (order: object) =>
    queue.evaluate((payload) => chrome.runtime.sendMessage({ channel: 'series', method: 'save', payload }), {
      work,
      kind: 'epub',
      skipped: [],
      ...order,
    });
  const file = path.join(extension.downloads, 'Tide (tales.test)/Tide.epub');
  const book = async () => {
    await expect.poll(async () => (await recordsOf(queue, 'series'))[0].outcome, { timeout: 45_000 }).toBeDefined();
    return fs.existsSync(file) ? readBook(file).chapters.join() : '';
  };
  await update({ chapters });
  expect(await book()).toMatch(/we try again.*its front page or a list.*a maintenance notice/s);
  expect(await book()).not.toContain('lighthouse door');

  await rowOf(queue, 'Chapter 3').getByRole('button', { name: 'Accept as the page' }).click();
  await expect(rowOf(queue, 'Chapter 3').locator('.status')).toHaveText('Saved');
  await update({ chapters });
  expect(await book()).toContain('lighthouse door');
});

test('a watch that meets a sign-in form says so, keeps its name, and finds the next real change', async ({
  server,
  extension,
}) => {
  server.serve({ [TIDES]: ARTICLE, 'http://post.test/login': SIGN_IN });
  const options = await extension.open('/options/index.html#automatic');
  await options.getByLabel('Address to watch').fill(TIDES);
  await options.getByRole('button', { name: 'Watch', exact: true }).click();
  const row = rowOf(options, 'Spring tides');
  await expect(row).toContainText('Looked just now');

  server.serve({ [TIDES]: redirectTo('/login') });
  await row.getByRole('button', { name: 'Look now' }).click();
  await expect(row).toContainText('The site sent a request to sign in instead. Open');
  expect(await recordsOf(options, 'watches')).toMatchObject([
    { title: expect.stringMatching(/^Spring tides/), news: { kind: 'gone' } },
  ]);

  for (const news of ['All trains are cancelled', 'Buses leave from gate 4']) {
    server.serve({ [TIDES]: alone('Service update', `<p>${news}`) });
    await row.getByRole('button', { name: 'Look now' }).click();
    await expect(row).toContainText(news, { timeout: 30_000 });
  }

  server.serve({ [TIDES]: ARTICLE.replace('<h1>Spring', '<h1>Neap') });
  await row.getByRole('button', { name: 'Look now' }).click();
  await expect(row).toContainText(/Spring.*Neap/s, { timeout: 30_000 });
});
