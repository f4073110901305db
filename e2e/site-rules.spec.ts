import fs from 'node:fs';
import path from 'node:path';
import { seriousFindings } from './support/accessibility.ts';
import { launchExtension } from './support/extension.ts';
import { expect, test } from './support/fixtures.ts';
import { png } from './support/pictures.ts';
import { importFile, RULES_PAGE, setRules, storedRules } from './support/site-rules.ts';

const STORY = `<!doctype html><title>Story</title><nav>Menu text</nav><h1>Story text</h1><a href="/more">Link text</a>
  <div class="ad">Page advert<img src="/advert.png"></div>
  <div><template shadowrootmode="closed"><p class="ad">Shadow advert</p><p>Shadow text</p></template></div>
  <iframe src="http://frames.test/"></iframe>`;

test('a rule typed in the options page changes the copy, in frames and shadow roots too', async ({
  server,
  extension,
}) => {
  server.serve({
    'http://news.example.com/': STORY,
    'http://news.example.com/advert.png': png(300, 250),
    'http://frames.test/': '<!doctype html><p class="ad">Frame advert</p><p>Frame text</p>',
  });
  const options = await extension.open(RULES_PAGE);
  await expect(options.getByText('No rules yet')).toBeVisible();
  await options.getByRole('button', { name: 'Add rule' }).click();
  await options.getByRole('button', { name: 'Save rule' }).click();
  await expect(options.getByRole('alert').first()).toContainText('Enter one site');
  await options.getByLabel('Site', { exact: true }).fill('https://www.Example.com/');
  await options.getByLabel('Parts to remove').fill('nav, .ad,\n\n/* gone since May */ .promo\ndiv..typo,');
  await expect(options.getByText('Not a valid selector')).toContainText('div..typo');
  await options.getByLabel('Extra CSS').fill('h1 { color: rgb(1, 2, 3); colour: red }');
  await expect(options.getByText('Line 1:')).toContainText('colour');
  await options.getByLabel('Links').first().selectOption('Become plain text');
  await options.getByLabel('Settings for this site').selectOption('File name');
  await options.getByRole('textbox', { name: 'File name' }).fill('news/{title}');
  expect(await seriousFindings(options)).toEqual([]);
  await options.getByRole('button', { name: 'Save rule' }).click();
  await expect(options.getByRole('listitem')).toContainText('1 invalid selector');
  await expect(options.locator('.rule-list')).toHaveCSS('padding-left', '16px');
  expect(await seriousFindings(options)).toEqual([]);
  expect(await storedRules(extension)).toEqual([
    {
      site: 'example.com',
      delete: ['nav', '.ad', '.promo', 'div..typo'],
      links: 'text',
      css: 'h1 { color: rgb(1, 2, 3); colour: red }',
      settings: { fileName: 'news/{title}' },
    },
  ]);

  const page = await extension.open('http://news.example.com/');
  const saved = await extension.save(page);
  expect(saved.fileName).toBe(path.join(extension.downloads, 'news/Story.html'));
  expect(saved.html).not.toMatch(/Menu text|advert|data:image\/(png|webp)/);
  for (const kept of ['Story text', 'Shadow text', 'Frame text']) expect(saved.html).toContain(kept);
  const popup = await extension.popup(page);
  await popup.click('Details');
  await popup.shows(/Removed 4 parts[^]*Nothing matched \.promo[^]*Not a valid selector: div\.\.typo/);
  await popup.close();
  const copy = (await extension.openCopy(saved.fileName)).page;
  await expect(copy.locator('h1')).toHaveCSS('color', 'rgb(1, 2, 3)');
  await expect(copy.getByText('Link text')).not.toHaveAttribute('href');
});

test('rules are searched, edited, switched off and deleted, and each step can be undone', async ({ extension }) => {
  const rules = [
    { site: 'a.com', delete: ['nav'] },
    { site: 'b.com', delete: ['.comments'] },
  ];
  await setRules(extension, rules);
  const options = await extension.open(`${RULES_PAGE}?site=a.com`);
  await options.getByLabel('Parts to remove').fill('aside');
  await options.getByRole('button', { name: 'Save rule' }).click();
  for (const [query, site] of [
    ['COMMENTS', 'b.com'],
    ['https://www.a.com/story', 'a.com'],
  ]) {
    await options.getByRole('searchbox').fill(query);
    await expect(options.getByRole('listitem')).toHaveText([new RegExp(`^${site}`)]);
  }
  await options.getByRole('searchbox').clear();
  await options.getByLabel('Use the rule for a.com').click();
  await options.getByRole('button', { name: 'Delete: b.com' }).click();
  await expect.poll(() => storedRules(extension)).toEqual([{ site: 'a.com', delete: ['aside'], off: true }]);

  const undo = options.getByRole('button', { name: 'Undo' });
  await undo.click();
  await expect(options.getByRole('listitem')).toHaveCount(2);
  await undo.click();
  await expect(options.getByLabel('Use the rule for a.com')).toBeChecked();
  await undo.click();
  await expect(undo).toBeHidden();
  expect(await storedRules(extension)).toEqual(rules);
});

test('exported rules import into a clean profile', async ({ server, extension }) => {
  const rules = [
    { site: 'a.com', delete: ['nav'], settings: { sourceBar: true } },
    { site: 'b.com', article: 'main' },
  ];
  await setRules(extension, rules);
  const options = await extension.open(RULES_PAGE);
  const exported = async (button: string, name: string) => {
    await options.getByRole('button', { name: button }).click();
    await expect.poll(() => fs.readdirSync(extension.downloads)).toContain(name);
    return () => fs.readFileSync(path.join(extension.downloads, name), 'utf8');
  };
  await expect
    .poll(await exported('Export: b.com', 'stillpage-rules b.com.json'))
    .toMatch(/"rules": \[\s+\{"site":"b.com","article":"main"\}\s+\]/);
  const all = await exported('Export all', 'stillpage-rules.json');
  await expect.poll(all).toContain('"version": 2');

  const clean = await launchExtension(server);
  try {
    const other = await clean.open(RULES_PAGE);
    await importFile(other, all(), 'rules.json');
    await expect(other.getByText('2 new, 0 changed')).toBeVisible();
    expect(await storedRules(clean)).toBeUndefined();
    await other.getByRole('button', { name: 'Import', exact: true }).click();
    await expect.poll(() => storedRules(clean)).toEqual(rules);
  } finally {
    await clean.context.close();
    fs.rmSync(clean.profile, { recursive: true, force: true, maxRetries: 3 });
  }
});

test('a long ad-blocker list merges and applies; a wrong file changes nothing', async ({ server, extension }) => {
  server.serve({
    'http://a.com/':
      '<nav>Menu</nav><p class="ad-29999">Advert</p><p class="comments">Chatter</p><p class="ad-1">Listing',
  });
  await setRules(extension, [{ site: 'a.com', delete: ['nav'] }]);
  const options = await extension.open(RULES_PAGE);
  await importFile(options, '{"version":1,"rules":[{"site":"b.com"},{"site":"c.com","delte":"p"}]}');
  await expect(options.getByRole('alert')).toHaveText(
    'list.txt was not imported. Rule 2 has an unknown field, “delte”.',
  );
  expect(await storedRules(extension)).toHaveLength(1);

  const lines = Array.from({ length: 30_000 }, (_, index) => `${index % 2 ? '' : `site-${index}.com`}##.ad-${index}`);
  await importFile(
    options,
    ['\uFEFFa.com##.comments', 'a.com##.gone', '||ads.test^', 'a.com#@#.ad-1', ...lines].join('\r\n'),
  );
  await expect(options.getByText('15,001 new, 1 changed')).toBeVisible();
  await expect(options.getByText('1 line is skipped')).toBeVisible();
  await options.getByText('Network filters').click();
  await expect(options.getByText('Line 3: ||ads.test^')).toBeVisible();
  expect(await seriousFindings(options)).toEqual([]);
  await options.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(options.getByRole('listitem')).toHaveCount(50);
  const saved = await extension.save(await extension.open('http://a.com/'));
  expect(saved.html).not.toMatch(/Menu|Advert|Chatter/);
  expect(saved.html).toContain('Listing');
  expect(saved.summary).toMatchObject({ removed: 3, unmatched: [], invalid: [] });
});

test('a rule that takes the story makes the save amber, which offers to do without it', async ({
  server,
  extension,
}) => {
  server.serve({
    'http://a.com/': `<nav>Menu</nav><h1>Title</h1><div class="promo">${'Story text. '.repeat(40)}</div>`,
  });
  await setRules(extension, [{ site: 'a.com', delete: ['nav', '.promo'] }]);
  const page = await extension.open('http://a.com/');
  expect((await extension.save(page)).html).toMatch(/stillpage:missing[^>]*large part of the main content \(\.promo\)/);
  const popup = await extension.popup(page);
  await popup.shows('A site rule removed a large part of the main content (.promo)');
  await popup.click('Save without that rule');
  await expect.poll(async () => (await extension.outcome(page)).html).toContain('Story text');
  const { html, problems } = await extension.outcome(page);
  expect(html).not.toContain('Menu');
  expect(problems).toEqual([]);
});

test('rules from a newer version are refused and left as they are', async ({ extension }) => {
  await setRules(extension, [{ site: 'a.com', future: true }], 3);
  const options = await extension.open(RULES_PAGE);
  await expect(options.getByRole('alert')).toContainText('newer Stillpage');
  await expect(options.getByRole('button')).toHaveCount(0);
  expect(await storedRules(extension)).toEqual([{ site: 'a.com', future: true }]);
});

test("the popup's switch leaves out cookie banners and their scroll lock", async ({ server, extension }) => {
  server.serve({
    'http://a.com/': `<!doctype html><style>.waiting { overflow: hidden }</style><body class="waiting">
      <main style="height: 3000px">Story</main>
      <div class="cookie-bar" style="position: fixed; inset: 0">We use cookies <button>Accept all</button></div>`,
  });
  const page = await extension.open('http://a.com/');
  expect((await extension.save(page)).html).toContain('We use cookies');
  const popup = await extension.popup(page);
  await popup.click('Leave out cookie banners');
  await expect
    .poll(() => extension.worker.evaluate(() => chrome.storage.local.get('settings')))
    .toEqual({ settings: { version: 1, changed: { removeCookieBanners: true } } });
  await popup.close();
  const saved = await extension.save(page);
  expect(saved.html).not.toContain('We use cookies');
  const copy = (await extension.openCopy(saved.fileName)).page;
  await copy.mouse.wheel(0, 500);
  await expect.poll(() => copy.evaluate(() => scrollY)).toBe(500);
});
