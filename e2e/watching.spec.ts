import fs from 'node:fs';
import path from 'node:path';
import { seriousFindings } from './support/accessibility.ts';
import { AUTOMATIC, choose, libraryLines, restlessShop, test } from './support/automatic.ts';
import { test as commandTest } from './support/command-line.ts';
import { expect } from './support/fixtures.ts';
import { answer, recordsOf, rowOf, tasksOf } from './support/queue.ts';
import { SERIAL, serveSerial } from './support/sample-sites.ts';

const SHOP = 'http://shop.test/kettle';

test('a watch tells once of a new price, of new chapters and of a page that has gone', async ({
  server,
  permitted: extension,
}) => {
  const { worker } = extension;
  let price = 40;
  server.serve({ [SHOP]: restlessShop(() => price) });
  await worker.evaluate(() => {
    const notices = ((globalThis as any).notices = []);
    chrome.notifications.create = ((id, { title, message }) => notices.push({ id, title, message })) as any;
  });
  const notices = () => worker.evaluate(() => (globalThis as any).notices);
  const options = await extension.open(AUTOMATIC);
  async function lookNow(title: string) {
    const lookedAt = async () => (await recordsOf(worker, 'watches')).find((one) => one.title === title).lookedAt;
    const before = await lookedAt();
    await rowOf(options, title).getByRole('button', { name: 'Look now' }).click();
    await expect.poll(lookedAt, { timeout: 30_000 }).not.toBe(before);
  }

  await options.getByLabel('Address to watch').fill(SHOP);
  await options.getByRole('button', { name: 'Watch', exact: true }).click();
  await expect(rowOf(options, 'Kettle')).toContainText('Looked just now', { timeout: 30_000 });
  const [{ dueAt }] = await tasksOf(worker, 'look');
  await expect.poll(() => worker.evaluate(async () => (await chrome.alarms.get('queue'))?.scheduledTime)).toBe(dueAt);
  await lookNow('Kettle');
  expect([await libraryLines(extension), await notices()]).toEqual([[`${SHOP} watch watch`], []]);

  price = 45;
  await lookNow('Kettle');
  await lookNow('Kettle');
  expect([await libraryLines(extension), await tasksOf(worker, 'save')]).toEqual([
    [`${SHOP} watch watch watch watch`],
    [],
  ]);
  const [notice, ...more] = await notices();
  expect([notice.title, notice.message, more]).toEqual([
    '1 change: Kettle',
    expect.stringMatching(/£40.* → .*£45/),
    [],
  ]);
  expect(await worker.evaluate(() => chrome.action.getBadgeText({}))).toBe('1');
  expect(await seriousFindings(options)).toEqual([]);
  const opening = extension.context.waitForEvent('page');
  await worker.evaluate((id) => (chrome.notifications.onClicked as any).dispatch(id), notice.id);
  await expect((await opening).locator('ins').filter({ hasText: /^45$/ })).toBeVisible();
  await expect.poll(() => worker.evaluate(() => chrome.action.getBadgeText({}))).toBe('');

  server.serve({ [SHOP]: answer(404) });
  await options.bringToFront();
  await lookNow('Kettle');
  await lookNow('Kettle');
  await expect(rowOf(options, 'Kettle')).toContainText('Gone: The server does not have it');
  await options.getByRole('button', { name: 'Mark all as seen' }).click();

  serveSerial(server, 3);
  const contents = await extension.open(SERIAL);
  let popup = await extension.popup(contents);
  await popup.click('Save links…');
  await popup.click('Save 3 pages');
  await popup.shows('Saved in', 30_000);
  await popup.close();
  popup = await extension.popup(contents);
  await popup.click('Watch or auto-save');
  serveSerial(server, 4);
  await choose(popup, 'Watch for new chapters', 'weekly');
  await popup.shows('Watched weekly');
  await popup.close();
  const files = () => fs.readdirSync(`${extension.downloads}/The Lighthouse (serial.test)`);
  await expect.poll(files, { timeout: 30_000 }).toContainEqual(expect.stringMatching(/The Log\.html$/));
  await options.bringToFront();
  await lookNow('The Lighthouse');
  expect((await notices()).slice(1)).toMatchObject([
    { title: 'Gone: Kettle' },
    { title: '1 new chapter: The Lighthouse', message: '4. The Log' },
  ]);
});

test('a watch is limited to a picked part, ignores what the user says, and tells when a part has gone', async ({
  server,
  permitted: extension,
}) => {
  const serve = (price: number | undefined, likes: number, note: string) =>
    server.serve({
      [SHOP]: `<!doctype html><title>Kettle</title><h1>Kettle</h1><p>${likes} likes<h2>Offer</h2>
        ${price ? `<p id=offer>Now <a href=/buy>£${price}</a></p>` : ''}<h2>Notes</h2><p>${note}`,
    });
  const options = await extension.open(AUTOMATIC);
  const row = rowOf(options, 'Kettle');
  async function lookAt(...state: Parameters<typeof serve>) {
    serve(...state);
    const lookedAt = async () => (await recordsOf(options, 'watches'))[0].lookedAt;
    const before = await lookedAt();
    await row.getByRole('button', { name: 'Look now' }).click();
    await expect.poll(lookedAt, { timeout: 30_000 }).not.toBe(before);
  }
  serve(40, 1, 'Copper');
  await options.getByLabel('Address to watch').fill(SHOP);
  await options.getByRole('button', { name: 'Watch', exact: true }).click();
  await expect(row).toContainText('Looked just now', { timeout: 30_000 });

  await lookAt(45, 2, 'Copper');
  await row.getByRole('link', { name: 'See what changed' }).click();
  await options.getByRole('button', { name: 'Ignore changes here' }).first().click();
  await expect(options.locator('.change ins')).toHaveText(['45']);
  await options.goBack();
  await expect(row).toContainText(/Ignoring\s*2 likes/);

  await row.getByRole('link', { name: 'Pick parts' }).click();
  await expect(async () => {
    await options.frameLocator('iframe').getByText('£45').click();
    await options.getByRole('button', { name: 'Wider' }).click({ timeout: 1000 });
  }).toPass();
  await options.getByRole('button', { name: 'Watch this part' }).click();
  await expect(options.locator('.part-list')).toContainText(/Watching only\s*Now £45/);
  await options.goBack();
  await lookAt(45, 3, 'Steel');
  await expect(row).not.toHaveClass('unread');
  expect((await recordsOf(options, 'details')).at(-1).text).toContain('Steel');

  await lookAt(undefined, 4, 'Steel');
  await expect(row).toContainText('A picked part is no longer found: “Now £45”');
  await row.getByRole('button', { name: 'Take back' }).first().click();
  await lookAt(undefined, 5, 'Brass');
  await expect(row.locator('.watch-news')).toContainText(/2 changes.*“Steel” → “Brass”.*Removed: “Now £45”/s);
  expect(await seriousFindings(options)).toEqual([]);
});

commandTest(
  '--if-changed writes a file only for a real change, whatever the cache holds',
  async ({ server, shell }) => {
    let price = 40;
    const cached = { 'cache-control': 'max-age=3600' };
    const check = async () => {
      const { stdout, status } = await shell.stillpage(`save ${SHOP} --if-changed --profile profile -o out/ --json`);
      return { exit: status, files: shell.files('out').length, ...JSON.parse(stdout)[0] };
    };
    fs.mkdirSync(`${shell.folder}/out`);
    server.serve({ [SHOP]: answer(404, cached) });
    expect(await check()).toMatchObject({ exit: 1, files: 0, status: 'failed' });
    server.serve({ [SHOP]: restlessShop(() => price, cached) });
    expect(await check()).toMatchObject({ exit: 0, files: 1, status: 'saved' });
    expect(await check()).toEqual({ exit: 0, files: 1, status: 'unchanged', url: SHOP, title: 'Kettle' });
    price = 45;
    const changes = [{ before: expect.stringContaining('costs £40'), after: expect.stringContaining('costs £45') }];
    expect(await check()).toMatchObject({ exit: 0, files: 2, status: 'saved', changes });
    expect(await shell.stillpage(`save ${SHOP} --if-changed`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('needs --profile'),
    });
  },
);

commandTest('--if-changed replaces a copy that lacked its styles, and reports no change', async ({ server, shell }) => {
  const check = async () =>
    JSON.parse((await shell.stillpage(`save ${SHOP} --if-changed --profile profile -o out/ --json`)).stdout)[0];
  server.serve({
    [SHOP]: '<!doctype html><link rel=stylesheet href=/shop.css><p class=menu>Menu<p><b>£50</b> £40',
    'http://shop.test/shop.css': answer(403),
  });
  expect(fs.readFileSync(path.resolve(shell.folder, (await check()).path), 'utf8')).toContain('missing: ');
  server.serve({ 'http://shop.test/shop.css': '.menu{display:none}b{text-decoration:line-through}' });
  expect(await check()).toMatchObject({ status: 'saved', problems: [], changes: [] });
  expect(await check()).toMatchObject({ status: 'unchanged' });
});
