/** Leaves the second release with every kind of unfinished work, and records it. The argument is its dist/chrome. */
import { expect } from 'playwright/test';
import { addDestination, DESTINATIONS } from '../support/destinations.ts';
import { breakNextDownload } from '../support/interruptions.ts';
import { importInto } from '../support/library.ts';
import { answer, LIBRARY, pageAbout, paste, QUEUE, recordsOf, summaryOf } from '../support/queue.ts';
import { SERIAL, serialChapter, serveSerial } from '../support/sample-sites.ts';
import { record } from './record.ts';

await record(async (server, extension) => {
  const queue = await extension.open(QUEUE);
  const call = (channel: string, method: string, payload: unknown) =>
    queue.evaluate((message) => chrome.runtime.sendMessage(message), { channel, method, payload });
  for (const name of ['Saved', 'Unsent', 'Unwritten', 'Unlisted', 'Watched'])
    server.serve({ [`http://news.test/${name}`]: pageAbout(name) });

  await call('watch', 'set', [{ url: 'http://news.test/Watched', title: '', period: 'weekly' }]);
  await expect.poll(async () => (await recordsOf(queue, 'watches'))[0]?.lookedAt, { timeout: 30_000 }).toBeDefined();
  await paste(queue, ['http://news.test/Saved', 'http://news.test/Gone']);
  await expect(summaryOf(queue)).toHaveText('1 of 2 saved, 1 failed');

  // Two files that Downloads did not take, one of them of a copy that only its job holds.
  for (const [name, recordInLibrary] of [
    ['Unlisted', false],
    ['Unwritten', true],
  ] as const) {
    await extension.setSettings({ recordInLibrary, fileName: '{title}' });
    await breakNextDownload(extension, 'FILE_NO_SPACE');
    await extension.save(await extension.open(`http://news.test/${name}`));
  }

  server.serve({ 'https://linkding.test/api/bookmarks/singlefile/': answer(503) });
  await addDestination(
    await extension.open(DESTINATIONS),
    'linkding',
    { Address: 'https://linkding.test/', 'API token': 'token' },
    '',
  );
  await extension.save(await extension.open('http://news.test/Unsent'));
  await expect.poll(async () => (await recordsOf(queue, 'deliveries'))[0]?.failure).toBeDefined();

  // A series with one chapter saved and one put off.
  serveSerial(server, 2);
  server.serve({ [serialChapter(2)]: answer(503, { 'retry-after': 60 }) });
  const popup = await extension.popup(await extension.open(SERIAL));
  await popup.click('Save links…');
  await popup.click('Save 2 pages');
  await expect(summaryOf(queue)).toHaveText('2 of 6 saved, 3 failed, 1 waiting', { timeout: 30_000 });

  await call('queue', 'setPaused', true);
  await queue.getByLabel('Tags').fill('later');
  await paste(queue, ['http://news.test/Waiting']);
  await call('watch', 'set', [{ url: 'http://news.test/New', title: '', period: 'daily' }]);
  const library = await extension.open(LIBRARY);
  await importInto(library, { 'list.txt': 'http://news.test/Bookmarked' });
  await expect(summaryOf(queue)).toHaveText(/(3|4) waiting$/);
});
