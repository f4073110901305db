import { expect } from 'playwright/test';
import { test } from './support/both-browsers.ts';
import { png } from './support/pictures.ts';
import { answer, WHOLE_PAGE } from './support/queue.ts';

const IMAGE = { 'content-type': 'image/png', 'cache-control': 'no-store' };
const SHEET = { 'content-type': 'text/css', 'cache-control': 'no-store' };
const picture = answer(200, IMAGE, png(20, 20));
const backgrounds = (...urls: string[]) => urls.map((url) => `<p style="background:url(${url})">Text</p>`).join('');

/** Answers the page, and is gone by the time of the save. */
function once(route) {
  let asked = 0;
  return (request, response) => (asked++ === 0 ? route : answer(404))(request, response);
}

test('a file is "already broken" only on evidence, also where the page has cleared its record', async ({ shared }) => {
  const { server, extension } = shared;
  server.serve({
    'http://evidence.test/': `<!doctype html><link rel="stylesheet" href="http://cdn.test/was-there.css">
      <link rel="stylesheet" href="file:///no/such.css"><style>p:hover { background: url(http://cdn.test/hover.png) }</style>
      ${backgrounds('cleared.png', 'http://cdn.test/was-there.png', 'http://cdn.test/never-there.png')}
      <button aria-expanded="false">More</button><div hidden>${backgrounds('unseen.png')}</div>`,
    'http://evidence.test/cleared.png': once(picture),
    'http://cdn.test/was-there.png': once(picture),
    'http://cdn.test/was-there.css': once(answer(200, SHEET, 'p { color: red }')),
  });
  const page = await extension.open('http://evidence.test/');
  await page.evaluate(() => {
    performance.clearResourceTimings();
    document.body.style.background = 'url(never-there.png)';
  });
  await page.waitForFunction(() => performance.getEntriesByName('http://evidence.test/never-there.png').length);
  const { problems } = await extension.save(page);
  expect(Object.fromEntries(problems.map(({ url, weight }) => [url, weight]))).toEqual({
    'http://evidence.test/cleared.png': 'lost',
    'http://cdn.test/was-there.png': 'lost',
    'http://cdn.test/was-there.css': 'lost',
    'http://evidence.test/never-there.png': 'broken',
    'http://evidence.test/unseen.png': 'broken',
    'http://cdn.test/hover.png': 'broken',
    'http://cdn.test/never-there.png': 'broken',
    'file:///no/such.css': 'broken',
  });
});

test('another site’s sheet that is gone is "already broken" only if it does nothing to the page', async ({
  shared,
}) => {
  const { server, extension } = shared;
  const sheets = {
    'http://cdn.test/colour.css': 'p { color: red }',
    'http://cdn.test/layout.css': 'p { margin-top: 3000px }',
    'http://cdn.test/fonts.css': '@font-face { font-family: Own; src: local(Own) }',
  };
  const urls = [...Object.keys(sheets), 'http://cdn.test/never-there.css'];
  const links = urls.map((url) => `<link rel="stylesheet" href="${url}">`);
  server.serve({ 'http://sheets.test/': `<!doctype html>${links.join('')}<p>Text` });
  for (const [url, css] of Object.entries(sheets)) server.serve({ [url]: once(answer(200, SHEET, css)) });
  const page = await extension.open('http://sheets.test/');
  await page.evaluate(() => scrollTo(0, 1500));
  const { problems } = await extension.save(page);
  const weights = urls.map((url) => problems.find((problem) => problem.url === url)?.weight);
  expect(weights).toEqual(['lost', 'lost', 'lost', 'broken']);
  await expect(page.locator('p')).toHaveCSS('color', 'rgb(255, 0, 0)');
  expect(await page.evaluate(() => scrollY)).toBe(1500);
});

test("images that the tab must ask its server for again wait their turn outside the browser's queue", async ({
  shared: { server, extension },
}) => {
  // Six at a time these take twelve seconds, and a request has ten for its headers.
  const urls = Array.from({ length: 72 }, (_, index) => `http://uncached.test/${index}.png`);
  let delayMs = 0;
  server.serve({ 'http://uncached.test/': urls.map((url) => `<img src="${url}">`).join('') });
  for (const url of urls) server.serve({ [url]: (_, response) => setTimeout(picture, delayMs, _, response) });
  const page = await extension.open('http://uncached.test/');
  delayMs = 1000;
  expect(await extension.save(page)).toMatchObject({ status: 'saved', problems: [] });
});

test('Firefox follows a redirect to an address in raw UTF-8', async ({ shared: { server }, firefox }) => {
  server.serve({
    'http://menu.test/': '<img src="http://cdn.test/moved.png">',
    'http://cdn.test/moved.png': answer(302, { location: Buffer.from('/café.png').toString('latin1') }),
    'http://cdn.test/café.png': picture,
  });
  const { problems, html } = await firefox.save(await firefox.open('http://menu.test/'));
  expect([problems, html]).toEqual([[], expect.stringContaining('src="data:image/')]);
});

test('a page cannot have files of a site where the user is signed in put into its copy', async ({ shared }) => {
  const { server, extension } = shared;
  await extension.context.addCookies([{ name: 'id', value: '1', url: 'http://bank.test/', sameSite: 'Lax' }]);
  const signedIn = (route) => (request, response) => (request.headers.cookie ? route : answer(403))(request, response);
  const drawing = '<svg xmlns="http://www.w3.org/2000/svg"><text>balance</text></svg>';
  server.serve({
    'http://blog.test/': `<link rel="stylesheet" href="http://bank.test/a.css"><img src="http://bank.test/a.svg">
      ${backgrounds('http://bank.test/a.png')}`,
    'http://bank.test/a.css': signedIn(answer(200, SHEET, 'p::after { content: "balance" }')),
    'http://bank.test/a.svg': signedIn(answer(200, { 'content-type': 'image/svg+xml' }, drawing)),
    'http://bank.test/a.png': signedIn(picture),
  });
  const { html } = await extension.save(await extension.open('http://blog.test/'));
  expect(html).not.toMatch(/balance|data:image/);
  expect(server.requests.filter(({ url, headers }) => url.includes('bank.test') && headers.cookie)).toEqual([]);
});

const POLICIES = {
  default: {},
  header: { headers: { 'referrer-policy': 'no-referrer' } },
  generous: { headers: { 'referrer-policy': 'unsafe-url', 'content-security-policy': "connect-src 'none'" } },
  meta: { markup: '<meta name="referrer" content="same-origin">' },
  attribute: { attribute: 'referrerpolicy="no-referrer"' },
  sheet: { sheetHeaders: { 'referrer-policy': 'no-referrer' } },
};

for (const saver of ['chromium', 'firefox', 'queue']) {
  test(`the Referer is the one that the page itself sent: ${saver}`, async ({ shared, firefox }) => {
    const { server, extension } = shared;
    const browser: any = saver === 'firefox' ? firefox : extension;
    for (const [name, policy] of Object.entries<any>(POLICIES)) {
      const { headers, markup = '', attribute = '', sheetHeaders } = policy;
      const [site, cdn] = [`http://${name}.${saver}.test`, `http://cdn.test/${saver}/${name}`];
      const html = `<!doctype html>${markup}<link rel="stylesheet" href="${cdn}/far.css" ${attribute}>
        <link rel="stylesheet" href="/near.css"><img src="${cdn}/img.png" ${attribute}><h1>Far</h1><h2>Near</h2>
        <input type="image" src="${cdn}/button.png">`;
      const sheet = (css: string) => answer(200, { ...SHEET, ...sheetHeaders }, css);
      const files = {
        [`${cdn}/far.css`]: sheet(`h1 { background: url(http://pictures.test/${saver}/${name}.png) }`),
        [`http://pictures.test/${saver}/${name}.png`]: picture,
        [`${cdn}/near.png`]: picture,
        [`${cdn}/img.png`]: picture,
        [`${cdn}/button.png`]: picture,
      };
      server.serve({
        ...files,
        [`${site}/story?page=2`]: answer(200, headers, html),
        [`${site}/near.css`]: sheet(`h2 { background: url(${cdn}/near.png) }`),
      });
      const referrers = () =>
        Object.keys(files).map((url) => [url, [...new Set(server.requestsFor(url).map((one) => one.headers.referer))]]);
      const page = await browser.open(`${site}/story?page=2`);
      await expect.poll(() => Object.keys(files).every((url) => server.requestsFor(url).length > 0)).toBe(true);
      const ofPage = referrers();
      server.requests.length = 0;
      const { problems } =
        saver === 'queue'
          ? await extension.worker.evaluate(
              (url) => (globalThis as any).commandLine.save({ url, mode: 'page', format: 'html', render: 'never' }),
              page.url(),
            )
          : await browser.save(page);
      expect.soft([problems, referrers()]).toEqual([[], ofPage]);
      await page.close();
    }
  });
}

for (const render of ['never', 'always']) {
  test(`a queued link gets the cookies of a click, a typed address all: render ${render}`, async ({
    shared,
    firefox,
  }) => {
    const { server, extension } = shared;
    const site = `http://members-${render}.test`;
    server.serve({
      [`${site}/in`]: answer(200, { 'set-cookie': ['strict=1; SameSite=Strict', 'lax=1; SameSite=Lax'] }, 'In'),
    });
    const jobsOf = (name: string) =>
      Object.entries({ typed: undefined, own: `${site}/in`, linked: 'http://blog.test/' }).map(([way, foundOn]) => {
        server.serve({ [`${site}/${name}/${way}`]: `<title>${way}</title>Text` });
        return { url: `${site}/${name}/${way}`, ...WHOLE_PAGE, render, foundOn };
      });
    await Promise.all([extension.open(`${site}/in`), firefox.open(`${site}/in`)]);
    const [inChromium, inFirefox] = [jobsOf('chromium'), jobsOf('firefox')];
    const options = await extension.open('/options/index.html');
    await options.evaluate(
      (payload) => chrome.runtime.sendMessage({ channel: 'queue', method: 'add', payload }),
      inChromium,
    );
    await firefox.call('queue', 'add', inFirefox);
    for (const jobs of [inChromium, inFirefox]) {
      await expect
        .poll(
          () => jobs.map(({ url }) => server.requestsFor(url).map(({ headers }) => headers.cookie ?? 'no cookie')[0]),
          { timeout: 30_000 },
        )
        .toEqual(['strict=1; lax=1', 'strict=1; lax=1', 'lax=1']);
    }
  });
}
