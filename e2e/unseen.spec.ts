import fs from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright';
import { allTextIn, allTextStored } from './support/all-bytes.ts';
import { choose, libraryLines, test } from './support/automatic.ts';
import { test as inBoth } from './support/both-browsers.ts';
import type { Extension } from './support/extension.ts';
import { saveFaithfully } from './support/faithful.ts';
import { expect } from './support/fixtures.ts';
import { plantedPage } from './support/hiding-places.ts';
import { actOn, libraryOf, press } from './support/library.ts';
import { png } from './support/pictures.ts';
import { LIBRARY, pageAbout, recordsOf, savedFiles, tasksOf } from './support/queue.ts';
import { setRules } from './support/site-rules.ts';

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const leaksIn = (text: string) => [...new Set(text.match(/gone[a-z]+zz/g))];

async function saveAs(extension: Extension, library: Page, page: Page, order: object) {
  const { id: tabId } = await extension.tabOf(page);
  await library.evaluate((key) => chrome.storage.session.remove(key), `save-${tabId}`);
  await page.bringToFront();
  const message = { channel: 'save', method: 'start', payload: { tabId, ...order } };
  await library.evaluate((sent) => chrome.runtime.sendMessage(sent), message);
  const saved = await extension.outcome(page);
  expect(saved.status, JSON.stringify([order, saved.code, saved.detail])).toBe('saved');
  return { ...saved, text: saved.fileName + allTextIn(fs.readFileSync(saved.fileName)) };
}

async function storedAndBackedUp(extension: Extension, library: Page) {
  await library.bringToFront();
  await press(library, 'Back up');
  await expect(library.getByRole('alert')).toHaveText('The backup is in your downloads.');
  const name = fs.readdirSync(extension.downloads).find((file) => file.startsWith('Stillpage backup'));
  return (await allTextStored(library)) + allTextIn(fs.readFileSync(path.join(extension.downloads, name)));
}

test('a word that no reader can bring up is in no format, no database and no backup', async ({ server, extension }) => {
  test.setTimeout(240_000);
  const { html, stay } = plantedPage(SEED, { isShown: true });
  const url = 'http://planted.test/?id=7&sessionid=goneaddresszz&csrf_token=goneaddresszz';
  server.serve({ [url]: `${html}<img src="/a.png?access_token=gonepicturezz">` });
  server.serve({ 'http://planted.test/a.png?access_token=gonepicturezz': png(600, 800) });
  const [library, page] = [await extension.open(LIBRARY), await extension.open(url)];

  const first = await saveAs(extension, library, page, { mode: 'page', format: 'html' });
  expect(leaksIn(first.text)).toEqual([]);
  expect(stay.filter((word) => !first.text.includes(word))).toEqual([]);
  expect([first.isChecked, first.problems]).toEqual([true, []]);
  expect(first.html).toContain('url: http://planted.test/?id=7\n');
  const others = [
    ['page', 'zip'],
    ['page', 'md'],
    ['page', 'epub'],
    ['images', 'cbz'],
    ['article', 'html'],
    ['article', 'md'],
  ];
  for (const [mode, format] of others)
    expect([mode, format, leaksIn((await saveAs(extension, library, page, { mode, format })).text)]).toEqual([
      mode,
      format,
      [],
    ]);
  await page.evaluate(() => getSelection().selectAllChildren(document.body));
  expect(leaksIn((await saveAs(extension, library, page, { mode: 'selection', format: 'html' })).text)).toEqual([]);

  const stored = await storedAndBackedUp(extension, library);
  expect([stored.includes('stayplain'), leaksIn(stored)]).toEqual([true, []]);
});

test('nor is it in the copy of a signed-in page that was fetched without a tab', async ({ server, extension }) => {
  const { html, stay } = plantedPage(SEED + 1, { isShown: false });
  server.serve({ 'http://planted.test/': html });
  await extension.context.addCookies([{ name: 'session', value: '1', url: 'http://planted.test/' }]);
  const library = await libraryOf(extension, ['http://planted.test/']);
  const text = allTextIn(Buffer.from(savedFiles(extension)[0]));
  expect(leaksIn(text)).toEqual([]);
  expect(stay.filter((word) => !text.includes(word))).toEqual([]);
  expect(leaksIn(await storedAndBackedUp(extension, library))).toEqual([]);
});

inBoth('nor in Firefox', async ({ shared: { server }, firefox }) => {
  const { html, stay } = plantedPage(SEED + 2, { isShown: true });
  server.serve({ 'http://planted-too.test/': html });
  const text = allTextIn(Buffer.from((await firefox.save(await firefox.open('http://planted-too.test/'))).html));
  expect(leaksIn(text)).toEqual([]);
  expect(stay.filter((word) => !text.includes(word))).toEqual([]);
});

inBoth(
  'erased text leaves its room, and the selectors that counted on it',
  async ({ shared: { server, extension } }) => {
    const words = 'gone words that take up more than one line of this narrow box '.repeat(3);
    server.serve({
      'http://room.test/': `<!doctype html><style>body { width: 400px; font: 24px serif } b { background: navy }
      .off { visibility: hidden } div:has(.flag) + p, [data-tier="gone-gold"] { background: green } p:empty { display: none }</style>
      <p>Start <span class="off">${words}</span> <b>end</b><div class="off"><h2>gone</h2><p>${words}</div>
      <table><tr><td class="off">gone heading<td><b>cell</b></table><div hidden><i class="flag">gone</i></div><p>Green
      <p data-tier="gone-gold">Gold<p><img class="off" src="a.png" alt="gone"><b>beside</b>`,
      'http://room.test/a.png': png(120, 90),
    });
    const { saved } = await saveFaithfully(extension, { url: 'http://room.test/', drops: ['gone'] });
    expect([saved.isChecked, saved.problems]).toEqual([true, []]);
  },
);

inBoth('the clear twin of a masked value goes, whatever opens it', async ({ shared: { server, extension } }) => {
  server.serve({
    'http://bank.test/': `<!doctype html><meta charset="utf-8"><h1>Accounts</h1>
      <p><span title="GB29 NWBK 6016 1331 9268 19">GB•• •••• 6819</span><span hidden>GB29NWBK60161331926819</span> <button>Show</button>
      <details><summary>Statement</summary>Paid from GB29 NWBK 6016 1331 9268 19 on 12 May 2026.</details>
      <p><span>••••••••</span><span hidden>tulip-Harbour</span><button aria-label="Reveal">👁</button>
      <p>a***@example.test <span style="position: absolute; clip: rect(0 0 0 0)">annika@example.test</span>
      <p><span style="filter: blur(5px)" aria-label="£12,345.67">£12,345.67</span>
      <p><span>Card ending in 4242</span><span hidden>4242 4242 4242 4242</span> <button>Show</button>
      <p>sk_live_…9fQ2 <button>Show</button><code hidden>sk_live_abcDEF123456789fQ2</code></p>
      <div>PIN ●●●● <button aria-controls="pin" aria-expanded="false">View</button><p id="pin" hidden>It is <b>7351</b></div>
      <p><a href="/feed?access_token=f00dcafe" title="/feed?access_token=f00dcafe">/feed?access_token=f00dcafe</a>
      <details><summary>Donations</summary>Our account is DE89 3704 0044 0532 0130 00.</details>`,
  });
  const keeps = ['GB•• •••• 6819', 'a***@example.test'];
  const drops = ['NWBK', 'tulip', 'annika', '12,345', '4242 4242', 'abc', '7351', 'f00dcafe'];
  const { saved } = await saveFaithfully(extension, { url: 'http://bank.test/', keeps, drops, pixels: false });
  expect(saved.html).toMatch(/Paid from +on 12 May 2026[^]*DE89 3704/);
});

inBoth('a card and its codes are in no field, in a hidden step or a provider’s frame', async ({ shared }) => {
  shared.server.serve({
    'http://shop.test/': `<!doctype html><div id="step"><input name="a"></div><input name="cvv"><input name="town">
      <input type="number" style="-webkit-text-security: disc"><iframe src="http://provider.test/"></iframe>`,
    'http://provider.test/':
      '<!doctype html><input name="b" oninput="nextSibling.innerHTML = value.replace(/\\d+/g, `<b>$&</b>`)"><p></p>',
  });
  const page = await shared.extension.open('http://shop.test/');
  for (const [index, value] of ['4111111111111111', '7391', 'Harbourside', '902114'].entries())
    await page.locator('input').nth(index).fill(value);
  await page.frames()[1].locator('input').fill('5555 5555 5555 4444');
  await page.evaluate('step.hidden = true');
  const { html } = await shared.extension.save(page);
  expect(html).toContain('Harbourside');
  expect(html).not.toMatch(/41111|7391|902114|5555/);
});

inBoth('a selection holds only the selected text that showed', async ({ shared: { server, extension } }) => {
  server.serve({
    'http://selected.test/': `<!doctype html><meta name="description" content="First gone"><style>.tip b { display: none } .tip:hover b { display: inline }</style>
      <svg><symbol id="tick"><path d="M0 0h9v9z"/></symbol><text y="20">gone drawing</text></svg>
      <main><p>First <svg><use href="#tick"/></svg><div hidden>gone block</div><p class="tip">Second <b>gone tip</b></p>
      <details><summary>Third</summary>gone details</details><select><option>Fourth<option>gone option</select><p>Last</main>`,
  });
  const page = await extension.open('http://selected.test/');
  await page.evaluate(() => getSelection().selectAllChildren(document.querySelector('main')));
  await extension.menu(page, 'save-selection');
  const { html } = await extension.outcome(page);
  expect(html).toMatch(/M0 0h9v9z[^]*First[^]*Second[^]*Third[^]*Fourth[^]*Last/);
  expect(html).not.toContain('gone');
});

test('an automatic save holds nothing that was typed', async ({ server, permitted: extension }) => {
  server.serve({
    'http://forum.test/': `${pageAbout('Forum')}<input oninput="setAttribute('value', value)"><input readonly value="Thread 12">
      <textarea oninput="preview.innerHTML = value.replace(/[*](.*)[*]/, '<b>$1</b>'); document.title = value"></textarea><p id="preview"></p><div contenteditable></div>`,
  });
  const page = await extension.open('http://forum.test/');
  await page.locator('input').first().fill('gonesubjectzz');
  await page.locator('textarea').fill('A *half-typed* gonereplyzz');
  await page.locator('div').fill('goneeditorzz');
  const popup = await extension.popup(page);
  await popup.click('Watch or auto-save');
  await choose(popup, 'Pages of forum.test', 'always');
  await expect.poll(() => libraryLines(extension), { timeout: 30_000 }).toEqual(['http://forum.test/ visit']);
  const stored = await allTextStored(await extension.open(LIBRARY));
  expect([stored.includes('Thread 12'), leaksIn(stored)]).toEqual([true, []]);
  const [{ problems }] = await recordsOf(extension.worker, 'details');
  expect(problems).toContainEqual({ subject: 'content', reason: 'editable', weight: 'note' });
});

test('pages that only a token tells apart stay two, and a new session makes no new page', async ({
  server,
  extension,
}) => {
  const queries = ['token=gonefirstzz', 'token=gonesecondzz', 'id=1&sessionid=goneonezz', 'id=1&sessionid=gonetwozz'];
  for (const query of queries) {
    server.serve({ [`http://files.test/?${query}`]: pageAbout(`Document ${queries.indexOf(query)}`) });
    await extension.save(await extension.open(`http://files.test/?${query}`));
  }
  const pages = await recordsOf(extension.worker, 'pages');
  expect([pages.map(({ versions }) => versions.length), leaksIn(JSON.stringify(pages))]).toEqual([[1, 1, 2], []]);
  const library = await extension.open(LIBRARY);
  await actOn(library, 'Document 0', 'Save again');
  await expect.poll(async () => JSON.stringify(await tasksOf(library, 'save'))).toContain('token-withheld');
  expect(server.requests.filter(({ url }) => url.includes('withheld'))).toEqual([]);
});

test('what a fetched page’s scripts would have shown is not erased', async ({ server, extension }) => {
  server.serve({
    'http://late.test/': `<!doctype html><title>Late</title><style>#app { visibility: hidden } .part { opacity: 0; transition: opacity 1s }</style>
      <div id="app"><h1>Late</h1><p>${'The story, which a script would show. '.repeat(20)}<p class="part">Fades in<p hidden>gonepanelzz</div><script src="a.js"></script>`,
  });
  await libraryOf(extension, ['http://late.test/']);
  const [name] = fs.readdirSync(extension.downloads);
  const { page: copy } = await extension.openCopy(path.join(extension.downloads, name));
  await expect(copy.getByText('The story')).toBeVisible();
  await expect(copy.getByText('Fades in')).toHaveCSS('opacity', '1');
  expect(leaksIn(await copy.content())).toEqual([]);
});

const PASSAGE = `<p>${'The ferry crew carried the tools across at low tide. '.repeat(8)}</p>`;
const SHOWN_AFTER_ALL = {
  'a headline over a blurred picture': `<div style="position: relative"><img src="/a.png" style="position: absolute; filter: blur(8px)">
    <h1 style="position: relative; color: #fff">Kept</h1></div>`,
  'a page that is blurred behind a banner': `<h1>Title</h1><div><section style="filter: blur(4px)">Kept${PASSAGE.repeat(4)}</section></div>`,
  'a row that has slid far':
    '<div style="overflow: hidden"><p style="position: relative; left: -6000px; padding-left: 6000px">Kept</div>',
  'a fixed box that another holds':
    '<p style="height: 2000px"><div style="will-change: transform; height: 90px"><p style="position: fixed; top: 0">Kept</div>',
  'an open dialog in a small box':
    '<div style="height: 9px; overflow: hidden; transform: scale(1)"><dialog>Kept</dialog></div><script>document.querySelector("dialog").showModal()</script>',
  'clear text over the picture of a page': `<div style="position: relative"><img src="/a.png">
    <div><span style="position: absolute; top: 9px; color: transparent">Kept</span></div></div>`,
  'what a rule writes in the place of hidden words': `<style>p { visibility: hidden } b { font-size: 0 }
    p::after { content: "Kept"; visibility: visible } b::after { content: attr(data-word); font-size: 90px }</style><p>Old</p><b data-word="Written">Old</b>`,
  'the chosen one of the hidden options': '<select><option hidden selected>Kept<option>Other</select>',
  'a number beside a hotel’s stars': '<p>Hotel **** 24 rooms<details><summary>More</summary>Kept 555 0124</details>',
};

for (const [index, [name, markup]] of Object.entries(SHOWN_AFTER_ALL).entries())
  inBoth(`${name} stays`, async ({ shared: { server, extension } }) => {
    const url = `http://shown-${index}.test/`;
    server.serve({ [url]: `<!doctype html>${markup}`, [`${url}a.png`]: png(600, 200) });
    const { saved } = await saveFaithfully(extension, { url });
    expect(saved.html).toContain(/Kept[ \d]*/.exec(markup)[0]);
  });

test('a rule’s CSS can show a part or hide one, and leaves a locked page whole', async ({ server, extension }) => {
  server.serve({
    'http://ruled.test/': `<!doctype html><body style="position: fixed; top: -6000px"><p style="height: 6000px">Kept<p>Last<i hidden>Shown</i><b>gonezz</b>`,
  });
  await setRules(extension, [{ site: 'ruled.test', css: 'i { display: inline } b { display: none }' }]);
  const { html } = await extension.save(await extension.open('http://ruled.test/'));
  expect(html).toMatch(/Kept.*Last.*Shown/);
  expect(html).not.toContain('gonezz');
});

inBoth('a text that mostly goes, for want of an opener, is incomplete', async ({ shared: { server, extension } }) => {
  server.serve({
    'http://cut.test/': `<!doctype html>${PASSAGE}<div hidden>${PASSAGE.repeat(4)}</div><script></script>`,
  });
  const { problems } = await extension.save(await extension.open('http://cut.test/'));
  expect(problems).toEqual([{ subject: 'content', reason: 'hidden', weight: 'lost' }]);
});

inBoth('what a sheet hid stays out of a copy that lacks the sheet', async ({ shared: { server, extension } }) => {
  let asked = 0;
  server.serve({
    'http://unstyled.test/':
      '<!doctype html><link rel="stylesheet" href="http://cdn-down.test/a.css"><p>Kept<p class="off">gonezz',
    'http://cdn-down.test/a.css': (_, response) =>
      response
        .writeHead(asked++ ? 404 : 200, { 'content-type': 'text/css', 'cache-control': 'no-store' })
        .end('.off { display: none }'),
  });
  const { html, problems } = await extension.save(await extension.open('http://unstyled.test/'));
  expect([problems.map(({ subject }) => subject), /Kept/.test(html), /gonezz/.test(html)]).toEqual([
    ['stylesheet'],
    true,
    false,
  ]);
});
