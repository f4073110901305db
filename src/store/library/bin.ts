/** Deleted pages stay whole, and marked, until the bin is emptied or their time is up. */
import { isInLibrary } from '../../model/library/library-page.ts';
import { announce } from '../changes.ts';
import { read, write } from '../database.ts';
import { dropArchives, DROPPING_STORES } from './delete-version.ts';
import { type Edit, editPages } from './page-edits.ts';
import { pagesWithIds } from './pages.ts';
import { DAY_MS } from '../../model/time.ts';

export const DAYS_IN_BIN = 30;
/** A save waits for no more than one such transaction. */
const ERASED_AT_ONCE = 100;

export function moveToBin(ids: number[], now = new Date()): Promise<Edit> {
  return editPages(ids, ({ deletedAt = now.toISOString() }) => ({ deletedAt }));
}

export function takeFromBin(ids: number[]): Promise<Edit> {
  return editPages(ids, () => ({ deletedAt: undefined }));
}

export function daysLeftInBin(deletedAt: string, now = Date.now()): number {
  return Math.max(Math.ceil(DAYS_IN_BIN - (now - Date.parse(deletedAt)) / DAY_MS), 1);
}

/** Erases those of these pages that are still in the bin, with all that only they used. */
export async function erasePages(ids: number[]): Promise<void> {
  for (let start = 0; start < ids.length; start += ERASED_AT_ONCE) {
    const some = ids.slice(start, start + ERASED_AT_ONCE);
    await write(DROPPING_STORES, async (stores) => {
      const pages = (await pagesWithIds(stores, some)).filter((page) => !isInLibrary(page));
      await Promise.all(pages.map(({ id }) => stores.pages.delete(id)));
      await dropArchives(
        stores,
        pages.flatMap(({ versions }) => versions),
      );
    });
    announce('pages', some);
  }
}

export async function eraseExpiredPages(now = Date.now()): Promise<void> {
  const expired = IDBKeyRange.upperBound(new Date(now - DAYS_IN_BIN * DAY_MS).toISOString());
  await erasePages(await read(['pages'], ({ pages }) => pages.index('deleted').getAllKeys(expired)));
}

/** When the time of the first page in the bin is up. */
export async function nextExpiry(): Promise<number | undefined> {
  const first = await read(['pages'], ({ pages }) => pages.index('deleted').openKeyCursor());
  return first ? Date.parse(first.key) + DAYS_IN_BIN * DAY_MS : undefined;
}
