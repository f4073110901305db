/** Prints as Markdown how time and memory grow with a page, and what a long list of rules costs. Linux only. */
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'playwright/test';
import { type Extension, launchExtension } from '../support/extension.ts';
import { type Server, startServer } from '../support/server.ts';
import { HARDWARE, printTable } from './report.ts';
import { cosmeticList, PLAIN_PAGE, SITES } from './stress.pages.ts';
import { timeSave } from './time-save.ts';

const RUNS = 3;
const LIST_LINES = 30_000;
/** The allocator returns freed pages some seconds later. */
const SETTLE_MS = 10_000;

if (process.platform !== 'linux') {
  console.error('This benchmark reads memory from /proc, so it needs Linux.');
  process.exit(2);
}

const table = [['Page', 'A tenth, ms', 'Whole, ms', 'Ratio', 'Served, MB', 'Idle, MB', 'Peak, MB', 'After, MB']];
for (const [name, site] of Object.entries(SITES)) {
  console.error(name);
  table.push([name, ...(await inNewBrowser((extension, server) => measureGrowth(extension, server, site)))]);
}
const [without, withList] = await inNewBrowser(measureLongList);

console.log(`${HARDWARE}; the median save of ${RUNS}\n`);
printTable(table);
console.log(
  `5,000 elements take ${without} ms, and ${withList} ms with ${LIST_LINES.toLocaleString('en')} cosmetic lines.`,
);

async function inNewBrowser<T>(measure: (extension: Extension, server: Server) => Promise<T>) {
  const server = await startServer();
  const extension = await launchExtension(server);
  try {
    return await measure(extension, server);
  } finally {
    await extension.context.close();
    server.close();
    fs.rmSync(extension.profile, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function measureGrowth(extension: Extension, server: Server, site: (typeof SITES)[string]) {
  const idle = await megabytes(extension, 'VmRSS');
  const timeAt = async (scale: number) => {
    const url = `http://scale-${scale}.test/`;
    const answers = Object.entries(site(scale));
    server.serve(Object.fromEntries(answers.map(([address, body]) => [new URL(address, url).href, body])));
    return { ms: await medianSave(extension, url), bytes: answers.reduce((sum, [, body]) => sum + body.length, 0) };
  };
  const [tenth, whole] = [await timeAt(1), await timeAt(10)];
  // The document would otherwise stay for three minutes, warm for another save.
  await extension.worker.evaluate(() => chrome.alarms.create('close-offscreen', { when: Date.now() }));
  const hasOffscreen = () => extension.worker.evaluate(() => chrome.offscreen.hasDocument());
  await expect.poll(hasOffscreen, { timeout: 60_000 }).toBe(false);
  await sleep(SETTLE_MS);
  const memory = [idle, await megabytes(extension, 'VmHWM'), await megabytes(extension, 'VmRSS')];
  return [tenth.ms, whole.ms, (whole.ms / tenth.ms).toFixed(1), (whole.bytes / 1e6).toFixed(1), ...memory].map(String);
}

async function measureLongList(extension: Extension, server: Server) {
  const url = 'http://plain.test/';
  server.serve({ [url]: PLAIN_PAGE });
  const before = await medianSave(extension, url);
  const options = await extension.open('/options/index.html#rules');
  const list = { name: 'list.txt', mimeType: 'text/plain', buffer: Buffer.from(cosmeticList(LIST_LINES)) };
  await options.locator('input[type=file]').setInputFiles(list);
  await options.getByRole('button', { name: 'Import', exact: true }).click();
  await options.getByRole('listitem').first().waitFor();
  await options.close();
  return [before, await medianSave(extension, url)];
}

async function medianSave(extension: Extension, url: string) {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await extension.open(url);
    times.push(Math.round((await timeSave(extension, page)).ms));
    const { status, problems } = await extension.outcome(page);
    if (status !== 'saved' || problems.length > 0) throw new Error(`${url} is not whole: ${JSON.stringify(problems)}`);
    await page.close();
  }
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

/** Resident memory, now or at its highest, of the process that runs the worker and the offscreen document. */
async function megabytes({ context }: Extension, field: 'VmRSS' | 'VmHWM') {
  const { processInfo } = await (await context.browser().newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const { id } = processInfo.find((one) =>
    fs.readFileSync(`/proc/${one.id}/cmdline`, 'utf8').includes('--extension-process'),
  );
  const [, kibibytes] = new RegExp(`${field}:\\s*(\\d+)`).exec(fs.readFileSync(`/proc/${id}/status`, 'utf8'));
  return Math.round((Number(kibibytes) * 1024) / 1e6);
}
