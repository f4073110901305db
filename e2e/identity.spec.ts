import { seriousFindings } from './support/accessibility.ts';
import { AUTOMATIC, libraryLines, test } from './support/automatic.ts';
import { test as commandTest } from './support/command-line.ts';
import { expect } from './support/fixtures.ts';
import { actOn, cardOf, importInto, libraryOf, openShelf, press, titles } from './support/library.ts';
import { answer, LIBRARY, pageAbout, recordsOf, rowOf } from './support/queue.ts';

const GUIDE = 'http://docs.test/guide';
const MAIL = 'http://mail.test/';
const PAGES = {
  [GUIDE]: pageAbout('Guide', '<h2 id=install>Install</h2><h2 id=usage>Usage</h2>'),
  'http://www.docs.test/guide': pageAbout('Guide', 'The same on another host.'),
  [MAIL]: pageAbout('Mail', '<script>document.write(document.title = `Folder ${location.hash.slice(1)}`)</script>'),
};

test('the spellings of an address are one page, and a fragment that does more than scroll is another', async ({
  server,
  extension,
}) => {
  server.serve(PAGES);
  const spellings = [`${GUIDE}?utm_source=news#install`, `${GUIDE}?fbclid=abc`, 'http://www.docs.test/guide'];
  for (const url of [...spellings, `${MAIL}#inbox`, `${MAIL}#sent`]) await extension.save(await extension.open(url));
  await libraryOf(extension, [`${GUIDE}#usage`]);
  expect(await libraryLines(extension)).toEqual([
    `${GUIDE} hand hand hand hand`,
    `${MAIL}#inbox hand`,
    `${MAIL}#sent hand`,
  ]);
  await (await extension.popup(await extension.open(`${GUIDE}#usage`))).shows('Saved');
});

commandTest('a list keeps its fragments, and export gives the corrected form', async ({ server, shell }) => {
  server.serve(PAGES);
  shell.write('list.txt', `${MAIL}#inbox\n${MAIL}#sent\n`);
  const saved = JSON.parse((await shell.stillpage('save --list list.txt --profile p --json -o out/')).stdout);
  expect(saved.map(({ title }) => title)).toEqual(['Folder inbox', 'Folder sent']);

  for (const value of ['Smiht', 'Smith']) {
    server.serve({ 'http://form.test/': pageAbout('Form', `<input value=${value}>`) });
    await shell.stillpage('save http://form.test/ --profile p -o out/');
  }
  const { stdout } = await shell.stillpage('export site:form.test --profile p -o exported/ --json');
  expect(shell.read(JSON.parse(stdout)[0].path)).toContain('Smith');
});

test('bookmarks that lead to one address stay apart until the user merges them, which can be undone', async ({
  server,
  extension,
}) => {
  const names = ['Herons', 'Egrets', 'Storks'];
  const urlOf = (name) => `http://${name.toLowerCase()}.test/notes`;
  for (const name of names) server.serve({ [urlOf(name)]: answer(302, { location: GUIDE }) });
  server.serve(PAGES);
  const library = await extension.open(LIBRARY);
  const links = names.map((name) => `<DT><A HREF="${urlOf(name)}" ADD_DATE="1400000000" TAGS="c# ; .net">${name}</A>`);
  await importInto(library, { 'bookmarks.html': `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>${links.join('\n')}</DL>` });
  for (const name of names)
    await expect(cardOf(library, name)).toContainText(/Now leads to .docs.test.*Added .*2014/, { timeout: 30_000 });

  await press(library, 'Select all');
  await press(library, 'More actions');
  await press(library, 'Merge into one page');
  await library.getByRole('radio', { name: /Egrets/ }).check();
  expect(await seriousFindings(library)).toEqual([]);
  await press(library, 'Merge');
  await expect(titles(library)).toHaveText(['Egrets']);
  await library.keyboard.press('Escape');
  await library.getByRole('link', { name: 'Egrets' }).click();
  await press(library, 'Details');
  await expect(library.getByRole('complementary')).toContainText(/Storks.*storks.test\/notes.*2014/);
  await library.getByLabel('Version').selectOption({ index: 0 });
  await press(library, 'More actions');
  await press(library, 'Make this version a page of its own');
  await library.getByRole('link', { name: 'Back' }).click();
  await expect(titles(library)).toHaveCount(2);
  await press(library, 'Undo');
  await expect(library.getByText(/^Merged into/)).toBeVisible();
  await press(library, 'Undo');
  await expect(titles(library)).toHaveCount(3);

  await library.keyboard.press('Escape');
  await library.getByRole('button', { name: /^Rename the tag/ }).click();
  await library.getByLabel('Name', { exact: true }).fill('c# ; f#');
  await press(library, 'Rename');
  await expect(cardOf(library, 'Egrets').locator('.tag')).toHaveText(['c# ; f#']);
});

test('a binned page stays in the bin, its watch can be stopped, and Undo goes when the page does', async ({
  server,
  permitted: extension,
}) => {
  const TRAINS = 'http://rail.test/';
  const options = await extension.open(AUTOMATIC);
  const watch = async () => (await recordsOf(extension.worker, 'watches'))[0];
  async function lookAt(text: string) {
    server.serve({ [TRAINS]: pageAbout('Trains', text) });
    const { lookedAt } = await watch();
    await press(rowOf(options, 'Trains'), 'Look now');
    await expect.poll(async () => (await watch()).lookedAt, { timeout: 30_000 }).not.toBe(lookedAt);
  }
  server.serve({ [TRAINS]: pageAbout('Trains', 'On time.') });
  await options.getByLabel('Address to watch').fill(TRAINS);
  await press(options, 'Watch');
  const library = await extension.open(LIBRARY);
  await actOn(library, 'Trains', 'Delete');
  await expect(library.getByRole('button', { name: 'Stop watching' })).toBeVisible();
  await lookAt('Some trains are late.');
  expect(await recordsOf(library, 'pages')).toMatchObject([{ deletedAt: expect.any(String) }]);

  await openShelf(library, 'Bin');
  await press(library, 'Empty the bin');
  await expect(library.getByLabel(/^Stop watching too/)).not.toBeChecked();
  await press(library, 'Delete for ever');
  await expect(library.getByRole('button', { name: 'Undo' })).toBeHidden();
  await lookAt('Some trains are late.');
  expect(await libraryLines(extension)).toEqual([]);
  await lookAt('All trains are cancelled.');
  await expect(rowOf(options, 'Trains')).toContainText('cancelled');

  await openShelf(library, 'All pages');
  await actOn(library, 'Trains', 'Delete');
  await press(library, 'Stop watching');
  await expect.poll(watch).toBeUndefined();
});

commandTest('our files of two addresses that led to one place are two pages again', async ({ server, shell }) => {
  const urls = ['http://herons.test/notes', 'http://egrets.test/notes'];
  for (const url of urls) server.serve({ [url]: answer(302, { location: GUIDE }) });
  server.serve(PAGES);
  await shell.stillpage(['save', ...urls, '-o', 'out/']);
  await shell.stillpage('import out --profile p');
  const pages = JSON.parse((await shell.stillpage('library --profile p --json')).stdout);
  expect(pages.map(({ url, leadsTo }) => [url, leadsTo]).reverse()).toEqual(urls.map((url) => [url, GUIDE]));
});
