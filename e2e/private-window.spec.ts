import fs from 'node:fs';
import { restartAllowedInPrivate } from './support/extension.ts';
import { expect, test } from './support/fixtures.ts';
import { pdfOf } from './support/pdf.ts';
import { answer, LIBRARY, pageAbout, recordsOf } from './support/queue.ts';

test('a private window’s link to a PDF gets no ordinary cookie, and none of its saves touches the database', async ({
  server,
  extension,
}) => {
  const [page, pdf] = ['http://bank.test/', 'http://bank.test/statement.pdf'];
  server.serve({
    [page]: pageAbout('Bank'),
    [pdf]: answer(200, { 'content-type': 'application/pdf' }, pdfOf(['Statement'])),
  });
  const allowed = await restartAllowedInPrivate(server, extension);
  await allowed.context.addCookies([{ name: 'account', value: 'ordinary', url: page }]);
  const library = await allowed.open(LIBRARY);
  const { id } = await allowed.worker.evaluate(
    async (url) => (await chrome.windows.create({ incognito: true, url })).tabs[0],
    page,
  );
  const tab = () => allowed.worker.evaluate((tabId) => chrome.tabs.get(tabId), id);
  await expect.poll(tab).toMatchObject({ status: 'complete', title: 'Bank' });

  await allowed.worker.evaluate(() => {
    const transaction = Reflect.get(IDBDatabase.prototype, 'transaction');
    const opened = ((globalThis as any).opened = []);
    IDBDatabase.prototype.transaction = function (...given) {
      opened.push(given[0]);
      return transaction.apply(this, given);
    };
  });
  const click = [{ menuItemId: 'save-link', linkUrl: pdf }, await tab()];
  await allowed.worker.evaluate((both) => (chrome.contextMenus.onClicked as any).dispatch(...both), click);
  await expect.poll(() => allowed.worker.evaluate((tabId) => chrome.action.getBadgeText({ tabId }), id)).toBe('+1');
  expect(fs.readdirSync(allowed.downloads).filter((name) => name.endsWith('.pdf'))).toHaveLength(1);
  expect(server.requestsFor(pdf).filter(({ headers }) => headers.cookie)).toEqual([]);
  await allowed.worker.evaluate(
    (shown) => (chrome.commands.onCommand as any).dispatch('save-page', shown),
    await tab(),
  );
  await expect.poll(() => allowed.worker.evaluate((tabId) => chrome.action.getBadgeText({ tabId }), id)).toBe('✓');
  expect(await allowed.worker.evaluate(() => (globalThis as any).opened)).toEqual([]);
  for (const store of ['pages', 'tasks', 'archives']) expect(await recordsOf(library, store)).toEqual([]);
  await allowed.context.close();
});
