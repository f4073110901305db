/** Prints the CPU time of a queued save with 500, 5,000 and 50,000 addresses waiting, half of them on one host. */
import fs from 'node:fs';
import { type Extension, launchExtension } from '../support/extension.ts';
import { pageAbout, WHOLE_PAGE } from '../support/queue.ts';
import { startServer } from '../support/server.ts';
import { HARDWARE, printTable } from './report.ts';

const SIZES = [500, 5000, 50_000];
const ROUNDS = 3;
/** The browser's own start keeps it busy for some seconds. */
const WARM_UP = 200;
const MEASURED = 200;
const MOST_GROWTH = 1.3;

function deferred() {
  let resolve: () => void;
  return { promise: new Promise<void>((given) => (resolve = given)), resolve };
}

/** Over all of the browser's processes. */
async function cpuMs({ context }: Extension) {
  const { processInfo } = await (await context.browser().newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
}

async function measure(size: number) {
  const server = await startServer();
  const extension = await launchExtension(server);
  try {
    const urls = Array.from({ length: size }, (_, place) => `http://host${place % 2 === 1 ? place : 0}.test/${place}`);
    let served = 0;
    const reached = new Map([WARM_UP, WARM_UP + MEASURED].map((count) => [count, deferred()]));
    for (const url of urls) {
      server.serve({
        [url]: (_, response) => {
          response.writeHead(200, { 'content-type': 'text/html' }).end(pageAbout(url));
          reached.get(++served)?.resolve();
        },
      });
    }
    // The settings list no tasks, so only the worker's time counts.
    const page = await extension.open('/options/index.html#settings');
    const call = (method: string, payload: unknown) =>
      page.evaluate(
        (json) => chrome.runtime.sendMessage(JSON.parse(json)),
        JSON.stringify({ channel: 'queue', method, payload }),
      );
    await call('setPaused', true);
    const addingSince = performance.now();
    await call(
      'add',
      urls.map((url) => ({ url, ...WHOLE_PAGE })),
    );
    const addingMs = performance.now() - addingSince;
    await call('setPaused', false);
    await reached.get(WARM_UP).promise;
    const [cpuBefore, since] = [await cpuMs(extension), performance.now()];
    await reached.get(WARM_UP + MEASURED).promise;
    return {
      addingMs,
      ms: (performance.now() - since) / MEASURED,
      cpu: ((await cpuMs(extension)) - cpuBefore) / MEASURED,
    };
  } finally {
    await extension.context.close();
    server.close();
    fs.rmSync(extension.profile, { recursive: true, force: true, maxRetries: 3 });
  }
}

const runs = [];
for (let round = 0; round < ROUNDS; round++) for (const size of SIZES) runs.push({ size, ...(await measure(size)) });
const results = SIZES.map(
  (size) => runs.filter((run) => run.size === size).sort((one, other) => one.cpu - other.cpu)[ROUNDS >> 1],
);
console.log(
  `The median of ${ROUNDS} runs of ${MEASURED} saves of a small page, to the library and Downloads; ${HARDWARE}\n`,
);
printTable([
  ['Waiting', 'CPU for each save, ms', 'Time for each save, ms', 'Adding them, ms'],
  ...results.map(({ size, cpu, ms, addingMs }) =>
    [size, cpu, ms, addingMs].map((figure) => Math.round(figure).toLocaleString('en')),
  ),
]);
if (results.at(-1).cpu > results[0].cpu * MOST_GROWTH) process.exitCode = 1;
