/** Deleted pages stay whole, and marked, until the bin is emptied or their time is up. */
import { isInLibrary, PageSchema } from '../../model/library/library-page.ts';
import { releaseArchive } from './archives.ts';
import { announce } from '../changes.ts';
import { database, intact, write } from '../database.ts';
import { removeFromIndex } from '../search/index-upkeep.ts';
import { editPages } from './page-edits.ts';

export const DAYS_IN_BIN = 30;
const DAY_MS = 86_400_000;
/** A save waits for no more than one such transaction. */
const ERASED_AT_ONCE = 100;

export function moveToBin(ids: number[], now = new Date()): Promise<void> {
  return editPages(ids, ({ deletedAt = now.toISOString() }) => ({ deletedAt }));
}

export function takeFromBin(ids: number[]): Promise<void> {
  return editPages(ids, () => ({ deletedAt: undefined }));
}

export function daysLeftInBin(deletedAt: string, now = Date.now()): number {
  return Math.max(Math.ceil(DAYS_IN_BIN - (now - Date.parse(deletedAt)) / DAY_MS), 1);
}

/** Erases those of these pages that are still in the bin, with all that only they used. */
export async function erasePages(ids: number[]): Promise<void> {
  for (let start = 0; start < ids.length; start += ERASED_AT_ONCE) {
    const some = ids.slice(start, start + ERASED_AT_ONCE);
    await write(async (transaction) => {
      const store = transaction.objectStore('pages');
      const stored = intact(PageSchema, await Promise.all(some.map((id) => store.get(id))));
      const pages = stored.filter((page) => !isInLibrary(page));
      const versionIds = pages.flatMap(({ versions }) => versions.map(({ id }) => id));
      await Promise.all(pages.map(({ id }) => store.delete(id)));
      await removeFromIndex(transaction, ...versionIds);
      for (const id of versionIds) await releaseArchive(transaction, id);
    });
    announce('pages', some);
  }
}

export async function eraseExpiredPages(now = Date.now()): Promise<void> {
  const expired = IDBKeyRange.upperBound(new Date(now - DAYS_IN_BIN * DAY_MS).toISOString());
  await erasePages(await (await database()).getAllKeysFromIndex('pages', 'deleted', expired));
}
