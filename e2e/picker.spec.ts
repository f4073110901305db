import type { Page } from 'playwright';
import { seriousFindings } from './support/accessibility.ts';
import type { Extension } from './support/extension.ts';
import { expect, test } from './support/fixtures.ts';
import { storedRules } from './support/site-rules.ts';

const ADDRESS = 'http://www.news.test/';

/** Under the strictest policy, and with class names that change at each request as they would at each release. */
test.beforeEach(({ server }) => {
  let release = 1000;
  server.serve({
    [ADDRESS]: (_, response) => {
      release++;
      const policy = "default-src 'none'; require-trusted-types-for 'script'";
      response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policy });
      response.end(`<!doctype html><html lang="en"><title>News</title>
        <nav class="css-${release}a"><a href="/away">Menu link</a></nav>
        <main><h1>Story text</h1><input aria-label="Search" autofocus>
        <p class="advert">First advert</p><p>More text</p><p class="advert">Second advert</p></main>
        <section id="comments" class="css-${release}b"><p>Reader chatter</p></section>`);
    },
  });
});

async function openPicker(extension: Extension, page: Page) {
  await (await extension.popup(page)).click('Remove parts…');
  const picker = page.getByRole('dialog', { name: 'Remove parts' });
  await expect(picker).toBeVisible();
  return picker;
}

async function clickOn(page: Page, text: string) {
  const { x, y, height } = await page.getByText(text).boundingBox();
  await page.mouse.click(x + 5, y + height / 2);
}

test('three things picked for good are absent after a reload', async ({ extension }) => {
  const page = await extension.open(ADDRESS);
  const before = await page.content();
  const picker = await openPicker(extension, page);
  const press = (name: string) => picker.getByRole('button', { name }).click();
  await clickOn(page, 'Menu link');
  await press('Wider');
  await clickOn(page, 'Story text');
  await press('Undo');
  await clickOn(page, 'First advert');
  await press('Wider');
  await press('Narrower');
  await clickOn(page, 'Reader chatter');
  await press('Wider');
  await expect(picker.getByRole('status').locator('p')).toHaveText([
    /body > nav1 match/,
    /p\.advert2 matches/,
    /#comments1 match/,
  ]);
  await expect(picker.locator('.tint')).toHaveCount(4);
  await expect(picker.locator('.panel')).toHaveCSS('position', 'absolute');
  expect(await seriousFindings(page)).toEqual([]);
  await press('Always on this site');
  expect((await extension.outcome(page)).html).not.toMatch(/picker|Menu link/);
  expect(await page.content()).toBe(before);
  expect(await storedRules(extension)).toEqual([
    { site: 'news.test', delete: ['body > nav', 'p.advert', '#comments'] },
  ]);

  await page.reload();
  const { html, summary } = await extension.save(page);
  expect(html).not.toMatch(/Menu link|advert|Reader chatter/);
  expect(html).toMatch(/Story text[^]*More text/);
  expect(summary).toMatchObject({ removed: 4, unmatched: [] });
});

test('picking by keyboard for this time only stores nothing', async ({ extension }) => {
  const page = await extension.open(ADDRESS);
  const picker = await openPicker(extension, page);
  for (const key of [
    'ArrowRight',
    'Enter',
    'Backspace',
    'ArrowRight',
    'ArrowDown',
    'ArrowRight',
    'ArrowRight',
    'Enter',
  ])
    await page.keyboard.press(key);
  await picker.getByRole('button', { name: 'Only this one' }).press('Enter');
  await expect(picker.getByRole('status')).toHaveText(/1 match$/);
  await picker.getByRole('button', { name: 'Only this time' }).press('Enter');
  const { html } = await extension.outcome(page);
  expect(html).not.toContain('First advert');
  expect(html).toMatch(/Menu link[^]*Second advert/);
  expect(await storedRules(extension)).toBeUndefined();
});

test('the picker stays out of a copy made meanwhile, and Escape leaves the page as it was', async ({ extension }) => {
  const page = await extension.open(ADDRESS);
  const before = await page.content();
  const picker = await openPicker(extension, page);
  await clickOn(page, 'Menu link');
  const { html } = await extension.save(page);
  expect(html).toContain('Menu link');
  expect(html).not.toMatch(/picker|Wider/);
  await page.keyboard.press('Escape');
  await expect(picker).toBeHidden();
  expect(await page.content()).toBe(before);
  await expect(page.getByLabel('Search')).toBeFocused();
});
