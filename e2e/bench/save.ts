/** Saves pages from npm packages, beside SingleFile when given one, and prints the times and sizes as Markdown. */
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { type Extension, launchExtension } from '../support/extension.ts';
import { startServer } from '../support/server.ts';
import { LATENCY_MS, PAGES, servePage } from './save.pages.ts';
import { HARDWARE, printTable } from './report.ts';
import { timeSave } from './time-save.ts';

const USAGE = 'Usage: npm run bench -- [--singlefile DIR] [--only REGEXP] [--runs N]';
/** Charts and fonts go on arriving after the load event. */
const SETTLE_MS = 2000;

interface Saver {
  name: string;
  command: string;
  /** Another extension than ours, unpacked. */
  folder?: string;
  prepare?: (extension: Extension) => Promise<unknown>;
}

interface Result {
  ms: number;
  bytes: number;
  timings: Record<string, number>;
}

const { names, runs, singlefile } = readArguments();
const savers: Saver[] = [{ name: 'Stillpage', command: 'save-page' }];
if (singlefile) {
  const singleFile = { command: 'save-selected-tabs', folder: path.resolve(singlefile) };
  savers.push(
    { ...singleFile, name: 'SingleFile' },
    { ...singleFile, name: 'SingleFile, no wait', prepare: skipLazyImageWait },
  );
}

const samples = savers.map(() => names.map((): Result[] => []));
for (let run = 1; run <= runs; run++) {
  for (const [index, saver] of savers.entries()) {
    console.error(`Run ${run} of ${runs}: ${saver.name}`);
    (await saveAll(saver)).forEach((result, page) => samples[index][page].push(result));
  }
}
report(samples.map((pages) => pages.map((results) => results.sort((a, b) => a.ms - b.ms)[Math.floor(runs / 2)])));

function readArguments() {
  try {
    const text = { type: 'string' } as const;
    const { values } = parseArgs({ options: { singlefile: text, only: text, runs: text } });
    const chosen = Object.keys(PAGES).filter((name) => new RegExp(values.only ?? '').test(name));
    if (chosen.length === 0) throw new Error(`--only matches none of ${Object.keys(PAGES).join(', ')}.`);
    if (!/^[1-9]\d*$/.test(values.runs ?? '1')) throw new Error('--runs takes a whole number from 1.');
    if (values.singlefile !== undefined && !fs.existsSync(path.join(values.singlefile, 'manifest.json')))
      throw new Error(`${values.singlefile} is no unpacked extension: it has no manifest.json.`);
    return { names: chosen, runs: Number(values.runs ?? 3), singlefile: values.singlefile };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

/** In a new profile, so that no run finds the cache of the one before. */
async function saveAll({ command, folder, prepare }: Saver) {
  const server = await startServer();
  const extension = await launchExtension(server, undefined, folder);
  const results: Result[] = [];
  try {
    await prepare?.(extension);
    for (const name of names) {
      const url = servePage(server, name);
      // Two pages may get different files from one address.
      await (await extension.context.newCDPSession(extension.context.pages()[0])).send('Network.clearBrowserCache');
      const page = await extension.open(url);
      await page.waitForTimeout(SETTLE_MS);
      const { ms, bytes } = await timeSave(extension, page, command);
      const timings = folder ? {} : (await extension.outcome(page)).timings;
      results.push({ ms, bytes, timings });
      await page.close();
    }
    return results;
  } finally {
    await extension.context.close();
    server.close();
    fs.rmSync(extension.profile, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Leaves the time of SingleFile's engine alone. It stores its default profile some time after it starts. */
function skipLazyImageWait({ worker }: Extension) {
  return worker.evaluate(async (key) => {
    for (let tries = 0; tries < 100; tries++) {
      const profile = (await chrome.storage.local.get(key))[key] as object | undefined;
      if (profile) return chrome.storage.local.set({ [key]: { ...profile, loadDeferredImages: false } });
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    throw new Error('This SingleFile keeps its settings in another way');
  }, 'profile___Default_Settings__');
}

function report([ours, ...theirs]: Result[][]) {
  console.log(`${HARDWARE}; ${LATENCY_MS} ms a request; the median save of ${runs}\n`);
  const both = ({ ms, bytes }: Result) => [ms.toFixed(), (bytes / 1024).toFixed()];
  printTable([
    ['Page', ...savers.flatMap(({ name }) => [`${name}, ms`, 'KiB'])],
    ...names.map((name, page) => [name, ...[ours, ...theirs].flatMap((results) => both(results[page]))]),
  ]);

  const total = (stage: string) => ours.reduce((sum, { timings }) => sum + (timings[stage] ?? 0), 0);
  const stages = [...new Set(ours.flatMap(({ timings }) => Object.keys(timings)))].sort((a, b) => total(b) - total(a));
  printTable([
    ['Stage, ms', ...names],
    ...stages.map((stage) => [stage, ...ours.map(({ timings }) => timings[stage]?.toFixed() ?? '')]),
  ]);

  for (const [index, results] of theirs.entries()) {
    const ratio = (field: 'ms' | 'bytes') => {
      const product = ours.reduce((soFar, result, page) => (soFar * result[field]) / results[page][field], 1);
      return (product ** (1 / ours.length)).toFixed(2);
    };
    console.log(
      `Against ${savers[index + 1].name}: ${ratio('ms')}x the time, ${ratio('bytes')}x the size (geometric means)`,
    );
  }
}
