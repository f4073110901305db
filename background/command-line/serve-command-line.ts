import browser from 'webextension-polyfill';
import { failureFrom, SaveError } from '../../src/model/failure.ts';
import { isInLibrary } from '../../src/model/library/library-page.ts';
import type { WrittenFile } from '../../src/model/save.ts';
import type { CommandLine, CommandLineScope, FileReport, OfferedFile } from '../../src/platform/command-line.ts';
import { extractionChannel } from '../../src/platform/extraction-channel.ts';
import { loadOutline } from '../../src/store/library/archives.ts';
import { database } from '../../src/store/database.ts';
import { loadPages } from '../../src/store/library/pages.ts';
import { catchUp } from '../library/upkeep.ts';
import { removeRule, setHeaders } from '../network/header-rules.ts';
import { workingAddress } from '../network/working-address.ts';
import { withOffscreen } from '../offscreen-document.ts';
import { holdQueue } from '../queue/runner.ts';
import { deliverKept, save } from '../save/save.ts';
import { bookmarksTried, fetchBookmarks } from './fetch-bookmarks.ts';
import { finishDeliveries } from './finish-deliveries.ts';
import { findSeries } from '../series/find-series.ts';
import { loadMarkup } from './load-markup.ts';
import { matchingPages } from './matching-pages.ts';
import { offerFile, readOffered } from './offered-files.ts';
import { beginSeries, fetchChapter, finishSeries, seriesFile } from './series-commands.ts';

export function serveCommandLine(): void {
  (globalThis as CommandLineScope).workerScript = import.meta.url;
  (globalThis as CommandLineScope).commandLine = {
    workingAddress,
    save: (order) => (order.inOwnWindow ? saveInOwnWindow(order) : savePage(order)).catch(failureFrom),
    find: (query) => find(query).catch(failureFrom),
    export: (order) => exportVersion(order).catch(failureFrom),
    extract: (order) => extract(order).catch(failureFrom),
    findSeries: (order) =>
      prepareProfile()
        .then(() => findSeries(order))
        .catch(failureFrom),
    beginSeries: (order) => beginSeries(order).catch(failureFrom),
    fetchChapter: (chapter) => fetchChapter(chapter).catch(failureFrom),
    finishSeries: (present) => finishSeries(present).catch(failureFrom),
    offerSeriesFile: (name) => Promise.resolve(offerFile(seriesFile(name))),
    finishDeliveries,
    awaitDatabase: async () => void (await Promise.allSettled([database()])),
    prepare: prepareProfile,
    fetchBookmarks,
    bookmarksTried,
    read: readOffered,
    setHeaders: ({ headers, origin }) => setHeaders(headers, origin),
    unsetHeaders: removeRule,
  };
}

type Asked<Name extends keyof CommandLine> = Parameters<CommandLine[Name]>[0];

/** A command works on the whole library, and leaves the profile's queue as it is. */
async function prepareProfile(): Promise<void> {
  await holdQueue();
  await catchUp();
}

function offer({ file, fileName }: WrittenFile): OfferedFile & Pick<FileReport, 'fileName'> {
  return { ...offerFile(file), fileName };
}

async function saveInOwnWindow(order: Asked<'save'>): ReturnType<CommandLine['save']> {
  const { id = browser.windows.WINDOW_ID_NONE } = await browser.windows.create({ url: 'about:blank' });
  return savePage(order, id).finally(() => browser.windows.remove(id));
}

/** The command line cancels by closing the browser. */
async function savePage(
  { url, render, waitFor, lasting, ifChanged, ...choices }: Asked<'save'>,
  windowId?: number,
): ReturnType<CommandLine['save']> {
  if (lasting) await prepareProfile();
  const outcome = await save({
    ...choices,
    source: { url, render, waitFor, windowId },
    destination: 'caller',
    unattended: true,
    inLibrary: lasting ? undefined : false,
    ...(ifChanged && { ifChanged: {}, automatic: 'watch', inLibrary: true }),
  });
  if ('failure' in outcome) throw new SaveError(outcome.failure);
  const { meta, problems, isChecked, summary, unrecorded, compared } = outcome.copy;
  const changes = compared?.changes;
  if (changes?.length === 0) return { isUnchanged: true, title: meta.title };
  if (!outcome.receipt) throw new Error('No file was written.');
  return { ...offer(outcome.receipt), title: meta.title, problems, isChecked, summary, unrecorded, changes };
}

async function find(query: string): ReturnType<CommandLine['find']> {
  await prepareProfile();
  const { intact, damaged } = await loadPages();
  return { pages: JSON.stringify(await matchingPages(intact.filter(isInLibrary), query)), damaged: damaged.length };
}

async function exportVersion({
  version: { id, meta, isChecked = false },
  ...form
}: Asked<'export'>): Promise<FileReport> {
  const receipt = await deliverKept(id, { ...form, destination: 'caller', unattended: true });
  const problems = [...((await loadOutline(id))?.details.problems ?? []), ...receipt.problems];
  return { ...offer(receipt), title: meta.title, problems, isChecked };
}

function extract({
  url,
  render,
  waitFor,
  deadlineSeconds,
  ...question
}: Asked<'extract'>): ReturnType<CommandLine['extract']> {
  return withOffscreen(async (ready) => {
    const [page] = await Promise.all([loadMarkup({ url, render, waitFor, deadlineSeconds }), ready, holdQueue()]);
    return extractionChannel.call('extract', { html: page.html, url: page.url, question });
  });
}
