/** Uses the first release as a user would, and records it. The argument is its dist/chrome. */
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'playwright/test';
import type { Extension } from '../support/extension.ts';
import { png } from '../support/pictures.ts';
import { answer, LIBRARY, pageAbout, paste, QUEUE, rowOf, summaryOf } from '../support/queue.ts';
import { COMIC, COMIC_DESCRIPTOR, SERIAL, serialChapter, serveComic, serveSerial } from '../support/sample-sites.ts';
import type { Server } from '../support/server.ts';
import { setRules } from '../support/site-rules.ts';
import { record } from './record.ts';

const HARD_PAGES = [
  'frames-origins',
  'svg-external-sprite',
  'font-icon-ligatures',
  'shadow-nested-slots',
  'charset-windows-1251',
];
const NEWS = 'http://news.test/';

let server: Server;
let extension: Extension;

await record(async (...started) => {
  [server, extension] = started;
  await setRules(extension, [
    { site: 'comics.test', descriptor: COMIC_DESCRIPTOR },
    { site: 'news.test', delete: ['.ad'] },
  ]);
  await extension.setSettings({ fileName: '{site} {title}' });
  await saveTabs();
  await saveSeries(COMIC, 'cbz');
  await saveSeries(SERIAL, 'articles');
  await useQueue();

  const library = await extension.open(LIBRARY);
  await library.getByRole('searchbox').fill('flood');
  await rowOf(library, 'flood').getByRole('button', { name: 'Tags' }).click();
  await library.keyboard.type('weather, river\n');
});

async function save(url: string, command?: string) {
  const page = await extension.open(url);
  expect(await extension.save(page, command)).toMatchObject({ status: 'saved' });
  await page.close();
}

async function saveTabs() {
  for (const name of HARD_PAGES) {
    const folder = path.join(import.meta.dirname, '../pages', name);
    const { url, hosts } = JSON.parse(fs.readFileSync(path.join(folder, 'page.json'), 'utf8'));
    for (const [host, inner] of Object.entries<string>(hosts)) server.serveFolder(host, path.join(folder, inner));
    await save(url);
  }
  // A page that changes and changes back, and is then found unchanged.
  server.serve({ [`${NEWS}river.png`]: png(120, 80, (x, y) => [x * 2, y * 3, (x * y) % 256]) });
  for (const text of ['The river is calm.', 'A flood is coming.', 'The river is calm.', 'The river is calm.']) {
    server.serve({ [NEWS]: pageAbout('News', `${text}<p><img src=river.png><p>Seen from the bridge.<p class=ad>Buy`) });
    await save(NEWS);
  }
  serveSerial(server, 2);
  serveComic(server, 2);
  await save(serialChapter(1));
  await save(serialChapter(1), 'save-article');
}

async function saveSeries(url: string, kind: string) {
  const popup = await extension.popup(await extension.open(url));
  await popup.click('Save links…');
  await popup.shows('Reverse order');
  await popup.evaluate(
    (value) =>
      Object.assign(document.querySelector('select'), { value }).dispatchEvent(new Event('change', { bubbles: true })),
    kind,
  );
  await popup.shows(/Save \d pages?/);
  await popup.click(/Save \d pages?/.exec(await popup.text())[0]);
  await popup.shows(/Saved in/);
  await popup.close();
}

/** Leaves jobs that are saved, failed and waiting. So many missing pictures give a file a byte order mark. */
async function useQueue() {
  const pictures = Array.from(
    { length: 20 },
    (_, index) => `<img src="/gone/picture-${index}.png" width=300 height=200>`,
  );
  server.serve({
    'http://short.test/tea': answer(301, { location: 'http://tea.test/' }),
    'http://tea.test/': pageAbout('Thé 東京', `<img src=${NEWS}river.png> <code>data:image/png;base64,AAAA</code>`),
    'http://tea.test/gallery': pageAbout('Gallery', pictures.join('')),
  });
  const queue = await extension.open(QUEUE);
  await paste(queue, ['http://short.test/tea', 'http://tea.test/gallery', 'http://tea.test/gone']);
  await expect(summaryOf(queue)).toHaveText(/1 failed$/);
  await queue.evaluate(() => chrome.runtime.sendMessage({ channel: 'queue', method: 'setPaused', payload: true }));
  await paste(queue, ['http://tea.test/waiting']);
  await expect(summaryOf(queue)).toHaveText(/1 waiting$/);
}
