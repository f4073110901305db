import type { Trigger } from '../../src/model/automatic/trigger.ts';
import { type ChapterLink, type Series, SERIES_KINDS } from '../../src/model/series/series.ts';
import type { SaveTaskRequest } from '../../src/model/tasks/task.ts';
import type { SeriesOrder } from '../../src/platform/series-channel.ts';
import { write } from '../../src/store/database.ts';
import { ARCHIVE_STORES } from '../../src/store/library/archives.ts';
import { putSaves, replaceTasks } from '../../src/store/tasks/tasks.ts';
import { recordSeries } from './record-series.ts';

/** Records a series, and queues the chapters to fetch and the writing of its files, for the runner's next turn. */
export async function startSeries(order: SeriesOrder, trigger?: Trigger): Promise<void> {
  const { series, wanted } = await recordSeries(order);
  await write(ARCHIVE_STORES, async (stores) => {
    await putSaves(
      stores,
      wanted.map((chapter) => ({ ...chapterRequest(series, chapter), trigger })),
    );
    await replaceTasks(stores, [{ kind: 'assemble', seriesId: series.id, title: series.title, trigger }]);
  });
}

export function chapterRequest({ id, kind, url: foundOn }: Series, { url, title }: ChapterLink): SaveTaskRequest {
  const { mode, format } = SERIES_KINDS[kind];
  return { purpose: 'chapter', url, title, mode, formats: [format], seriesId: id, foundOn };
}
