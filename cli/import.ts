import path from 'node:path';
import type { Page } from 'playwright-core';
import { failureText } from '../src/archive/problem-text.ts';
import { changesInWords, reasonInWords } from '../src/import/reason-text.ts';
import type { ImportedItem } from '../src/model/library/imported.ts';
import type { PageChange } from '../src/model/library/merge-heads.ts';
import { libraryKey } from '../src/store/library/page-keys.ts';
import type { FetchedBookmark, ImportAnswer, ImportOrder, ImportScope } from '../src/platform/command-line.ts';
import { type OpenPage, withExtension } from './browser.ts';
import type { Call } from './call.ts';
import { givenFiles } from './given-files.ts';
import { LIBRARY_OPTIONS } from './library.ts';
import { parseOptions } from './options.ts';
import { printJson, printRemark, printRow } from './print.ts';
import { UsageError } from './usage-error.ts';

const OPTIONS = { ...LIBRARY_OPTIONS, 'no-fetch': { type: 'boolean' } } as const;
const PROGRESS_INTERVAL_MS = 5000;

/** One item of what `--json` prints. */
interface Result extends Omit<ImportedItem, 'failure' | 'reason' | 'remark' | 'effect'> {
  newPage?: boolean;
  changes?: PageChange[];
  reason?: string;
  message?: string;
  copy?: { status: FetchedBookmark['status']; reason?: string; message?: string };
}

export async function importFiles(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, OPTIONS);
  if (values.profile === undefined) throw new UsageError('Give --profile DIR: the library is kept in a profile.');
  if (positionals.length === 0) throw new UsageError('Give the files or folders to import.');
  const order = { given: givenFiles(positionals), fetchesBookmarks: !values['no-fetch'] };
  if (order.given.length === 0) throw new UsageError(`There is no file in ${positionals.join(', ')}.`);

  const work = async (call: Call, openPage: OpenPage): Promise<[ImportAnswer, Result[]]> => {
    await call('prepare', undefined);
    const answer = await importThrough(await openPage('options/transfer/command-line.html'), order);
    for (const remark of remarksOnRules(answer)) printRemark(remark);
    const hasBookmarks = answer.items.some(({ kind }) => kind === 'bookmark');
    const fetched = order.fetchesBookmarks && hasBookmarks ? await fetchBookmarks(call, answer.queued) : [];
    const byAddress = new Map(fetched.map((job) => [libraryKey(job.url), job]));
    await call('prepare', undefined);
    return [answer, answer.items.map((item) => resultOf(item, byAddress.get(libraryKey(item.url ?? ''))))];
  };
  const [answer, results] = await withExtension({ profile: values.profile, offline: !order.fetchesBookmarks }, work);

  if (values.json) printJson(results);
  else for (const [place, result] of results.entries()) printRow(...rowOf(result, answer.items[place]));
  const count = (wanted: Result['status']): number => results.filter(({ status }) => status === wanted).length;
  printRemark(`${count('added')} added, ${count('known')} already there, ${count('refused')} refused.`);
  for (const remark of remarksOnPages(answer)) printRemark(remark);
  return results.some(({ status, kind }) => status === 'refused' && kind !== 'bookmark') ? 1 : 0;
}

async function importThrough(page: Page, order: ImportOrder): Promise<ImportAnswer> {
  await page.locator('input').setInputFiles(
    order.given.map((file) => path.resolve(file.path)),
    { timeout: 0 },
  );
  const answer = await page.evaluate((given) => (globalThis as ImportScope).importChosenFiles(given), order);
  await page.close();
  return JSON.parse(answer) as ImportAnswer;
}

async function fetchBookmarks(call: Call, queued: number): Promise<FetchedBookmark[]> {
  if (queued > 0) printRemark(`Fetching the bookmarked pages: ${queued}. After Ctrl-C, the same command goes on.`);
  const showProgress = async (): Promise<void> => printRemark(`  ${await call('bookmarksLeft', undefined)} left`);
  const timer = setInterval(() => void showProgress().catch(() => undefined), PROGRESS_INTERVAL_MS);
  return call('fetchBookmarks', undefined).finally(() => clearInterval(timer));
}

/** The line before these counts items, and a page may have many. */
function remarksOnPages({ tally, seriesAdded }: ImportAnswer): string[] {
  const { newPages, newSaves, putBack, changed } = tally;
  const amounts = {
    'Pages added': newSaves > 0 ? newPages : 0,
    'Saves added': newSaves,
    'Pages put back from the bin': putBack,
    'Pages that gained a title, tags, notes or a bookmark': changed,
    'Series added': seriesAdded,
  };
  return Object.entries(amounts).flatMap(([what, amount]) => (amount > 0 ? `${what}: ${amount}.` : []));
}

function remarksOnRules({ rulesAdded, hasOtherRules, badRules }: ImportAnswer): string[] {
  return [
    ...(rulesAdded > 0 ? [`Site rules added: ${rulesAdded}.`] : []),
    ...(hasOtherRules ? ['The site rules in the backup were left out. Import it in the library to review them.'] : []),
    ...badRules.map((file) => `${file}: Its site rules could not be read.`),
  ];
}

/** Each field is listed by hand, so that the JSON that programs read never changes by accident. */
function resultOf(item: ImportedItem, job: FetchedBookmark | undefined): Result {
  const { file, kind, url, title, status, failure, effect } = item;
  const reason = failure?.code ?? item.reason;
  const copy = job && {
    status: job.status,
    reason: job.failure?.code,
    message: job.failure && failureText(job.failure),
  };
  const [newPage, changes] = [effect && !effect.changes, effect?.changes?.length ? effect.changes : undefined];
  return { file, kind, url, title, status, newPage, changes, reason, message: reason && reasonInWords(item), copy };
}

function rowOf(
  { status, file, url = '', title = '', message, copy }: Result,
  item: ImportedItem | undefined,
): string[] {
  const remarks = [
    message,
    item && changesInWords(item),
    copy?.message && `Not saved${copy.status === 'waiting' ? ' yet' : ''}: ${copy.message}`,
  ];
  return [status === 'known' ? 'already there' : status, file, title, url, remarks.filter(Boolean).join(' ')];
}
