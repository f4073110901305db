import type { Finding } from '../../src/model/automatic/watch.ts';
import { failureFrom, SaveError } from '../../src/model/failure.ts';
import { isWorthLoadingAgain } from '../../src/model/tasks/back-off.ts';
import { PATIENCE } from '../../src/model/tasks/pools.ts';
import type { Task } from '../../src/model/tasks/task.ts';
import { write } from '../../src/store/database.ts';
import { loadSeries } from '../../src/store/series/series.ts';
import { removeTasks } from '../../src/store/tasks/tasks.ts';
import { endLook, loadWatch, type Looked, removeWatches, WATCH_STORES } from '../../src/store/watches.ts';
import { showStandingBadge } from '../automatic/standing-badge.ts';
import type { TaskControl } from '../queue/runner.ts';
import { save, type SaveControl } from '../save/save.ts';
import { findingOf, requestFor } from './look-at-page.ts';
import { lookAtSeries } from './look-at-series.ts';
import { showNotice } from './notices.ts';

/** One attempt at a look at a watched page or series. */
export async function look(task: Task<'look'>, control: TaskControl): Promise<void> {
  const watch = await loadWatch(task.watchId);
  if (!watch) return removeTasks([task.id]);
  const series = watch.seriesId === undefined ? undefined : await loadSeries(watch.seriesId);
  // The user has forgotten its series.
  if (watch.seriesId !== series?.id) return removeWatches([watch.id]);

  let looked: Looked | undefined;
  const endTask: SaveControl['endTask'] = async (stores, copy) => {
    looked = await endLook(stores, task, findingOf(watch, copy));
    if (!looked) throw new SaveError('cancelled');
  };
  const find = async (): Promise<Finding | undefined> => {
    if (task.attempts > PATIENCE.attempts) throw new SaveError('interrupted');
    if (series) return lookAtSeries(series);
    const outcome = await save(requestFor(watch), { ...control, endTask });
    if ('failure' in outcome) throw new SaveError(outcome.failure);
    return outcome.copy.kept ? undefined : findingOf(watch, outcome.copy);
  };
  const finding = await find().catch((error: unknown) => {
    const failure = failureFrom(error);
    if (isWorthLoadingAgain(task, failure)) throw error;
    return { failure };
  });
  if (finding) looked = await write(WATCH_STORES, (stores) => endLook(stores, task, finding));
  if (looked?.news) await showNotice(looked.watch, looked.news);
  if (looked && looked.watch.isUnread !== watch.isUnread) await showStandingBadge();
}
