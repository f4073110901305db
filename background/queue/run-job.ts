import browser from 'webextension-polyfill';
import { withoutCredentials } from '../../src/model/address/credentials.ts';
import { failureFrom, SaveError } from '../../src/model/failure.ts';
import type { Job } from '../../src/model/job.ts';
import { isComplete } from '../../src/model/archive/problem.ts';
import type { Delivery, SaveOrder } from '../../src/model/save.ts';
import { hasPageAt } from '../../src/store/library/bookmarks.ts';
import { loadDownloadsSetup } from '../../src/store/destinations/destinations.ts';
import { failJob, underLease } from '../../src/store/leases.ts';
import { unlessDeleted } from '../../src/store/library/marks.ts';
import { workingAddress } from '../network/working-address.ts';
import type { OnProgress } from '../save/run.ts';
import { deliverKept, save, type SaveControl } from '../save/save.ts';
import { saveChapter } from '../series/save-chapter.ts';
import { look } from '../watch/look.ts';

/** One attempt at a claimed job. One that has its copy only delivers it, so it neither loads nor lists a page twice. */
export async function runJob(job: Job, cancel: AbortSignal, onProgress: OnProgress): Promise<void> {
  const control = { job, cancel, onProgress };
  try {
    if (job.watchId !== undefined) return await look(job, job.watchId, control);
    const ending = job.copy ? await resume(job, job.copy.id, control) : await start(job, control);
    await underLease(job, () => ({
      ...ending,
      status: isComplete(ending.problems ?? []) ? 'saved' : 'incomplete',
      lease: undefined,
      writing: undefined,
      ...(!job.seriesId && { copy: undefined }),
    }));
  } catch (error) {
    await failJob(job, failureFrom(error));
  }
}

async function start(job: Job, control: SaveControl): Promise<Partial<Job>> {
  const { mode, format = 'html', tags, automatic, libraryOnly } = job;
  // Saving a bookmark that was deleted while it waited would bring it back.
  if (libraryOnly && !(await hasPageAt(job.url))) throw new SaveError('cancelled');
  const destination = job.seriesId || libraryOnly ? 'none' : 'chosen';
  const order: SaveOrder = {
    source: await sourceOf(job),
    mode,
    format,
    tags,
    automatic,
    destination,
    unattended: true,
    inLibrary: libraryOnly,
  };
  const chapter = { url: job.url, title: job.title ?? '' };
  const outcome = await (job.seriesId ? saveChapter({ ...order, chapter }, control) : save(order, control));
  if ('failure' in outcome) throw new SaveError(outcome.failure);
  const { meta, problems, isChecked, unrecorded } = outcome.copy;
  return { title: meta.title, problems, isChecked, unrecorded: unrecorded?.code, path: outcome.receipt?.path };
}

async function resume(job: Job, archiveId: number, control: SaveControl): Promise<Partial<Job>> {
  if (!(await owesDownload(job))) return { problems: job.problems };
  const delivery: Delivery = { format: job.format ?? 'html', destination: 'downloads', unattended: true };
  const marks = await unlessDeleted(job.copy?.marks);
  const { path, problems } = await deliverKept(archiveId, { ...delivery, marks }, control);
  return { path, problems: [...(job.problems ?? []), ...problems] };
}

/** The other destinations got their tasks when the copy was kept. */
async function owesDownload({ seriesId, automatic, libraryOnly, versionId }: Job): Promise<boolean> {
  if (seriesId || automatic || libraryOnly) return false;
  return versionId === undefined || (await loadDownloadsSetup()).takesSaves;
}

/** A tab that the browser has put to sleep answers nothing, so its address is loaded instead. */
async function sourceOf({ url, isSchemeGuessed, render, foundOn, tabId }: Job): Promise<SaveOrder['source']> {
  const tab = tabId === undefined ? undefined : await browser.tabs.get(tabId).catch(() => undefined);
  const isAwake = tab && !tab.discarded && !('frozen' in tab && tab.frozen);
  const showsPage = isAwake && withoutCredentials(tab.url ?? '') === url && !tab.incognito;
  if (tabId !== undefined && showsPage) return { tabId };
  return { url: await workingAddress({ url, isSchemeGuessed }), render, foundOn };
}
