import fs from 'node:fs';
import path from 'node:path';
import type { BrowserContext, Worker } from 'playwright-core';
import manifest from '../manifest.json' with { type: 'json' };
import type { CommandLineScope } from '../src/platform/command-line.ts';
import { type Call, callerOf } from './call.ts';

/** Relative to dist/cli, where the built command runs. */
const EXTENSION = path.resolve(import.meta.dirname, '../chrome');
/** For the worker to start, and again for the database to open. Upgrading one of 10,000 pages takes a sixth of it. */
const START_SECONDS = 30;

const NO_WORKER = "The extension's worker did not start. If this happens again, reinstall Stillpage.";
const NO_DATABASE = `The library's database did not open within ${START_SECONDS} s. "stillpage open --profile DIR" gives it all the time that it needs.`;

export interface LoadedExtension {
  call: Call;
  /** The address of the worker, on the extension's origin. */
  url: string;
}

export function loadExtension(context: BrowserContext): Promise<LoadedExtension> {
  const starting = startWorker(context).then(async (worker) => ({ call: await callerOf(worker), url: worker.url() }));
  return inTime(starting, NO_WORKER);
}

/** IndexedDB has no time limit of its own, and every command would wait behind it. */
export function awaitDatabase(call: Call): Promise<void> {
  return inTime(call('begin', undefined), NO_DATABASE);
}

function inTime<Result>(step: Promise<Result>, message: string): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(message)), START_SECONDS * 1000);
    void step.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Chrome no longer takes --load-extension. This way works in Chrome and Chromium alike. */
async function startWorker(context: BrowserContext): Promise<Worker> {
  const browser = context.browser();
  const version = browser?.version() ?? '';
  if (!browser || parseInt(version) < Number(manifest.minimum_chrome_version))
    throw new Error(`The browser is version ${version}. Stillpage needs ${manifest.minimum_chrome_version} or later.`);
  const devtools = await browser.newBrowserCDPSession();
  const load = async (earlier?: Worker): Promise<Worker> => {
    const { id } = await devtools.send('Extensions.loadUnpacked', { path: EXTENSION });
    const isOurs = (worker: Worker): boolean => worker !== earlier && new URL(worker.url()).host === id;
    return (
      context.serviceWorkers().find(isOurs) ?? context.waitForEvent('serviceworker', { predicate: isOurs, timeout: 0 })
    );
  };
  const worker = await load();
  // A profile may start the worker that it cached from another build of this version. Loading over it drops that one.
  if (await isOfThisBuild(worker)) return worker;
  const fresh = await load(worker);
  if (await isOfThisBuild(fresh)) return fresh;
  throw new Error(NO_WORKER);
}

/** A script's name has a hash of its content. */
async function isOfThisBuild(worker: Worker): Promise<boolean> {
  const script = await worker.evaluate(() => (globalThis as CommandLineScope).workerScript).catch(() => undefined);
  return script !== undefined && fs.existsSync(path.join(EXTENSION, new URL(script).pathname));
}
