import type { Page } from 'playwright';
import { expect } from 'playwright/test';
import type { Extension } from './extension.ts';
import { paste, QUEUE, summaryOf } from './queue.ts';

export const titles = (library: Page) => library.locator('.results h2');
export const cardOf = (library: Page, title: string) =>
  library.getByRole('listitem').filter({ has: library.getByRole('heading', { name: title }) });

export const press = (within: Pick<Page, 'getByRole'>, name: string) =>
  within.getByRole('button', { name, exact: true }).click();

/** Chooses from the menu of a page's card. */
export async function actOn(library: Page, title: string, action: string) {
  await cardOf(library, title)
    .getByRole('button', { name: /^Actions for/ })
    .click();
  await press(cardOf(library, title), action);
}

export const openShelf = (library: Page, name: string) =>
  library
    .locator('.shelf > :first-child')
    .filter({ has: library.getByText(name, { exact: true }) })
    .click();

/** Saves these pages through the queue, and shows the library. */
export async function libraryOf(extension: Extension, urls: string[]) {
  const page = await extension.open(QUEUE);
  await paste(page, urls);
  await expect(summaryOf(page)).toHaveText(`${urls.length} of ${urls.length} saved`);
  await page.getByRole('link', { name: 'Library' }).click();
  return page;
}

export async function erase(library: Page, title: string) {
  await actOn(library, title, 'Delete');
  await openShelf(library, 'Bin');
  await press(library, 'Empty the bin');
  await press(library, 'Delete for ever');
  await openShelf(library, 'All pages');
}

export const fileInput = (library: Page) => library.locator('.import-panel input[type=file]:not([webkitdirectory])');

/** Chooses files to import, by their names and contents. */
export const importInto = (library: Page, files: Record<string, string | Buffer>) =>
  fileInput(library).setInputFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) })),
  );
