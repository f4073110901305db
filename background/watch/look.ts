import { type Failure, failureFrom } from '../../src/model/failure.ts';
import { type Job, pauseAfter } from '../../src/model/job.ts';
import { failJob, removeJob } from '../../src/store/leases.ts';
import { loadSeries } from '../../src/store/series/series.ts';
import { endLook, loadWatch, removeWatches } from '../../src/store/watches.ts';
import { showStandingBadge } from '../automatic/standing-badge.ts';
import type { SaveControl } from '../save/save.ts';
import { lookAtPage } from './look-at-page.ts';
import { lookAtSeries } from './look-at-series.ts';
import { showNotice } from './notices.ts';

/** One attempt at a job that looks at a watched page or series. The job leaves the queue when it has ended. */
export async function look(job: Job, watchId: number, control: SaveControl): Promise<void> {
  const watch = await loadWatch(watchId);
  const series = watch?.seriesId === undefined ? undefined : await loadSeries(watch.seriesId);
  // The user has stopped the watch, or forgotten its series.
  if (!watch || watch.seriesId !== series?.id) {
    await removeWatches([watchId]);
    await removeJob(job.id);
    return;
  }

  const looking = series ? lookAtSeries(series) : lookAtPage(watch, job, control);
  const finding = await looking.catch((error: unknown) => ({ failure: failureFrom(error) }));
  if ('failure' in finding && isToBeTriedAgain(finding.failure, job)) {
    await failJob(job, finding.failure);
    return;
  }
  const ended = await endLook(job, finding);
  if (ended?.news) await showNotice(ended.watch, ended.news);
  if (ended && ended.watch.isUnread !== watch.isUnread) await showStandingBadge();
}

/** While this machine is offline, a look is tried again and does not count towards "gone". */
function isToBeTriedAgain(failure: Failure, { attempts }: Job): boolean {
  return (!navigator.onLine && failure.code === 'network') || pauseAfter(failure, attempts) !== undefined;
}
