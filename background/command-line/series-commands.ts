/** A series on the command line takes the popup's steps, but with a folder of the caller's. */
import type { Problem } from '../../src/model/archive/problem.ts';
import { SaveError } from '../../src/model/failure.ts';
import type { ChapterLink, Series } from '../../src/model/series/series.ts';
import { COMMAND_PATIENCE } from '../../src/model/tasks/pools.ts';
import { isOpen } from '../../src/model/tasks/task.ts';
import type { FolderChanges, FoundSeries, SeriesPlace } from '../../src/platform/command-line.ts';
import { savedChapters } from '../../src/store/series/series-copies.ts';
import { seriesOf, storeSeries } from '../../src/store/series/series.ts';
import { clearCommandSaves } from '../../src/store/tasks/controls.ts';
import { addSaves, latestSave } from '../../src/store/tasks/tasks.ts';
import { numbered } from '../deliver/file-store.ts';
import { drain } from '../queue/runner.ts';
import { recordSeries } from '../series/record-series.ts';
import { alsoAt, fileStoresFor } from '../series/series-destinations.ts';
import type { SeriesFolder } from '../series/series-folder.ts';
import { chapterRequest } from '../series/start-series.ts';
import { writeSeries } from '../series/write-series.ts';

/** A run of the command line has one series. */
let begun: { series: Series; files: Map<string, Blob> } | undefined;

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
  begun = { series, files: new Map() };
  return { folder: series.folder, wanted };
}

function current(): NonNullable<typeof begun> {
  if (!begun) throw new Error('No series was begun.');
  return begun;
}

export async function fetchChapter(chapter: ChapterLink): Promise<{ problems: Problem[] }> {
  const { series } = current();
  const request = chapterRequest(series, chapter);
  // The next run takes its chapters from the library.
  await addSaves([{ ...request, recordInLibrary: true, pool: 'command' }]);
  await drain('command', COMMAND_PATIENCE.pauseMs);
  const save = await latestSave(request);
  // One that is still open without a failure of its own is held back by a pause that its host has asked for.
  if (!save || isOpen(save) || save.failure) throw new SaveError(save?.failure ?? 'rate-limited');
  return { problems: save.problems ?? [] };
}

/** Makes the files, for a folder that has those `present`. */
export async function finishSeries(present: string[]): Promise<FolderChanges> {
  const { series, files } = current();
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
  const written = await writeSeries(series, await alsoAt(await fileStoresFor(false), series, folder));
  await storeSeries(written);
  await clearCommandSaves();
  const kept = written.chapters
    .flatMap((chapter) => chapter.written?.name ?? [])
    .filter((name) => present.includes(name));
  return { written: [...files.keys()], removed, all: [...new Set([...kept, ...files.keys()])].sort() };
}

export function seriesFile(name: string): Blob {
  return current().files.get(name) ?? new Blob();
}
