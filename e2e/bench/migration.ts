/** Updates a profile of the first release with 10,000 pages, and prints how long its library takes to come back. */
import fs from 'node:fs';
import { expect } from 'playwright/test';
import { launchExtension } from '../support/extension.ts';
import { LIBRARY, recordsOf } from '../support/queue.ts';
import { grownProfile, leaveProfile } from '../support/released.ts';
import { startServer } from '../support/server.ts';
import { HARDWARE } from './report.ts';

const USABLE_WITHIN_MS = 5000;

const released = grownProfile(667);
const { pages, jobs } = released.database.stores;
// As if each page had come through the queue, and the list had never been cleared.
const saved = jobs.values.find(({ path }) => path);
for (const { id, url } of pages.values.slice(jobs.values.length)) jobs.values.push({ ...saved, id, url, pageId: id });

const server = await startServer();
let extension = await launchExtension(server);
try {
  await leaveProfile(extension, released);
  extension = await launchExtension(server, extension.profile);
  const updatedAt = await extension.worker.evaluate(() => performance.timeOrigin);
  const page = await extension.open(LIBRARY);
  await page.locator('.results li').first().waitFor({ timeout: 0 });
  const usableMs = Math.round(Date.now() - updatedAt);
  console.log(
    `${pages.values.length} pages and as many jobs; ${HARDWARE}\nThe library was listed ${usableMs} ms after the update.`,
  );
  if (usableMs > USABLE_WITHIN_MS) process.exitCode = 1;
  await page.close();
  const isMigrating = async () => (await recordsOf(extension.worker, 'unmigrated')).length > 0;
  await expect.poll(isMigrating, { timeout: 0, intervals: [1000] }).toBe(false);
  console.log(`Every file was taken apart after ${Math.round((Date.now() - updatedAt) / 1000)} s.`);
} finally {
  await extension.context.close();
  server.close();
  fs.rmSync(extension.profile, { recursive: true, force: true, maxRetries: 3 });
}
