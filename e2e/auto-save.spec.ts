import type { Page } from 'playwright';
import { seriousFindings } from './support/accessibility.ts';
import { AUTOMATIC, choose, libraryLines, test } from './support/automatic.ts';
import type { Extension } from './support/extension.ts';
import { expect } from './support/fixtures.ts';
import { stopWorker } from './support/interruptions.ts';
import { png } from './support/pictures.ts';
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
  await library().toEqual(['http://blog.test/ #thesis visit visit']);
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
    'http://blog.test/ #thesis visit visit',
    'http://app.test/ #thesis visit',
    'http://app.test/letter #thesis visit',
    'http://kept.test/ bookmark',
  ]);
  expect([savedFiles(extension), server.requestsFor('http://other.test/')]).toEqual([[], []]);
});

const long = (rest: string, script: string) =>
  `${pageAbout('Long')}<style>.tall { height: 900px }</style>${'<p class="tall">A paragraph.</p>'.repeat(3)}${rest}<script>${script}</script>`;
const whenSeen = (then: string) =>
  `new IntersectionObserver(([entry]) => { if (entry.isIntersecting) { ${then} } }).observe(document.querySelector('#last'))`;

/** Each has its last words or picture only once it is scrolled to its end, but for the first. */
const GROWING = {
  ordinary: long('<p id="last">The end.</p><div id="spare"></div>', whenSeen(`document.body.className = 'read'`)),
  ending: long('<div id="last"></div>', whenSeen(`last.textContent = 'The end.'`)),
  waiting: long('<div id="last">Loading…</div>', `onscroll = () => (last.textContent = 'The end.')`),
  picture: long('<p>The end.</p><img id="last" width="300" height="200">', whenSeen(`last.src = 'late.png'`)),
  unannounced: long('', `addEventListener('scroll', () => document.body.append('The end.'), { once: true })`),
};

const record = ({ worker }: Extension) =>
  worker.evaluate(() => chrome.storage.local.set({ automatic: { version: 1, isRecording: true } }));

/** The saves of each page, by its host's first name, each with its status and its text. */
async function savesByHost(own: Page) {
  const [pages, archives, details] = await Promise.all(
    ['pages', 'archives', 'details'].map((store) => recordsOf(own, store)),
  );
  const described = ({ id, status, isOutranked }) => {
    const place = archives.findIndex((archive) => archive.id === id);
    return { status, isOutranked, text: details[place]?.text, pictures: archives[place]?.assets.length };
  };
  return Object.fromEntries(
    pages.map(({ url, versions }) => [new URL(url).host.split('.')[0], versions.map(described)]),
  );
}

test('a cut copy is marked, and gives way to what the reader scrolls to, even after the worker has stopped', async ({
  server,
  extension,
}) => {
  for (const [name, page] of Object.entries(GROWING)) server.serve({ [`http://${name}.test/`]: page });
  server.serve({ 'http://picture.test/late.png': png(300, 200) });
  const own = await extension.open(AUTOMATIC);
  const saves = () => expect.poll(() => savesByHost(own), { timeout: 30_000 });
  await record(extension);
  const pages = await Promise.all(Object.keys(GROWING).map((name) => extension.open(`http://${name}.test/`)));
  const [whole, cut] = [{ status: 'saved' }, { status: 'incomplete' }];
  await saves().toMatchObject({
    ordinary: [whole],
    ending: [cut],
    waiting: [cut],
    picture: [cut],
    unannounced: [whole],
  });

  await stopWorker(extension);
  for (const page of pages) await page.evaluate(() => scrollTo(0, 1e5));
  const ended = { ...whole, text: expect.stringMatching(/The end\.$/) };
  await saves().toMatchObject({
    ordinary: [ended],
    ending: [ended],
    waiting: [ended],
    picture: [{ ...ended, pictures: 1 }],
    unannounced: [ended],
  });

  // Nothing on this page tells that it has more, but the library knows.
  await pages.at(-1).goto('about:blank');
  await pages.at(-1).goto('http://unannounced.test/');
  await saves().toMatchObject({ unannounced: [ended, { ...cut, isOutranked: true }] });
});

test('the rows that a list has recycled are all in the one copy, and not mixed with those of another list', async ({
  server,
  extension,
}) => {
  server.serve({
    'http://rows.test/': `${pageAbout('Rows')}<button onclick="kind = 'Other'; draw()">Other</button>
      <style>#pane { height: 500px; overflow: auto } #list { position: relative; height: 3000px } #list p { position: absolute; margin: 0; width: 100%; height: 50px }</style>
      <div id="pane" onscroll="draw()"><div id="list"></div></div><script>
        var kind = 'Row';
        function draw() {
          const rows = Array.from({ length: 10 }, (_, n) => Math.floor(pane.scrollTop / 50) + n);
          list.innerHTML = rows.map((n) => '<p style="top:' + n * 50 + 'px">' + kind + ' ' + n).join('');
        }
        draw();
      </script>`,
  });
  const own = await extension.open(AUTOMATIC);
  const rowsOfSaves = () =>
    expect.poll(async () => (await savesByHost(own)).rows?.map(({ text }) => text?.match(/(Row|Other) \d+/g)), {
      timeout: 30_000,
    });
  const rows = (kind: string, from: number, to: number) =>
    Array.from({ length: to - from }, (_, n) => `${kind} ${from + n}`);
  await record(extension);
  const page = await extension.open('http://rows.test/');
  await rowsOfSaves().toEqual([rows('Row', 0, 10)]);
  // At a reader's pace: a row that shows for a single frame is not remembered.
  const read = (views: number) =>
    page.locator('#pane').evaluate(async (pane, count) => {
      for (let step = 0; step < 30 * Math.abs(count); step++) {
        pane.scrollTop += Math.sign(count) * (step % 3 === 0 ? 20 : 15);
        await new Promise(requestAnimationFrame);
      }
    }, views);
  await read(4);
  await rowsOfSaves().toEqual([rows('Row', 0, 50)]);
  await page.getByRole('button').click();
  await read(1);
  await rowsOfSaves().toEqual([rows('Row', 0, 50), expect.not.arrayContaining(['Row 0'])]);
});
