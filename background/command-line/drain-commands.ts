/** The commands that wait for one of the runner's pools. */
import { latestFailure } from '../../src/model/tasks/task.ts';
import type { FetchedBookmark, WaitingFiles } from '../../src/platform/command-line.ts';
import { read, startingWith } from '../../src/store/database.ts';
import { loadDestinations } from '../../src/store/destinations/destinations.ts';
import { deliveriesFor } from '../../src/store/tasks/deliveries.ts';
import { loadTasks } from '../../src/store/tasks/tasks.ts';
import { drain } from '../queue/runner.ts';

/** A bookmark that is put off for longer than this is left to the next time that the profile is opened. */
const LONGEST_WAIT_MS = 10_000;

/** Gives how each bookmark stands afterwards. */
export async function fetchBookmarks(): Promise<FetchedBookmark[]> {
  await drain('bookmarks', LONGEST_WAIT_MS);
  const saves = (await loadTasks('save')).intact.filter(
    ({ purpose, recordInLibrary }) => purpose === 'library' || recordInLibrary,
  );
  return saves.map(({ url, status, failure }) => ({ url, status, failure }));
}

export function bookmarksLeft(): Promise<number> {
  return read(['tasks'], ({ tasks }) => tasks.index('due').count(startingWith('waiting', 'bookmarks')));
}

export async function finishDeliveries(): Promise<WaitingFiles[]> {
  await drain('uploads');
  const waiting: WaitingFiles[] = [];
  for (const { id, name, address, kind } of await loadDestinations()) {
    const tasks = await deliveriesFor(id);
    if (tasks.length > 0)
      waiting.push({ destination: name || address || kind, files: tasks.length, failure: latestFailure(tasks) });
  }
  return waiting;
}
