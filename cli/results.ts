/** What `save` and `export` share: taking each file from the extension, and saying how it went. */
import pLimit from 'p-limit';
import { failureText, problemText, reasonText } from '../src/archive/problem-text.ts';
import { type Format, FORMATS } from '../src/model/archive/archive.ts';
import { traitsOf } from '../src/model/archive/format-traits.ts';
import type { PassageChange } from '../src/model/automatic/comparison.ts';
import { excerptOf } from '../src/compare/excerpt.ts';
import type { Failure } from '../src/model/failure.ts';
import { isComplete, isOwnStandIn, type Problem } from '../src/model/archive/problem.ts';
import type { FileReport, OfferedFile, Unchanged } from '../src/platform/command-line.ts';
import { interrupted } from './browser.ts';
import type { Call } from './call.ts';
import { type Destination, formatOfName, writeTo } from './destination.ts';
import { oneTextFile } from './one-text-file.ts';
import { printJson, printPath, printRemark } from './print.ts';
import type { Result } from './result.ts';
import { reasonOf } from './system-error.ts';
import { UsageError } from './usage-error.ts';

const CHUNK_BYTES = 8 * 1024 * 1024;
const SHOWN_CHANGES = 10;

export interface Output {
  destination: Destination;
  format: Format;
  json?: boolean;
  strict?: boolean;
}

export interface FileOrder {
  url: string;
  /** Has the extension make the file. */
  make(): Promise<FileReport | Unchanged | Failure>;
}

export function formatNamed(name: string): Format {
  const format = FORMATS.find((known) => known === name.toLowerCase());
  if (!format) throw new UsageError(`There is no format "${name}". Choose one of ${FORMATS.join(', ')}.`);
  return format;
}

/** Writes the files, `jobs` at a time, and prints each path as it is done. Gives the results in the list's order. */
export async function writeFiles(call: Call, orders: FileOrder[], output: Output, jobs = 1): Promise<Result[]> {
  let announced = 0;
  const announce = (url: string): void => printRemark(`[${++announced}/${orders.length}] ${url}`);
  const results = await pLimit(jobs).map(orders, async (order) => {
    if (interrupted.aborted) return [];
    // With several under way, a page is named when it is done, so that its remarks stand under it.
    if (jobs === 1) announce(order.url);
    const remarks: string[] = [];
    const result = await writeFile(call, order, output, remarks).catch((error: Error) =>
      failed(order.url, 'unexpected', error.message),
    );
    if (result.status === 'failed' && interrupted.aborted) return [];
    if (jobs > 1) announce(order.url);
    for (const remark of remarks) printRemark(`  ${remark}`);
    printResult(result, output);
    return [result];
  });
  return results.flat();
}

function printResult(result: Result, { json, destination }: Output): void {
  if (result.status === 'failed') printRemark(`  Not saved: ${result.message}`);
  else if (result.status === 'unchanged') printRemark('  Unchanged');
  else if (!json && destination.kind !== 'stdout') printPath(result.path);
}

/** Prints the totals, and gives the exit status. */
export function conclude(results: Result[], { json, strict }: Output): number {
  if (json) printJson(results);
  const count = (wanted: Result['status']): number => results.filter(({ status }) => status === wanted).length;
  const unchanged = count('unchanged') > 0 ? `${count('unchanged')} unchanged, ` : '';
  if (results.length > 1)
    printRemark(`${count('saved')} saved, ${count('incomplete')} incomplete, ${unchanged}${count('failed')} failed.`);
  return count('failed') > 0 || (strict && count('incomplete') > 0) ? 1 : 0;
}

async function writeFile(
  call: Call,
  order: FileOrder,
  { destination, format }: Output,
  remarks: string[],
): Promise<Result> {
  const { url } = order;
  const report = await order.make();
  if ('code' in report) return failed(url, report.code, failureText(report));
  if ('isUnchanged' in report) return { url, status: 'unchanged', title: report.title };
  remarks.push(...remarksOn(report));
  const { fileName, title, problems, isChecked: checked, changes } = report;
  const file = await readFile(call, report);
  const mustBeText = destination.kind !== 'folder' && formatOfName(destination.path) !== 'zip';
  const bytes =
    traitsOf(format).zipsImages && fileName.endsWith('.zip') && mustBeText ? oneTextFile(file, format) : file;
  try {
    const path = writeTo(destination, fileName, bytes);
    return {
      url,
      status: isComplete(problems) ? 'saved' : 'incomplete',
      path,
      bytes: bytes.length,
      title,
      problems,
      checked,
      changes,
    };
  } catch (error) {
    return failed(url, 'write-failed', `Cannot write to ${destination.path}: ${reasonOf(error)}.`);
  }
}

function failed(url: string, reason: string, message: string): Result {
  return { url, status: 'failed', reason, message };
}

function remarksOn({ problems, isChecked, summary, unrecorded, hasGoodCopy, changes = [] }: FileReport): string[] {
  const lost = problems.filter(({ weight }) => weight === 'lost');
  return [
    ...changes.slice(0, SHOWN_CHANGES).map(remarkOnChange),
    ...(changes.length > SHOWN_CHANGES ? [`${changes.length} changes in all`] : []),
    ...(isChecked && lost.length === 0 ? ['Checked against the page'] : []),
    ...(summary?.pageKind ? [`Not an article: saved as a ${summary.pageKind}`] : []),
    ...(summary?.folded ? [`${summary.folded} folded ${summary.folded === 1 ? 'part' : 'parts'}`] : []),
    ...lost.map(remarkOnLoss),
    ...(hasGoodCopy ? ['The library still shows the earlier copy'] : []),
    ...(summary?.invalid.map((selector) => `Not a valid selector: ${selector}`) ?? []),
    ...(summary?.unmatched.map((selector) => `Nothing matched ${selector}`) ?? []),
    ...(unrecorded ? [`Not in the library: ${failureText(unrecorded)}`] : []),
  ];
}

function remarkOnLoss(problem: Problem): string {
  if (isOwnStandIn(problem)) return `Not the page: ${reasonText(problem)}`;
  return `${problem.difference ? 'Differs' : 'Missing'}: ${problemText(problem)}`;
}

function remarkOnChange(change: PassageChange): string {
  const { before, after } = excerptOf(change);
  return `Changed: “${before}” → “${after}”`;
}

/** In parts, since a message from the debugger is one string. */
export async function readFile(call: Call, { fileId, bytes }: OfferedFile): Promise<Buffer> {
  const file = Buffer.alloc(bytes);
  for (let start = 0; start < bytes; start += CHUNK_BYTES)
    file.write(await call('read', { fileId, start, end: start + CHUNK_BYTES }), start, 'base64');
  return file;
}
