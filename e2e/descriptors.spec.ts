import { seriousFindings } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';
import { COMIC, serveComic } from './support/sample-sites.ts';
import { storedRules } from './support/site-rules.ts';

test('a descriptor is tried on a page as it is typed, and stored with its rule', async ({ server, extension }) => {
  serveComic(server, 3);
  const page = await extension.open('/options/index.html#rules');
  await page.getByRole('button', { name: 'Add rule' }).click();
  await page.getByRole('textbox', { name: 'Site', exact: true }).fill('comics.test');
  await page.locator('details:has(.descriptor) > summary').click();
  const finding = (title: string) => page.locator(`.live-test dt:text-is("${title}") + dd`);
  const address = page.getByLabel('A contents, chapter or search page');

  await address.fill('http://comics.test/gone');
  await address.press('Enter');
  await expect(page.getByRole('alert').filter({ hasText: 'The server does not have it' })).toBeVisible();
  await address.fill(` ${COMIC} `);
  await address.press('Enter');

  const chapters = page.getByRole('group', { name: 'Chapter links' });
  await chapters.getByLabel('Address contains').fill('/salt-road/ ');
  await expect(finding('Chapter links')).toHaveText(/^3 of 11 matchedChapter 1.*Chapter 2.*Chapter 3/);
  for (const [selector, result] of [
    ['css:h1!', 'Not a valid selector'],
    ['label:Artist:', 'Not found'],
    ['label:Author(s):', 'Mara Ito'],
  ]) {
    await page.getByLabel('Author', { exact: true }).fill(selector);
    await expect(finding('Author')).toHaveText(result);
  }
  expect(server.requestsFor('http://comics.test/cover.png')).toEqual([]);
  expect(await seriousFindings(page)).toEqual([]);

  await page.locator('.rule-editor button.primary').click();
  await expect
    .poll(() => storedRules(extension))
    .toEqual([
      { site: 'comics.test', descriptor: { chapters: { contains: '/salt-road/' }, author: 'label:Author(s):' } },
    ]);
});
