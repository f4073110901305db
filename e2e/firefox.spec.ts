import fs from 'node:fs';
import path from 'node:path';
import { PNG } from 'pngjs';
import { readBook } from './support/containers.ts';
import { launchFirefox } from './support/firefox.ts';
import { test as base, expect } from './support/fixtures.ts';
import { png } from './support/pictures.ts';
import { SERIAL, serveSerial } from './support/sample-sites.ts';
import { setRules } from './support/site-rules.ts';
import { WHOLE_PAGE } from './support/queue.ts';

const test = base.extend<{ firefox: Awaited<ReturnType<typeof launchFirefox>> }>({
  async firefox({ server }, use) {
    const firefox = await launchFirefox(server);
    await use(firefox);
    await firefox.close();
  },
});

// Two browsers at once are slow on a busy machine.
test.describe.configure({ timeout: 180_000 });

const FONT = path.resolve(import.meta.dirname, '../node_modules/temml/dist/Temml.woff2');
const RULES = [{ site: 'shop.test', delete: ['.ad'], css: 'h1 { color: rgb(1, 2, 3) }' }];
const PROSE = '<p>The tide went out early that morning, and the boats lay on their sides in the mud until noon.</p>';

const SHOP = `<!doctype html><title>Shop</title><link rel="stylesheet" href="http://static.test/look.css">
  <link rel="stylesheet" href="own.css"><h1>Shop</h1><p id="scripted">𝒜𝒞𝒟</p><aside class="ad">Buy now</aside><p id="initials">𝒜𝒞𝒟</p>
  <img id="guarded" src="http://pictures.test/moved.png"><img id="private" src="mine.png">
  <iframe src="near.html"></iframe><iframe src="http://far.test/"></iframe>
  <div id="closed"></div><p id="adopted">Adopted</p><p id="inserted">Inserted</p><canvas id="drawing" width="40" height="40"></canvas>
  <input id="typed"><input type="password" id="secret"><style id="made"></style>
  <div style="height: 4000px"></div><img id="lazy" width="30" height="30">
  <script>
    document.querySelector('#closed').attachShadow({ mode: 'closed' }).innerHTML = '<div style="height: 37px">In shadow</div>';
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('#adopted { color: rgb(4, 5, 6) }');
    document.adoptedStyleSheets = [sheet];
    made.sheet.insertRule('#inserted { color: rgb(7, 8, 9) }');
    onload = () => document.querySelector('canvas').getContext('2d').drawImage(guarded, 0, 0);
    document.fonts.add(new FontFace('Scripted', 'url(scripted.woff2)'));
    typed.value = 'two boats';
    secret.value = 'hunter' + 2;
    new IntersectionObserver(([seen]) => seen.isIntersecting && (lazy.src = 'lazy.png')).observe(lazy);
  </script>`;

const story = (title: string, more = '') => `<!doctype html><title>${title}</title><nav><a href="/">Site menu</a></nav>
  <article><h1>${title}</h1>${PROSE.repeat(8)}<img src="http://shop.test/lazy.png" width="300" height="300">${more}</article>`;

test.beforeEach(({ server }) => {
  // Uncached and without CORS, so that the extension must fetch it as the page would.
  const pictureFor = (header: string, value: string) => (request, response) =>
    request.headers[header] === value
      ? response.writeHead(200, { 'content-type': 'image/png', 'cache-control': 'no-store' }).end(png(40, 40))
      : response.writeHead(403).end();
  server.serve({
    'http://shop.test/': (_, response) =>
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'set-cookie': 'user=ada' }).end(SHOP),
    'http://shop.test/mine.png': pictureFor('cookie', 'user=ada'),
    'http://shop.test/own.css': '#scripted { font: 40px Scripted; color: rgb(0, 1, 2) }',
    'http://shop.test/lazy.png': png(30, 30),
    'http://shop.test/near.html': '<!doctype html><p>Near frame</p>',
    'http://shop.test/script.woff2': fs.readFileSync(FONT),
    'http://shop.test/scripted.woff2': fs.readFileSync(FONT),
    'http://far.test/': '<!doctype html><p></p><script>document.body.append("Far " + "frame")</script>',
    'http://static.test/look.css': `@font-face { font-family: Script; src: url(http://shop.test/script.woff2) }
      #initials { font: 40px Script }`,
    'http://pictures.test/moved.png': (_, response) => response.writeHead(302, { location: '/guarded.png' }).end(),
    'http://pictures.test/guarded.png': pictureFor('referer', 'http://shop.test/'),
  });
});

/** Runs in a copy of the shop. */
async function describeShop() {
  await document.fonts.ready;
  const one = (selector: string) => document.querySelector<any>(selector);
  return {
    colours: ['#scripted', 'h1', '#adopted', '#inserted'].map((selector) => getComputedStyle(one(selector)).color),
    fonts: Array.from(document.fonts, ({ status }) => status),
    pictures: ['#guarded', '#private', '#lazy'].map((selector) => one(selector).naturalWidth),
    frames: Array.from(document.querySelectorAll('iframe'), ({ srcdoc }) => /\w+ frame/.exec(srcdoc)?.[0]),
    shadowHeight: one('#closed').offsetHeight,
    typed: one('#typed').value,
    unwanted: document.querySelectorAll('.ad, script').length,
  };
}

test('a page with frames, fonts and a site rule, saved in either browser, opens in both', async ({
  firefox,
  extension,
  server,
}) => {
  await firefox.welcome.evaluate(
    (rules) => chrome.storage.local.set({ rules }),
    JSON.stringify({ version: 1, rules: RULES }),
  );
  await setRules(extension, RULES);
  const copies = [
    await firefox.save(await firefox.open('http://shop.test/')),
    await extension.save(await extension.open('http://shop.test/')),
  ];

  server.requests.length = 0;
  for (const copy of copies) {
    expect(copy).toMatchObject({ status: 'saved', problems: [] });
    expect(copy.html).not.toContain('hunter2');
    const [inFirefox, inChromium] = [await firefox.openCopy(copy.fileName), await extension.openCopy(copy.fileName)];
    for (const shown of [await inFirefox.evaluate(describeShop), await inChromium.page.evaluate(describeShop)])
      expect(shown).toEqual({
        colours: ['rgb(0, 1, 2)', 'rgb(1, 2, 3)', 'rgb(4, 5, 6)', 'rgb(7, 8, 9)'],
        fonts: ['loaded', 'loaded'],
        pictures: [40, 40, 30],
        frames: ['Near frame', 'Far frame'],
        shadowHeight: 37,
        typed: 'two boats',
        unwanted: 0,
      });
    await expect(inChromium.page.frameLocator('iframe >> nth=1').locator('body')).toHaveText('Far frame');
    const drawing = PNG.sync.read(await inChromium.page.locator('#drawing').screenshot());
    const middle = (drawing.width * 20 + 20) * 4;
    expect([...drawing.data.subarray(middle, middle + 3)]).toEqual([11, 107, 58]);
    expect(inChromium.requests).toEqual([]);
  }
  expect(server.requests.filter(({ url }) => new URL(url).hostname.endsWith('.test'))).toEqual([]);
});

test('Firefox saves an article as a reading copy and as a book, and lists its links', async ({ firefox, server }) => {
  server.serve({ 'http://news.test/tide': story('Low tide') });
  const page = await firefox.open('http://news.test/tide');
  const { fileName } = await firefox.save(page, { mode: 'article' });
  const text = await (await firefox.openCopy(fileName)).evaluate(() => document.body.innerText);
  expect(text).toMatch(/Low tide.*The tide went out/s);
  expect(text).not.toContain('Site menu');

  const book = await firefox.save(page, { mode: 'article', format: 'epub' });
  expect(readBook(book.fileName).chapters).toEqual([expect.stringContaining('The tide went out')]);

  serveSerial(server, 5);
  const tabId = await firefox.tabIdOf(await firefox.open(SERIAL));
  const listed = await firefox.welcome.evaluate(async (id) => {
    await chrome.scripting.executeScript({
      target: { tabId: id },
      files: ['/content/public-suffixes.js', '/content/links.js'],
    });
    return chrome.tabs.sendMessage(id, { channel: 'links', method: 'read' });
  }, tabId);
  expect(listed.value.chapters).toHaveLength(5);
});

test('Firefox runs the queue, with and without a tab, into the library', async ({ firefox, server }) => {
  server.serve({
    'http://news.test/moved': (_, response) => response.writeHead(301, { location: '/plain' }).end(),
    'http://news.test/plain': story('Plain'),
    'http://news.test/app': '<!doctype html><title>App</title><div id="root"></div><script src="app.js"></script>',
    'http://news.test/app.js': `root.innerHTML = '${PROSE.repeat(5)}'`,
  });
  const jobs = ['moved', 'app', 'gone'].map((name) => ({ url: `http://news.test/${name}`, ...WHOLE_PAGE }));
  await firefox.call('queue', 'add', jobs);

  const options = await firefox.open('/options/index.html#queue');
  const shown = () => options.evaluate(() => document.body.innerText);
  await expect.poll(shown, { timeout: 60_000 }).toMatch(/2 of 3 saved.*1 failed/s);
  const files = fs.readdirSync(firefox.downloads).sort();
  expect(files).toEqual([expect.stringMatching(/App\.html$/), expect.stringMatching(/Plain\.html$/)]);
  for (const file of files)
    expect(fs.readFileSync(path.join(firefox.downloads, file), 'utf8')).toContain('The tide went out');

  await options.evaluate(() => void (location.hash = 'library'));
  await expect.poll(shown).toMatch(/Library.*(App.*Plain|Plain.*App)/s);
});

test('Firefox shows no dialog for a queued page, although it is set to ask where to save', async ({ server }) => {
  server.serve({ 'http://news.test/queued': story('Queued') });
  const asking = await launchFirefox(server, { 'browser.download.useDownloadDir': false });
  try {
    await asking.call('queue', 'add', [{ url: 'http://news.test/queued', ...WHOLE_PAGE }]);
    await expect
      .poll(() => fs.readdirSync(asking.downloads), { timeout: 60_000 })
      .toEqual([expect.stringMatching(/Queued\.html$/)]);
  } finally {
    await asking.close();
  }
});
