import { IN_ENGLISH } from '../../src/export/marks/mark-words.ts';
import browser from 'webextension-polyfill';
import { failureFrom, SaveError } from '../../src/model/failure.ts';
import { isInLibrary } from '../../src/model/library/library-page.ts';
import type { WrittenFile } from '../../src/model/save.ts';
import type { Pool } from '../../src/model/tasks/pools.ts';
import type { CommandLine, CommandLineScope, FileReport, OfferedFile } from '../../src/platform/command-line.ts';
import { loadOutline } from '../../src/store/library/archives.ts';
import { database } from '../../src/store/database.ts';
import { hasGoodCopy } from '../../src/store/library/history.ts';
import { loadPages } from '../../src/store/library/pages.ts';
import { writeFile, writeVersion } from '../deliver/write-file.ts';
import { removeRule, setHeaders } from '../network/header-rules.ts';
import { workingAddress } from '../network/working-address.ts';
import { INDEX_GAP_MS, planChore } from '../queue/chores.ts';
import { drain, runOnly } from '../queue/runner.ts';
import { save } from '../save/save.ts';
import { callOffscreen, withOffscreen } from '../offscreen-document.ts';
import { bookmarksLeft, fetchBookmarks, finishDeliveries } from './drain-commands.ts';
import { findSeries } from '../series/find-series.ts';
import { loadMarkup } from './load-markup.ts';
import { matchingPages } from './matching-pages.ts';
import { offerFile, readOffered } from './offered-files.ts';
import { beginSeries, fetchChapter, finishSeries, seriesFile } from './series-commands.ts';

/** This browser takes no downloads and closes in a moment, so the profile's queue is left as it is. */
const COMMAND_POOLS: Pool[] = ['uploads', 'upkeep'];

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
    begin: async () => void (await Promise.allSettled([runOnly(COMMAND_POOLS), database()])),
    prepare: prepareProfile,
    fetchBookmarks,
    bookmarksLeft,
    read: readOffered,
    setHeaders: ({ headers, origin }) => setHeaders(headers, origin),
    unsetHeaders: removeRule,
  };
}

type Asked<Name extends keyof CommandLine> = Parameters<CommandLine[Name]>[0];

/** A command works on the whole library. */
async function prepareProfile(): Promise<void> {
  await planChore('bin', 'migration', 'index');
  await drain('upkeep', INDEX_GAP_MS);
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
  { url, render, waitFor, lasting, ifChanged, format, ...choices }: Asked<'save'>,
  windowId?: number,
): ReturnType<CommandLine['save']> {
  if (lasting) await prepareProfile();
  const outcome = await save({
    ...choices,
    source: { url, render, waitFor, windowId },
    purpose: 'command',
    formats: [format],
    recordInLibrary: lasting ? undefined : false,
    ...(ifChanged && { ifChanged: {}, trigger: 'watch' }),
  });
  if ('failure' in outcome) throw new SaveError(outcome.failure);
  const { packed, marks, meta, isChecked, summary, unrecorded, compared, kept } = outcome.copy;
  if (kept?.isUnchanged) return { isUnchanged: true, title: meta.title };
  const shownMarks = choices.withMarks ? marks : undefined;
  const written = await writeFile(packed, format, outcome.copy.settings, shownMarks, IN_ENGLISH);
  const problems = [...outcome.copy.problems, ...written.problems];
  const changes = compared?.changes;
  const version = kept?.listed?.version;
  const report = { title: meta.title, problems, isChecked, summary, unrecorded, changes };
  return { ...offer(written), ...report, hasGoodCopy: version?.standIn && (await hasGoodCopy(version.id)) };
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
  const written = await writeVersion(id, form, IN_ENGLISH);
  const problems = [...((await loadOutline(id))?.details.problems ?? []), ...written.problems];
  return { ...offer(written), title: meta.title, problems, isChecked };
}

function extract({
  url,
  render,
  waitFor,
  deadlineSeconds,
  ...question
}: Asked<'extract'>): ReturnType<CommandLine['extract']> {
  return withOffscreen(async () => {
    const page = await loadMarkup({ url, render, waitFor, deadlineSeconds });
    return callOffscreen('extract', { html: page.html, url: page.url, question });
  });
}
