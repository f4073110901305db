/**
 * Writes a task's file once, wherever it is cut off. No transaction spans the database and the downloads folder,
 * and a browser that is killed forgets its last downloads. So the task notes a free name before it writes to it:
 * if that name is taken afterwards, the file is there. Nothing is ever deleted or overwritten.
 */
import browser from 'webextension-polyfill';
import { SaveError } from '../../../src/model/failure.ts';
import type { Task } from '../../../src/model/tasks/task.ts';
import { NAMES_FAILED_DOWNLOADS } from '../../../src/platform/browser-differences.ts';
import { reserveName } from '../../../src/store/tasks/leases.ts';
import { loadTasks } from '../../../src/store/tasks/tasks.ts';
import type { PageParcel } from '../destination.ts';
import { downloadEnded } from './download-ended.ts';
import { downloadFile } from './download-file.ts';
import { startDownload } from './start-download.ts';

const UNREADABLE_ADDRESS = 'data:;base64,%';

const lastPart = (path: string): string => path.replace(/^.*[\\/]/, '');
const folderOf = (path: string): string => path.slice(0, path.length - lastPart(path).length);

type Delivery = Task<'deliver'>;

/** By which a task's downloads are found in the browser's history. */
export function tagOf({ id, addedAt }: Pick<Delivery, 'id' | 'addedAt'>): string {
  return `delivery-${id}-${addedAt}`;
}

/** Gives the file's path. */
export function downloadOnce({ task, file, fileName, mayBeSent }: PageParcel, cancel: AbortSignal): Promise<string> {
  // Two pages with one title would be offered the same name.
  return navigator.locks.request(`download ${fileName.toLowerCase()}`, async () => {
    if (mayBeSent) {
      const written = (await pathInHistory(task)) ?? (await pathOfTakenName(task));
      if (written !== undefined) return written;
    }
    const free = await freePathFor(fileName);
    const name = free === undefined ? fileName : folderOf(fileName) + lastPart(free);
    // The file is written even if the database takes nothing.
    const isCancelled = free !== undefined && !(await reserveName(task, name).catch(() => true));
    if (isCancelled) throw new SaveError('cancelled');
    return (await downloadFile(file, name, { ask: false, canWait: true, tag: tagOf(task), cancel })).path;
  });
}

/** A download goes on while the worker is stopped. */
async function pathInHistory(task: Delivery): Promise<string | undefined> {
  const own = (await startedSinceKept(task)).filter(({ url }) => url.endsWith(`#${tagOf(task)}`));
  const ended = await Promise.all(own.map(({ id }) => downloadEnded(id)));
  return ended.find(({ state, exists }) => state === 'complete' && exists)?.filename;
}

/** The reserved name's path, if a file has that name now and no other download is known to have made it. */
async function pathOfTakenName(task: Delivery): Promise<string | undefined> {
  // Read again, since another task may have found the name free, and taken it over.
  const name = (await loadTasks('deliver', [task.id])).intact[0]?.writing;
  const free = name === undefined ? undefined : await freePathFor(name);
  if (name === undefined || free === undefined || lastPart(free) === lastPart(name)) return undefined;
  const path = folderOf(free) + lastPart(name);
  const isAnothers = (await startedSinceKept(task)).some(
    ({ state, filename, url }) => state === 'complete' && filename === path && !url.endsWith(`#${tagOf(task)}`),
  );
  return isAnothers ? undefined : path;
}

function startedSinceKept({ addedAt }: Delivery): Promise<browser.Downloads.DownloadItem[]> {
  // The history has whole seconds.
  return browser.downloads.search({ startedAfter: new Date(addedAt - 1000).toISOString(), limit: 0 });
}

/** An extension cannot list the folder. But a download that fails at once is given a free name, and writes nothing. */
async function freePathFor(fileName: string): Promise<string | undefined> {
  if (!NAMES_FAILED_DOWNLOADS) return undefined;
  // The real download will say what is wrong with a name that is refused.
  const id = await startDownload({ url: UNREADABLE_ADDRESS, filename: fileName, saveAs: false }).catch(() => undefined);
  if (id === undefined) return undefined;
  const { filename } = await downloadEnded(id, { canWait: true });
  await browser.downloads.erase({ id });
  return filename || undefined;
}
