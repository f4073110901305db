import { expect } from 'playwright/test';
import { driversOf, test } from './support/both-browsers.ts';
import { restartAllowedInPrivate } from './support/extension.ts';
import { test as alone } from './support/fixtures.ts';
import { stopWorker } from './support/interruptions.ts';
import { openHighlighter, panelIn } from './support/marks.ts';
import { answer, pageAbout, recordsOf } from './support/queue.ts';

/** It takes every key for a shortcut before anything else hears it, and its policy allows no frame and no style. */
const SHORTCUTS = answer(
  200,
  { 'content-type': 'text/html', 'content-security-policy': "default-src 'none'; script-src 'unsafe-inline'" },
  `${pageAbout('Herons', 'The heron waits.')}<script>
    window.heard = [];
    for (const target of [window, document])
      for (const type of ['keydown', 'keypress', 'keyup', 'beforeinput', 'input'])
        target.addEventListener(type, (event) => { heard.push(type); event.preventDefault(); event.stopImmediatePropagation(); }, true);
  </script>`,
);

/** The page's note, then the note and the colour of each highlight. */
const shownIn = (view) =>
  view.evaluate(() =>
    [...document.querySelectorAll<HTMLInputElement>('.marks-panel :is(textarea, .swatch:checked)')].map((field) =>
      field.type === 'radio' ? field.ariaLabel : field.value,
    ),
  );
const click = (view, selector: string) => view.$eval(selector, (element) => element.click());
const focus = (view, selector: string) => view.$eval(selector, (element) => element.focus());

for (const browser of ['Chromium', 'Firefox'] as const) {
  test(`${browser}: panels and readers stay in step, and the page hears no key of a note`, async ({
    shared,
    firefox,
  }) => {
    const driver = driversOf(shared, firefox)[browser];
    const url = 'http://in-step.test/';
    shared.server.serve({ [url]: SHORTCUTS });
    async function openLive() {
      const page = await driver.open(url);
      await page.bringToFront();
      if (browser === 'Chromium') await openHighlighter(shared.extension, page as never);
      else await firefox.call('marking', 'open', await firefox.tabIdOf(page as never));
      return { page, panel: await panelIn(page) };
    }
    const expectAll = async (views: unknown[], shown: string[]) => {
      for (const view of views) await expect.poll(() => shownIn(view)).toEqual(shown);
    };

    const first = await openLive();
    await first.page.keyboard.type('heron waits');
    await first.page.keyboard.press('Enter');
    await first.page.keyboard.type('Just 1 grey bird');
    await expectAll([first.panel], ['', 'Just 1 grey bird', 'Yellow']);
    expect(await first.page.evaluate('[heard, frames.length]')).toEqual([[], 0]);
    expect(
      await first.panel.evaluate(() => [getComputedStyle(document.body).margin, innerHeight > 250 && innerWidth]),
    ).toEqual(['0px', 320]);
    const saved = await driver.save(first.page);
    expect([saved.problems, saved.html.includes('<iframe')]).toEqual([[], false]);

    const second = await openLive();
    const reader: any = await driver.open(`/options/index.html#library/${saved.archiveId}?find=grey`);
    const views = [first.panel, second.panel, reader];
    await expectAll(views, ['', 'Just 1 grey bird', 'Yellow']);
    await focus(reader, '.marks-entry textarea');
    await reader.$eval('.marks-entry textarea', (field) => {
      field.value = `Seen: ${field.value}`;
      field.dispatchEvent(new Event('input'));
    });
    await click(second.panel, '.swatch[aria-label=Blue]');
    await expectAll(views, ['', 'Seen: Just 1 grey bird', 'Blue']);

    // The caret has stayed after the last word.
    await first.page.bringToFront();
    await first.page.keyboard.type('!');
    await expectAll(views, ['', 'Seen: Just 1 grey bird!', 'Blue']);
    await click(second.panel, '.marks-entry .link');
    await expectAll(views, ['']);
    await click(second.panel, '.notice .link');
    await expectAll(views, ['', 'Seen: Just 1 grey bird!', 'Blue']);
    for (const page of [first.page, second.page, reader]) await page.close();
  });
}

alone(
  'a view that has missed a note does not remove it, and a stopped worker misses no edit',
  async ({ server, extension }) => {
    server.serve({ 'http://stale.test/': pageAbout('Herons', 'The heron waits.') });
    const page = await extension.open('http://stale.test/');
    await openHighlighter(extension, page);
    const panel = await panelIn(page);
    await page.keyboard.type('heron waits\n');
    const { archiveId } = await extension.save(page);
    const reader = await extension.open(`/options/index.html#library/${archiveId}?find=waits`);
    await expect(reader.getByLabel('Add a note')).toBeVisible();
    // Straight into the database, so that no view hears of it.
    const [stored] = await recordsOf(reader, 'pages');
    stored.highlights[0].note = 'Unseen';
    await reader.evaluate(async (record) => {
      const ended = (request: IDBRequest) =>
        new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
      await ended(
        (await ended(indexedDB.open('stillpage'))).transaction('pages', 'readwrite').objectStore('pages').put(record),
      );
    }, stored);
    await click(panel, '.marks-entry .link');
    await expect(panel.getByText('was not removed')).toBeVisible();
    expect(await shownIn(panel)).toEqual(['', 'Unseen', 'Yellow']);

    const second = await extension.open(reader.url());
    await stopWorker(extension);
    await reader.getByLabel('Note on this page').fill('Later');
    for (const view of [panel, second]) await expect(view.getByLabel('Note on this page')).toHaveValue('Later');
  },
);

alone(
  'a panel takes notes in a sandboxed page, and keeps the last letters of a tab that is left',
  async ({ server, extension }) => {
    const headers = { 'content-type': 'text/html', 'content-security-policy': 'sandbox' };
    server.serve({ 'http://sandboxed.test/': answer(200, headers, pageAbout('Herons', 'The heron waits.')) });
    const page = await extension.open('http://sandboxed.test/');
    await openHighlighter(extension, page);
    await page.keyboard.type('heron waits\nTyped in a hurry');
    await page.reload();
    await expect
      .poll(async () => (await recordsOf(extension.worker, 'pages'))[0]?.highlights)
      .toMatchObject([{ note: 'Typed in a hurry' }]);
  },
);

alone('a private window gets no marks, and no page those of another', async ({ server, extension }) => {
  const [noted, other] = ['http://notes.test/noted', 'http://notes.test/other'];
  server.serve({ [noted]: pageAbout('Noted'), [other]: pageAbout('Other') });
  const allowed = await restartAllowedInPrivate(server, extension);
  const page = await allowed.open(noted);
  await openHighlighter(allowed, page);
  await (await panelIn(page)).getByLabel('Note on this page').fill('Mine');
  await expect.poll(() => recordsOf(allowed.worker, 'pages')).toHaveLength(1);
  const askFrom = (tabId: number) =>
    allowed.worker.evaluate(
      async ([id, url]) => {
        const func = (asked) =>
          chrome.runtime.sendMessage({ channel: 'marks', method: 'exchange', payload: { url: asked, edits: [] } });
        return JSON.stringify(
          await chrome.scripting.executeScript({ target: { tabId: Number(id) }, func, args: [url] }),
        );
      },
      [tabId, noted],
    );
  expect(await askFrom((await allowed.tabOf(page)).id)).toContain('Mine');
  expect(await askFrom((await allowed.tabOf(await allowed.open(other))).id)).toContain('failure');

  const { id } = await allowed.worker.evaluate(
    async (url) => (await chrome.windows.create({ incognito: true, url })).tabs[0],
    noted,
  );
  const tab = () => allowed.worker.evaluate((tabId) => chrome.tabs.get(tabId), id);
  await expect.poll(tab).toMatchObject({ status: 'complete', title: 'Noted' });
  await allowed.worker.evaluate(
    (shown) => (chrome.commands.onCommand as any).dispatch('highlight', shown),
    await tab(),
  );
  await expect.poll(() => askFrom(id)).toContain('not kept in the library');
  await allowed.context.close();
});
