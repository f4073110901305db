/** A series on the command line takes the popup's steps, but without the queue and with a folder of the caller's. */
import { SaveError } from '../../src/model/failure.ts';
import { pauseAfter } from '../../src/model/job.ts';
import type { Problem } from '../../src/model/archive/problem.ts';
import { type ChapterLink, type Series, SERIES_KINDS } from '../../src/model/series/series.ts';
import type { FolderChanges, FoundSeries, SeriesPlace } from '../../src/platform/command-line.ts';
import { type Attempt, savedChapters } from '../../src/store/series/series-copies.ts';
import { seriesOf, storeSeries } from '../../src/store/series/series.ts';
import { numbered } from '../deliver/file-store.ts';
import { recordSeries } from '../series/record-series.ts';
import { saveChapter } from '../series/save-chapter.ts';
import { alsoAt, fileStoresFor } from '../series/series-destinations.ts';
import type { SeriesFolder } from '../series/series-folder.ts';
import { writeSeries } from '../series/write-series.ts';

/** Lower than the queue's limits: someone is waiting, and the next run tries again. */
const MOST_ATTEMPTS = 3;
const LONGEST_PAUSE_MS = 60_000;

/** A run of the command line has one series. */
let begun: { series: Series; attempts: Map<string, Attempt>; files: Map<string, Blob> } | undefined;

export async function beginSeries({
  work,
  chapters,
  kind,
  output,
}: SeriesPlace & FoundSeries): Promise<{ folder: string; wanted: ChapterLink[] }> {
  const known = (await seriesOf(work, chapters, output)).find((series) => series.kind === kind);
  const saved = await savedChapters(chapters, kind, known);
  const order = {
    work,
    kind,
    chapters: chapters.map((chapter) => ({ ...chapter, fetch: !saved.has(chapter.url) })),
    skipped: [],
  };
  const { series, wanted } = await recordSeries(order, output);
  begun = { series, attempts: new Map(), files: new Map() };
  return { folder: series.folder, wanted };
}

function current(): NonNullable<typeof begun> {
  if (!begun) throw new Error('No series was begun.');
  return begun;
}

export async function fetchChapter({ url, title }: ChapterLink): Promise<{ problems: Problem[] }> {
  const { series, attempts } = current();
  const source = { url, foundOn: series.url };
  const order = { ...SERIES_KINDS[series.kind], source, chapter: { url, title }, unattended: true, inLibrary: true };
  for (let attempt = 1; ; attempt++) {
    const outcome = await saveChapter({ ...order, destination: 'none' });
    if (!('failure' in outcome)) {
      attempts.set(url, { status: 'saved', copy: outcome.copy.listed?.version });
      return { problems: outcome.copy.problems };
    }
    attempts.set(url, { status: 'failed', failure: outcome.failure });
    const pause = pauseAfter(outcome.failure, attempt) ?? Infinity;
    if (attempt === MOST_ATTEMPTS || pause > LONGEST_PAUSE_MS) throw new SaveError(outcome.failure);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/** Makes the files, for a folder that has those `present`. */
export async function finishSeries(present: string[]): Promise<FolderChanges> {
  const { series, attempts, files } = current();
  const removed: string[] = [];
  const folder: SeriesFolder = {
    write(wanted, file, { overwrite }) {
      let name = wanted;
      for (let count = 1; !overwrite && present.includes(name); count++) name = numbered(wanted, count);
      files.set(name, file);
      return Promise.resolve(name);
    },
    remove(name) {
      removed.push(name);
      return Promise.resolve();
    },
    lacks: (name) => !present.includes(name),
  };
  const written = await writeSeries(series, attempts, await alsoAt(await fileStoresFor(false), series, folder));
  await storeSeries(written);
  const kept = written.chapters
    .flatMap((chapter) => chapter.written?.name ?? [])
    .filter((name) => present.includes(name));
  return { written: [...files.keys()], removed, all: [...new Set([...kept, ...files.keys()])].sort() };
}

export function seriesFile(name: string): Blob {
  return current().files.get(name) ?? new Blob();
}
