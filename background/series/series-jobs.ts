import { failureText } from '../../src/archive/problem-text.ts';
import { failureFrom } from '../../src/model/failure.ts';
import { SERIES_KINDS } from '../../src/model/series/series.ts';
import type { Trigger } from '../../src/model/automatic/trigger.ts';
import type { SeriesOrder } from '../../src/platform/series-channel.ts';
import { addJobs, jobsOfSeries } from '../../src/store/jobs.ts';
import { latestJobs } from '../../src/store/series/series-copies.ts';
import { loadSeries, storeSeries } from '../../src/store/series/series.ts';
import { recordSeries } from './record-series.ts';
import { chosenFolder } from './series-destinations.ts';
import { writeSeries } from './write-series.ts';

/** Records a series and queues the chapters to fetch, for the queue's next turn. */
export async function startSeries(order: SeriesOrder, automatic?: Trigger): Promise<void> {
  const { series, wanted } = await recordSeries(order);
  if (wanted.length === 0) {
    // Not awaited: the outcome is stored with the series, which the popup watches.
    void writeFiles(series.id, automatic);
    return;
  }
  await addJobs(
    wanted.map(({ url, title }) => ({
      url,
      title,
      ...SERIES_KINDS[series.kind],
      seriesId: series.id,
      foundOn: series.url,
      automatic,
    })),
  );
}

/** Writes the files of a series that has no job left waiting or running. Calling it twice does no harm. */
export async function onSeriesJobsEnded(id: string): Promise<void> {
  return writeFiles(id, (await jobsOfSeries(id)).at(-1)?.automatic);
}

function writeFiles(id: string, automatic: Trigger | undefined): Promise<void> {
  return navigator.locks.request(id, async () => {
    const series = await loadSeries(id);
    if (!series) return;
    try {
      const folder = await chosenFolder(series, automatic !== undefined);
      await storeSeries(await writeSeries(series, await latestJobs(id), folder));
    } catch (error) {
      await storeSeries({ ...series, outcome: { error: failureText(failureFrom(error)) } });
    }
  });
}
