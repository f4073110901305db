import { seriousFindings } from './support/accessibility.ts';
import { AUTOMATIC, choose, libraryLines, test } from './support/automatic.ts';
import { expect } from './support/fixtures.ts';
import { pageAbout, recordsOf, savedFiles } from './support/queue.ts';

const WITNESS = `<script>
  window.disturbances = [];
  window.listen = () => {
    for (const type of ['scroll', 'blur', 'focusin']) addEventListener(type, () => disturbances.push(type), true);
    new MutationObserver(() => disturbances.push('change')).observe(document, { subtree: true, attributes: true, childList: true });
  };
</script>`;

const LONG_READ = `${pageAbout('Long read')}${WITNESS}<p style="position: fixed; top: 0">Menu<p style="height: 900px">
  <input><p style="height: 3000px"><div style="opacity: 0">Shown once it is scrolled to</div>`;

const APP = `${pageAbout('Inbox')}<script>
  async function go(path) {
    history.pushState(null, '', path);
    const text = await (await fetch('/letter.txt')).text();
    document.title = document.querySelector('h1').textContent = text;
  }
</script>`;

test('with everything off, nothing is put into a page, sent, or even listened for', async ({ server, permitted }) => {
  server.serve({ 'http://news.test/': APP });
  await permitted.worker.evaluate(() => {
    const calls = ((globalThis as any).calls = []);
    for (const [owner, name] of [
      [chrome.scripting, 'executeScript'],
      [chrome.tabs, 'sendMessage'],
      [globalThis, 'fetch'],
    ] as any)
      owner[name] = () => calls.push(name);
  });
  const page = await permitted.open('http://news.test/');
  await page.evaluate(() => history.pushState(null, '', '/next'));
  await permitted.worker.evaluate(() => chrome.bookmarks.create({ url: 'http://news.test/next' }));
  const options = await permitted.open(AUTOMATIC);
  await expect(options.getByRole('checkbox', { checked: false })).toHaveCount(2);
  expect(await seriousFindings(options)).toEqual([]);

  const state = await permitted.worker.evaluate(async () => ({
    calls: (globalThis as any).calls,
    followsTabs: chrome.tabs.onUpdated.hasListeners(),
    scripts: await chrome.scripting.getRegisteredContentScripts(),
    alarms: await chrome.alarms.getAll(),
    badge: await chrome.action.getBadgeText({}),
  }));
  expect(state).toEqual({ calls: [], followsTabs: false, scripts: [], alarms: [], badge: '' });
  const asked = server.requests.map(({ url }) => url).filter((url) => /\.test\/(?!favicon)/.test(url));
  expect([asked, await libraryLines(permitted)]).toEqual([['http://news.test/'], []]);
});

test('a site, a recording and a bookmark save pages as they stand, and only what is new', async ({
  server,
  permitted: extension,
}) => {
  const library = () => expect.poll(() => libraryLines(extension), { timeout: 30_000 });
  const badge = () => expect.poll(() => extension.worker.evaluate(() => chrome.action.getBadgeText({})));
  server.serve({
    'http://blog.test/': LONG_READ,
    'http://app.test/': APP,
    'http://app.test/letter.txt': (_, response) => setTimeout(() => response.end('A letter'), 1500),
    ...Object.fromEntries(['bank', 'synced', 'kept'].map((name) => [`http://${name}.test/`, pageAbout(name)])),
  });

  const page = await extension.open('http://blog.test/');
  await page.locator('input').focus();
  const scrolled = await page.evaluate(() => (scrollTo(0, 700), scrollY));
  const popup = await extension.popup(page);
  await popup.click('Watch or auto-save');
  await page.evaluate('listen()');
  await choose(popup, 'Pages of blog.test', 'always');
  await library().toEqual(['http://blog.test/ visit']);
  expect(await page.evaluate('[disturbances, scrollY, document.activeElement.tagName]')).toEqual([
    [],
    scrolled,
    'INPUT',
  ]);
  const [{ problems }] = await recordsOf(extension.worker, 'details');
  expect(problems).toEqual([{ subject: 'content', reason: 'not-scrolled', weight: 'lost' }]);
  await popup.close();

  const options = await extension.open(AUTOMATIC);
  await options.getByLabel('Site never to save').fill('https://www.bank.test/');
  await options.keyboard.press('Enter');
  await options.getByLabel('Tags for the recording').fill('Thesis');
  await options.getByLabel('Record what I visit').check();
  await badge().toBe('REC');
  await extension.open('http://bank.test/');
  await page.reload();
  await library().toEqual(['http://blog.test/ #thesis visit']);
  const app = await extension.open('http://app.test/');
  await library().toHaveLength(2);
  await app.evaluate('go("/letter")');
  await library().toHaveLength(3);
  expect((await recordsOf(extension.worker, 'pages')).map(({ title }) => title)).toEqual([
    'Long read',
    'Inbox',
    'A letter',
  ]);
  await options.bringToFront();
  await options.getByLabel('Record what I visit').uncheck();
  await badge().toBe('');

  await options.getByLabel('Save the open tab when I bookmark it').check();
  await expect
    .poll(() => options.evaluate(() => chrome.storage.local.get()))
    .toMatchObject({ automatic: { savesBookmarked: true } });
  await extension.open('http://synced.test/');
  await extension.worker.evaluate(async () => {
    await Promise.all(['http://synced.test/', 'http://other.test/'].map((url) => chrome.bookmarks.create({ url })));
    // Bookmarks that come within half a second are one import. Timers of one worker fire in order.
    await new Promise((resolve) => setTimeout(resolve, 1000));
  });
  await extension.open('http://kept.test/');
  await extension.worker.evaluate(() => chrome.bookmarks.create({ url: 'http://kept.test/' }));
  await library().toEqual([
    'http://blog.test/ #thesis visit',
    'http://app.test/ #thesis visit',
    'http://app.test/letter #thesis visit',
    'http://kept.test/ bookmark',
  ]);
  expect([savedFiles(extension), server.requestsFor('http://other.test/')]).toEqual([[], []]);
});
