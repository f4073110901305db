import browser from 'webextension-polyfill';
import { withoutCredentials } from '../../src/model/address/credentials.ts';
import { isComplete, standInAmong } from '../../src/model/archive/problem.ts';
import { failureOfStandIn, foundNoContent, SaveError } from '../../src/model/failure.ts';
import type { SaveRequest } from '../../src/model/save.ts';
import type { Task } from '../../src/model/tasks/task.ts';
import { hasPageAt } from '../../src/store/library/bookmarks.ts';
import { release, releaseTask } from '../../src/store/tasks/leases.ts';
import { workingAddress } from '../network/working-address.ts';
import type { Copy } from '../save/keep-copy.ts';
import { save, type SaveControl } from '../save/save.ts';
import type { TaskControl } from './runner.ts';

type Save = Task<'save'>;

/** One attempt at a save on the queue's list. It ends as its copy is kept, and its files have tasks of their own. */
export async function runSave(task: Save, control: TaskControl): Promise<void> {
  const { url, title = '', purpose, mode, formats, tags, trigger, recordInLibrary } = task;
  // Saving a bookmark that was deleted while it waited would bring it back.
  if (purpose === 'library' && !(await hasPageAt(url))) throw new SaveError('cancelled');
  const chapter = purpose === 'chapter' ? { url, title } : undefined;
  const request = { source: await sourceOf(task), purpose, mode, formats, tags, trigger, chapter, recordInLibrary };
  const linked: SaveControl = {
    ...control,
    saveId: task.id,
    async endTask(stores, copy) {
      if (!(await release(stores, task, resultOf(task, copy)))) throw new SaveError('cancelled');
    },
  };
  let outcome = await save(request, linked);
  // A book with one chapter as a whole page is better than a book without it.
  if (chapter && mode === 'article' && 'failure' in outcome && foundNoContent(outcome.failure))
    outcome = await save({ ...request, mode: 'page' }, linked);
  if ('failure' in outcome) throw new SaveError(outcome.failure);
  if (!outcome.copy.kept) await releaseTask(task, { ...resultOf(task, outcome.copy), path: outcome.receipt?.path });
}

function resultOf(
  { seriesId, purpose, title }: Save,
  { meta, problems, isChecked, kept, unrecorded }: Copy,
): Partial<Save> {
  const version = kept?.listed?.version;
  // It stays out of the book, and in the library for the user to accept.
  const failure = purpose === 'chapter' ? failureOfStandIn(problems) : undefined;
  if (failure) return { status: 'failed', failure, problems, versionId: version?.id };
  return {
    status: isComplete(problems) ? 'saved' : 'incomplete',
    title: standInAmong(problems) ? title : meta.title,
    problems,
    isChecked,
    versionId: version?.id,
    unchangedSince: version?.repeatOf,
    unrecorded: unrecorded?.code,
    // With the library off, nothing else holds a chapter until its series is written.
    archiveId: seriesId ? kept?.archiveId : undefined,
  };
}

/** A tab that the browser has put to sleep answers nothing, so its address is loaded instead. */
async function sourceOf({ url, isSchemeGuessed, render, foundOn, tabId }: Save): Promise<SaveRequest['source']> {
  const tab = tabId === undefined ? undefined : await browser.tabs.get(tabId).catch(() => undefined);
  const isAwake = tab && !tab.discarded && !('frozen' in tab && tab.frozen);
  const showsPage = isAwake && withoutCredentials(tab.url ?? '') === url && !tab.incognito;
  if (tabId !== undefined && showsPage) return { tabId };
  return { url: await workingAddress({ url, isSchemeGuessed }), render, foundOn };
}
