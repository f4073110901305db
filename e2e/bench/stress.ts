/** Prints as Markdown how time and memory grow with a page, and what a long list of rules costs. Linux only. */
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Extension, launchExtension } from '../support/extension.ts';
import { type Server, startServer } from '../support/server.ts';
import { watchMemory } from './memory.ts';
import { HARDWARE, printTable } from './report.ts';
import { cosmeticList, PLAIN_PAGE, SITES } from './stress.pages.ts';
import { timeSave } from './time-save.ts';

const RUNS = 3;
const LIST_LINES = 30_000;
/** The collector frees a save's memory once the process has been idle for a while. */
const SETTLE_MS = 40_000;

if (process.platform !== 'linux') {
  console.error('This benchmark reads memory from /proc, so it needs Linux.');
  process.exit(2);
}

const table = [['Page', 'A tenth, ms', 'Whole, ms', 'Ratio', 'Served, MB', 'Peak, MB', 'After', 'In a row']];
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
  const [tenth, whole] = [1, 10].map((scale) => {
    const url = `http://scale-${scale}.test/`;
    const answers = Object.entries(site(scale));
    server.serve(Object.fromEntries(answers.map(([address, body]) => [new URL(address, url).href, body])));
    return { url, bytes: answers.reduce((sum, [, body]) => sum + body.length, 0) };
  });
  const memory = await watchMemory(extension);
  const peak = await memory.peakDuring(() => wholeSave(extension, whole.url));
  await sleep(SETTLE_MS);
  const after = memory.now();
  const times: number[] = [];
  const peakInARow = await memory.peakDuring(async () => {
    for (const { url } of [tenth, whole]) times.push(await medianSave(extension, url));
  });
  const ratio = (times[1] / times[0]).toFixed(1);
  return [...times, ratio, (whole.bytes / 1e6).toFixed(1), peak, after, peakInARow].map(String);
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
  for (let run = 0; run < RUNS; run++) times.push(await wholeSave(extension, url));
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

/** The time of a save that lacks nothing. */
async function wholeSave(extension: Extension, url: string) {
  const page = await extension.open(url);
  const { ms } = await timeSave(extension, page);
  const { status, problems } = await extension.outcome(page);
  if (status !== 'saved' || problems.length > 0) throw new Error(`${url} is not whole: ${JSON.stringify(problems)}`);
  await page.close();
  return Math.round(ms);
}
