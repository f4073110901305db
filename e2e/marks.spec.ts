import fs from 'node:fs';
import type { Page } from 'playwright';
import { seriousFindings } from './support/accessibility.ts';
import { epubErrors, readBook, readZip } from './support/containers.ts';
import { expect, test } from './support/fixtures.ts';
import { actOn, press } from './support/library.ts';
import { downloaded, openHighlighter, saveFromPopup, select } from './support/marks.ts';
import { png } from './support/pictures.ts';
import { LIBRARY, recordsOf } from './support/queue.ts';

const STORY = 'http://gazette.test/bridge';
const story = ({ cost = 40, closing = 'Nobody was hurt in the storm.', picture = 'old', advert = 'Buy boots' } = {}) =>
  `<!doctype html><html lang=en><title>The bridge</title><nav><a href=/>Home</a> <span class=ad>${advert}</span></nav>
  <main><h1>The bridge</h1><p id=cost>The mayor said that the new bridge would cost ${cost} million pounds.</p>
  <p>Work starts in May.</p><p>The ferry runs until then.</p><p>It takes ten minutes.</p><p>Bicycles go free.</p>
  <p id=closing>${closing}</p><img src=${picture}.png alt="The river"></main>`;
const REVISED = { cost: 55, closing: 'A court will hear the case in June.', picture: 'new', advert: 'Buy hats' };

test.beforeEach(({ server }) =>
  server.serve({
    [STORY]: story(),
    'http://gazette.test/old.png': png(60, 40),
    'http://gazette.test/new.png': png(80, 40),
  }),
);

/** The words that a document paints, by colour. */
const painted = (page: Pick<Page, 'evaluate'>) =>
  page.evaluate(() =>
    Array.from(CSS.highlights, ([name, ranges]) =>
      Array.from(ranges, (range: Range) => `${name}: ${range.toString()}`),
    ).flat(),
  );

test('highlights are made by keyboard on the page, follow it to a later version, and go into every file', async ({
  server,
  extension,
}) => {
  const page = await extension.open(STORY);
  const untouched = await page.content();
  await openHighlighter(extension, page);
  await page.keyboard.type('the mayor ... pounds.');
  await page.keyboard.press('Enter');
  await page.keyboard.type('Check <b>this</b> figure');
  await select(page.locator('#closing'));
  await page.keyboard.press('2');
  const both = [
    'stillpage-yellow: The mayor said that the new bridge would cost 40 million pounds.',
    'stillpage-green: Nobody was hurt in the storm.',
  ];
  await expect.poll(() => painted(page)).toEqual(both);

  // They outlive the tab, although nothing is saved yet.
  await expect.poll(async () => (await recordsOf(extension.worker, 'pages'))[0]?.highlights).toHaveLength(2);
  await page.reload();
  await openHighlighter(extension, page);
  await expect.poll(() => painted(page)).toEqual(both);
  const saved = await saveFromPopup(extension, page);
  expect(saved.problems).toEqual([]);
  expect(saved.html).not.toContain('stillpage-highlighter');
  await page.keyboard.press('Escape');
  await expect.poll(() => page.content()).toBe(untouched);
  expect(await painted(page)).toEqual([]);
  const copy = await extension.openCopy(saved.fileName);
  await expect(copy.page.locator('mark')).toHaveText([/^The mayor/, /^Nobody/]);
  await expect(copy.page.getByRole('note')).toHaveText('Check <b>this</b> figure');
  expect(copy.requests).toEqual([]);

  server.serve({ [STORY]: story(REVISED) });
  await page.reload();
  await extension.save(page);
  // A search that matches a note opens the reader with the notes.
  const library = await extension.open(LIBRARY);
  await library.getByRole('searchbox').fill('figure');
  await expect(library.locator('.snippet mark')).toHaveText('figure');
  await library.getByRole('link', { name: 'The bridge' }).click();
  await expect(library.locator('.marks-entry')).toHaveText([
    /40 million.*words have changed/,
    /Nobody.*not in this version/,
  ]);
  await library.getByLabel('Note on this page').fill('Ask the clerk');
  await library.frameLocator('iframe').getByText('Work starts in May.').click({ clickCount: 3 });
  await press(library.getByRole('toolbar', { name: 'Highlight the selection' }), 'Blue');
  await expect
    .poll(() => painted(library.frames()[1]))
    .toEqual([both[0].replace('40', '55'), 'stillpage-blue: Work starts in May.']);
  await press(library.locator('.marks-entry').first(), 'Remove');
  await expect(library.locator('.marks-entry')).toHaveCount(2);
  await library.keyboard.press('Enter');
  await expect(library.getByLabel('Add a note').first()).toHaveValue('Check <b>this</b> figure');
  await library.locator('iframe').evaluate((frame) => frame.remove());
  expect(await seriousFindings(library)).toEqual([]);

  await library.goto(extension.origin + LIBRARY);
  const downloadAs = (format: RegExp, withMarks = true) =>
    downloaded(extension, async () => {
      await actOn(library, 'The bridge', 'Download as…');
      await library.getByRole('radio', { name: format }).check();
      await library.getByLabel('With 4 highlights and notes').setChecked(withMarks);
      await press(library.getByRole('dialog'), 'Download');
    });
  const book = await downloadAs(/EPUB/);
  const checking = epubErrors(book);
  const markdown = Object.entries(readZip(await downloadAs(/Markdown/))).find(([name]) => name.endsWith('.md'))[1];
  const exported = fs.readFileSync(
    await downloaded(extension, () => actOn(library, 'The bridge', 'Export highlights')),
  );
  for (const file of [readBook(book).chapters[0], markdown, readZip(await downloadAs(/^ZIP/))['index.html']])
    expect(String(file)).toMatch(/<mark[^>]*>Work starts in May\.<\/mark>.*Ask the clerk.*Nobody was hurt/s);
  expect(String(exported)).toMatch(
    /gazette\.test\/bridge.*Saved: \d{4}.*Ask the clerk.*> The mayor.*figure.*> Work.*> Nobody/s,
  );
  expect(fs.readFileSync(await downloadAs(/^HTML/, false), 'utf8')).not.toMatch(/<mark|clerk|figure/);
  expect(await checking).toEqual([]);
});

test('a page that stays out of the library has its highlights only in its file', async ({ extension }) => {
  await extension.setSettings({ recordInLibrary: false });
  const page = await extension.open(STORY);
  await page.locator('#closing').selectText();
  await extension.menu(page, 'highlight');
  await page.waitForSelector('stillpage-highlighter', { state: 'attached' });
  expect((await saveFromPopup(extension, page)).html).toMatch(/<mark[^>]*>Nobody was hurt in the storm\.<\/mark>/);
  expect(await recordsOf(extension.worker, 'pages')).toEqual([]);
});

test('two versions are compared on the screen and in a file', async ({ server, extension }) => {
  const page = await extension.open(STORY);
  await extension.save(page);
  server.serve({ [STORY]: story(REVISED) });
  await page.reload();
  await extension.save(page);
  const library = await extension.open(LIBRARY);
  await actOn(library, 'The bridge', 'Compare');

  async function expectChanges(shown: Page) {
    await expect(shown.locator('.change del')).toHaveText(['40', 'Nobody was hurt in the storm.', '']);
    await expect(shown.locator('.change ins')).toHaveText(['55', 'A court will hear the case in June.', '']);
    const widths = () =>
      shown.locator('.change img').evaluateAll((all) => all.map((one: HTMLImageElement) => one.naturalWidth));
    await expect.poll(widths).toEqual([60, 80]);
    await expect(shown.getByText('1 change in adverts, clocks and unwatched parts')).toBeVisible();
    await expect(shown.getByText('It takes ten minutes.')).toBeHidden();
    expect(await seriousFindings(shown)).toEqual([]);
  }
  await expectChanges(library);
  await press(library, 'Next');
  await library.keyboard.press('n');
  await expect(library.getByRole('group', { name: /^Change 2 of/ })).toBeFocused();

  const file = await downloaded(extension, () => press(library, 'Download'));
  expect(fs.readFileSync(file, 'utf8')).not.toMatch(/<script/);
  const copy = await extension.openCopy(file);
  await expectChanges(copy.page);
  await copy.page.getByRole('link', { name: 'Next' }).first().click();
  await expect(copy.page.locator(':target')).toContainText('Nobody was hurt');
  expect(copy.requests).toEqual([]);

  await library.bringToFront();
  await library.getByLabel('Before').selectOption({ index: 1 });
  await expect(library.getByText('the same in both versions')).toBeVisible();
  await library.goto(`${extension.origin}/options/index.html#compare/1/99`);
  await expect(library.getByText('no longer in the library')).toBeVisible();
});

test('a highlight quotes only what showed, and is found beside hidden and folded text', async ({
  server,
  extension,
}) => {
  server.serve({
    'http://bank.test/': `<!doctype html><meta charset="utf-8"><p hidden>A gone paragraph that stands before it.</p>
      <p id="line">IBAN GB•• 6819<span hidden>gone29NWBK60161331926819</span> is<b style="opacity: 0"> gone words</b> yours.</p>
      <details><summary>Terms</summary>Folded words that stand between the two.</details><p id="short">Plain line.</p>
      <p style="visibility: hidden">A gone paragraph that stands after it.</p>`,
  });
  const page = await extension.open('http://bank.test/');
  await openHighlighter(extension, page);
  await page.keyboard.type('IBAN ... yours.');
  await page.keyboard.press('Enter');
  await select(page.locator('#short'));
  await page.keyboard.press('2');
  const highlights = async () => (await recordsOf(extension.worker, 'pages'))[0]?.highlights;
  await expect.poll(highlights).toHaveLength(2);
  expect(JSON.stringify(await highlights())).not.toContain('gone');
  await expect.poll(async () => (await painted(page)).join()).toMatch(/IBAN.*yours.*Plain line/);
  const { html } = await saveFromPopup(extension, page);
  expect(html).toMatch(/<mark[^>]*>IBAN[^]*<mark[^>]*>Plain line/);
  expect(html).not.toMatch(/gone|not in this version/);
});
