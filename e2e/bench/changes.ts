/**
 * Watches recorded pages in which real changes and noise are planted, and counts what is announced.
 * Usage: npm run bench:changes -- FOLDER [--seed N] [--only REGEXP] [--packages FOLDER]
 */
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { launchExtension } from '../support/extension.ts';
import { recordsOf } from '../support/queue.ts';
import { startServer } from '../support/server.ts';
import { type Recording, recordingsIn, replay, templateOf } from './changes.pages.ts';
import { NOISE, pictureOf, type Plant, REAL, UNPROVEN } from './changes.plants.ts';
import { HARDWARE, printTable } from './report.ts';

const PAGES = 10;
const PLANTS_OF_EACH_SORT = 10;
const MOST_FALSE_SHARE = 0.05;
const MINUTE_MS = 60_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    only: { type: 'string', default: '' },
    packages: { type: 'string', default: '.' },
  },
});
if (positionals.length !== 1) throw new Error('Name the folder of the pages.');

function randomFrom(seed: number) {
  const numbers = fc.sample(fc.noBias(fc.nat(2 ** 30 - 1)), { seed, numRuns: 5000 });
  let drawn = 0;
  return () => numbers[drawn++ % numbers.length] / 2 ** 30;
}

function shuffled<Item>(items: Item[], random: () => number) {
  const ranked = items.map((item) => ({ item, rank: random() }));
  return ranked.sort((one, other) => one.rank - other.rank).map(({ item }) => item);
}

const seed = Number(values.seed);
const named = recordingsIn(positionals[0]).filter(({ name }) => new RegExp(values.only).test(name));
const recordings = shuffled(named, randomFrom(seed)).slice(0, PAGES);
const server = await startServer();
replay(server, recordings, values.packages);
const extension = await launchExtension(server);
const options = await extension.open('/options/index.html#settings');
const call = (method: string, payload: unknown) =>
  options.evaluate(
    (json) => chrome.runtime.sendMessage(JSON.parse(json)),
    JSON.stringify({ channel: 'watch', method, payload }),
  );
const watches = () => recordsOf(options, 'watches');
const state = { look: 0, isChanged: false };

/** Has every watch look once, and gives the changes that each page's notice names. */
async function lookAtAll(start: (watches: any[]) => Promise<unknown>): Promise<string[][]> {
  state.look++;
  const since = Date.now();
  await start(await watches());
  while (!(await watches()).every(({ lookedAt }) => lookedAt >= since)) await sleep(500);
  const looked = await watches();
  await call(
    'markRead',
    looked.map(({ id }) => id),
  );
  console.error(`Look ${state.look} took ${Math.round((Date.now() - since) / 1000)} s`);
  return looked.map(({ url, trouble, news, newsAt }) => {
    if (trouble) throw new Error(`${url} failed: ${trouble.failure.code}`);
    return newsAt >= since ? news.changes.map(({ before, after }) => `${before} → ${after}`) : [];
  });
}

const lookAgain = () => lookAtAll((all) => Promise.all(all.map(({ id }) => call('lookNow', id))));

/** From now on the page is served with its plants. Gives the words by which a notice names each. */
async function plant({ url }: Recording, number: number) {
  const random = randomFrom(seed * 1000 + number);
  const dice = Array.from({ length: 50 }, random);
  const { html, own } = await templateOf(extension.context, url, 2 * PLANTS_OF_EACH_SORT + 2, dice, pictureOf(99));
  let plants = 0;
  const draw = (kinds: Record<string, Plant>, count: number) =>
    shuffled(Object.entries(kinds), random)
      .slice(0, count)
      .map(([kind, write]) => ({ kind, write, signs: [`Plant${++plants}${number}x`] }));
  const [real, noise, unproven] = [
    draw(REAL, PLANTS_OF_EACH_SORT - own.length),
    draw(NOISE, PLANTS_OF_EACH_SORT),
    draw(UNPROVEN, 2),
  ];
  const slots = [...real, ...noise, ...unproven];
  let load = 0;
  server.serve({
    [url]: (_, response) => {
      const visit = { ...state, load: ++load, random };
      const filled = html.replace(/\{\{(own|slot)(\d+)\}\}/g, (_match, sort, place) =>
        sort === 'own'
          ? own[place].forms[Number(state.isChanged)]
          : (slots[place]?.write(slots[place].signs[0], visit) ?? ''),
      );
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(filled);
    },
  });
  return { real: [...own, ...real], noise, unproven };
}

try {
  await lookAtAll(() =>
    call(
      'set',
      recordings.map(({ url }) => ({ url, title: '', period: 'weekly' })),
    ),
  );
  const whenUnchanged = await lookAgain();
  const planted = [];
  for (const [number, recording] of recordings.entries()) planted.push(await plant(recording, number));
  await lookAgain();
  // Each clock ticks meanwhile.
  await sleep(MINUTE_MS);
  const whenRotated = await lookAgain();
  state.isChanged = true;
  const whenChanged = await lookAgain();

  const names = (line: string, { signs }: { signs: string[] }) => signs.some((sign) => line.includes(sign));
  const results = planted.map(({ real, noise, unproven }, place) => {
    const { name } = recordings[place];
    const beyond = (lines: string[], plants: { signs: string[] }[]) =>
      lines.filter((line) => !plants.some((one) => names(line, one)));
    const missed = real.filter((one) => !whenChanged[place].some((line) => names(line, one)));
    const announced = beyond(whenRotated[place], unproven);
    const besideReal = beyond(whenChanged[place], [...real, ...unproven]);
    for (const { kind } of missed) console.error(`${name} missed: ${kind}`);
    for (const line of [...whenUnchanged[place], ...announced, ...besideReal])
      console.error(`${name} announced: ${line.slice(0, 200)}`);
    const unprovenIn = (lines: string[]) => lines.length - beyond(lines, unproven).length;
    const counts = [whenUnchanged[place], real, missed, noise, announced, besideReal].map(({ length }) => length);
    return [...counts, unprovenIn(whenRotated[place]), unprovenIn(whenChanged[place])];
  });
  const totals = results.reduce((sums, counts) => sums.map((sum, column) => sum + counts[column]));
  console.log(`Seed ${seed}; ${HARDWARE}\n`);
  printTable([
    [
      'Page',
      'Unchanged, announced',
      'Real',
      'Missed',
      'Rotations',
      'Announced',
      'Announced beside the real',
      'Unproven, first',
      'Unproven, next',
    ],
    ...results.map((counts, place) => [recordings[place].name, ...counts.map(String)]),
    ['All', ...totals.map(String)],
  ]);
  const [unchanged, , missed, rotations, announced] = totals;
  if (unchanged > 0 || missed > 0 || announced > rotations * MOST_FALSE_SHARE) process.exitCode = 1;
} finally {
  await extension.context.close();
  server.close();
  fs.rmSync(extension.profile, { recursive: true, force: true, maxRetries: 3 });
}
