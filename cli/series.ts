import fs from 'node:fs';
import path from 'node:path';
import { failureText, problemText } from '../src/archive/problem-text.ts';
import type { Failure } from '../src/model/failure.ts';
import type { ChapterLink, SeriesKind } from '../src/model/series/series.ts';
import type { FoundSeries, SeriesPlace } from '../src/platform/command-line.ts';
import { withExtension } from './browser.ts';
import type { Call } from './call.ts';
import { awaitDeliveries } from './deliveries.ts';
import { destinationOf, writeTo } from './destination.ts';
import { addressOf } from './inputs.ts';
import { parseOptions } from './options.ts';
import { printJson, printPath, printRemark, printRow } from './print.ts';
import { readFile } from './results.ts';
import { reasonOf } from './system-error.ts';
import { withHeaders } from './request-headers.ts';
import { UsageError } from './usage-error.ts';
import { browserSetupOf, headersOf, SITE_OPTIONS } from './visit.ts';

const OPTIONS = {
  ...SITE_OPTIONS,
  output: { type: 'string', short: 'o', default: '.' },
  format: { type: 'string', default: 'html' },
  article: { type: 'boolean' },
  'dry-run': { type: 'boolean' },
  json: { type: 'boolean' },
} as const;

interface Saved {
  files: string[];
  failed: number;
}

export async function series(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, OPTIONS);
  const [typed, another] = positionals;
  if (typed === undefined || another !== undefined) throw new UsageError('Give the address of one contents page.');
  if (values.output === '-') throw new UsageError('A series cannot go to stdout. Give -o a folder.');
  const address = addressOf(typed);
  const kind = kindOf(values.format, values.article);
  const isDry = values['dry-run'] === true;
  if (!isDry) destinationOf(path.join(values.output, path.sep), 1);
  const place = { kind, output: path.resolve(values.output) };
  const headers = headersOf(values.header);

  const work = async (call: Call, url: string): Promise<{ found: FoundSeries; saved?: Saved }> => {
    const listed = succeeded(await call('findSeries', { ...place, url }));
    for (const remark of remarksOn(listed)) printRemark(remark);
    const isSaved = !isDry && listed.chapters.length > 0;
    return {
      found: listed,
      saved: isSaved ? await saveSeries(call, { ...place, ...listed }, values.output) : undefined,
    };
  };
  const { found, saved } = await withExtension(await browserSetupOf(values), (call) =>
    withHeaders(call, { address, headers }, (url) => work(call, url)),
  );
  const { title, author = null } = found.work;
  const chapters = found.chapters.map((chapter) => ({ url: chapter.url, title: chapter.title }));
  const files = saved?.files ?? [];
  if (values.json) printJson({ title, author, chapters, files });
  else if (isDry) for (const chapter of chapters) printRow(chapter.title, chapter.url);
  else for (const file of files) printPath(file);
  return chapters.length === 0 || found.stoppedAt || saved?.failed ? 1 : 0;
}

function kindOf(format: string, isArticle = false): SeriesKind {
  const name = format.toLowerCase();
  if (name === 'html') return isArticle ? 'articles' : 'pages';
  if (name === 'cbz' && isArticle)
    throw new UsageError('A comic has no articles. Give one of --article and --format cbz.');
  if (name === 'epub' || name === 'cbz') return name;
  throw new UsageError(`A series has no format "${format}". Choose one of epub, cbz, html.`);
}

function succeeded<Answer extends object>(answer: Answer | Failure): Answer {
  if ('code' in answer) throw new Error(failureText(answer));
  return answer;
}

function remarksOn({ work: { title, author }, chapters: { length }, stoppedAt, truncated }: FoundSeries): string[] {
  if (length === 0) return ['No chapters were found on this page.'];
  return [
    `${title}${author ? `, by ${author}` : ''}: ${length} ${length === 1 ? 'chapter' : 'chapters'}`,
    ...(stoppedAt ? [`Chapters may be missing: the list ends at ${stoppedAt.url}. ${stoppedAt.message}`] : []),
    ...(truncated ? ['Chapters may be missing: the page has more links than are read.'] : []),
  ];
}

async function saveSeries(call: Call, order: SeriesPlace & FoundSeries, output: string): Promise<Saved> {
  const { folder: name, wanted } = succeeded(await call('beginSeries', order));
  const failed = await fetchChapters(call, wanted);
  const folder = path.join(output, path.basename(name));
  const { written, removed, all } = succeeded(
    await call('finishSeries', fs.existsSync(folder) ? fs.readdirSync(folder) : []),
  );
  for (const file of written) {
    const bytes = await readFile(call, await call('offerSeriesFile', file));
    try {
      fs.mkdirSync(folder, { recursive: true });
      writeTo({ kind: 'file', path: path.join(folder, file) }, file, bytes);
    } catch (cause) {
      throw new Error(`Cannot write to ${folder}: ${reasonOf(cause)}.`, { cause });
    }
  }
  // By the folder's own list, since the names come from a record that a backup may have brought.
  if (removed.length > 0 && fs.existsSync(folder))
    for (const file of fs.readdirSync(folder)) if (removed.includes(file)) fs.rmSync(path.join(folder, file));
  await awaitDeliveries(call);
  return { files: all.map((file) => path.join(folder, file)), failed };
}

/** Gives the number that failed. */
async function fetchChapters(call: Call, wanted: ChapterLink[]): Promise<number> {
  let failed = 0;
  for (const [index, chapter] of wanted.entries()) {
    printRemark(`[${index + 1}/${wanted.length}] ${chapter.url}`);
    const report = await call('fetchChapter', chapter);
    if ('code' in report) {
      failed++;
      printRemark(`  Not saved: ${failureText(report)}`);
    } else {
      for (const problem of report.problems.filter(({ weight }) => weight === 'lost'))
        printRemark(`  Missing: ${problemText(problem)}`);
    }
  }
  return failed;
}
