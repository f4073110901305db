import { safeName } from '../../src/export/file-name.ts';
import {
  type ChapterLink,
  mergeChapters,
  type Series,
  SERIES_VERSION,
  seriesId,
  type Work,
} from '../../src/model/series/series.ts';
import type { SeriesOrder } from '../../src/platform/series-channel.ts';
import { chapterCopy, saveOf } from '../../src/store/series/series-copies.ts';
import { loadAllSeries, seriesOf, storeSeries } from '../../src/store/series/series.ts';
import { chapterSaves } from '../../src/store/tasks/tasks.ts';
import { planFor } from '../rules/plan-for.ts';

/**
 * Records a series, or what is new in it. Gives the chapters to fetch. With none ticked, its files are to be written
 * anew.
 */
export async function recordSeries(
  order: SeriesOrder,
  output?: string,
): Promise<{ series: Series; wanted: ChapterLink[] }> {
  const { work, kind, chapters, skipped } = order;
  const { descriptor } = await planFor(work.url);
  const chosen = new Set(chapters.filter(({ fetch }) => fetch).map(({ url }) => url));
  const stored = async (): Promise<Series | undefined> =>
    (await seriesOf(work, chapters, output)).find((one) => one.kind === kind);
  const id = (await stored())?.id ?? seriesId(work.url, kind, output);
  return navigator.locks.request(id, async () => {
    // Its files may have been written while this waited for the lock.
    const known = await stored();
    const series: Series = {
      ...work,
      version: SERIES_VERSION,
      id,
      kind,
      output,
      folder: known?.folder ?? (await freeFolder(work, output)),
      chapters: mergeChapters(known?.chapters ?? [], chapters),
      skipped,
      coverImage: known?.cover === work.cover ? known?.coverImage : undefined,
      edition: known?.edition ?? 1,
      titledByPage: descriptor?.chapterTitle !== undefined,
      askedAt: Date.now(),
    };
    // The command line sees for itself which files are gone.
    const writesAnew = chosen.size === 0 && output === undefined;
    if (writesAnew) markFilesOutdated(series);
    await storeSeries(series);
    // A book is written whole each time, so it needs again the chapters that were deleted from the library.
    // So does a series whose files may not be here, as after a restore.
    const needsAll = kind === 'epub' || writesAnew || series.chapters.some(({ written }) => written?.signature === '');
    const gone = needsAll ? await chaptersWithoutCopy(series) : new Set();
    return { series, wanted: series.chapters.filter(({ url }) => chosen.has(url) || gone.has(url)) };
  });
}

/** A file is written again when its signature differs, and an empty one always does. */
function markFilesOutdated({ chapters }: Series): void {
  for (const { written } of chapters) if (written) written.signature = '';
}

async function chaptersWithoutCopy({ id, kind, chapters }: Series): Promise<Set<string>> {
  const saves = await chapterSaves(id);
  const copies = await Promise.all(chapters.map((chapter) => chapterCopy(chapter, kind, saveOf(chapter, saves))));
  return new Set(chapters.filter((_, index) => !copies[index]).map(({ url }) => url));
}

/** A series overwrites its own files, so its folder has a name that neither another series nor the user would give. */
async function freeFolder({ title, url }: Work, output?: string): Promise<string> {
  const inSameOutput = (await loadAllSeries()).filter((series) => series.output === output);
  const taken = new Set(inSameOutput.map(({ folder }) => folder.toLowerCase()));
  const site = URL.parse(url)?.hostname.replace(/^www\./, '') || 'series';
  for (let count = 1; ; count++) {
    const folder = `${safeName(title) || 'Series'} (${safeName(site)}${count > 1 ? ` ${count}` : ''})`;
    if (!taken.has(folder.toLowerCase())) return folder;
  }
}
