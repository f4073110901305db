import { failureText } from '../../src/archive/problem-text.ts';
import { failureFrom } from '../../src/model/failure.ts';
import type { Task } from '../../src/model/tasks/task.ts';
import { loadSeries, storeSeries } from '../../src/store/series/series.ts';
import { finishTask } from '../../src/store/tasks/leases.ts';
import { chosenFolder } from './series-destinations.ts';
import { writeSeries } from './write-series.ts';

/** Writes the files of a series. The outcome is stored with the series, which the popup watches. */
export async function assemble(task: Task<'assemble'>): Promise<void> {
  await navigator.locks.request(task.seriesId, async () => {
    const series = await loadSeries(task.seriesId);
    if (!series) return;
    try {
      await storeSeries(await writeSeries(series, await chosenFolder(series, task.trigger !== undefined)));
    } catch (error) {
      const failure = failureFrom(error);
      await storeSeries({ ...series, outcome: { error: failureText(failure) } });
      // Its files wait like any others for Downloads. A series that cannot be put together is not tried for ever.
      if (failure.code === 'asks-where') throw error;
    }
  });
  await finishTask(task);
}
