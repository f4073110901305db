import type { Page, Version } from '../../model/library/library-page.ts';
import { areAlike } from '../../model/archive/packed-archive.ts';
import type { PageChange } from '../../model/library/merge-heads.ts';
import type { Problem } from '../../model/archive/problem.ts';
import type { Readable, Unnumbered, Writable } from '../schema.ts';
import { queueForIndex } from '../search/index-upkeep.ts';
import { putArchive, recordIn, type Storable } from './archives.ts';
import { putPage } from './pages.ts';
import { withVersions } from './rank-versions.ts';

export const ADDING_STORES = ['pages', 'archives', 'details', 'content', 'unindexed'] as const;
export type AddingStores = Writable<(typeof ADDING_STORES)[number]>;

/** A version as it comes to the library. One from a backup of an earlier release has no `uid`. */
export type NewVersion = Omit<Version, 'id' | 'uid'> & Partial<Version>;

export interface Listed {
  pageId: number;
  version: Version;
  /** False where the library had this very save already. */
  isAdded: boolean;
  /** What else came of it for a page that was here. Absent for a new page. */
  changes?: PageChange[];
}

/** Writes the page, with this version unless it has the same save already. */
export async function addVersion(
  stores: AddingStores,
  page: Unnumbered<Page>,
  given: NewVersion,
  archive: Storable,
): Promise<Listed> {
  for (const known of page.versions.filter(
    ({ meta, mode }) => meta.savedAt === given.meta.savedAt && mode === given.mode,
  ))
    if ((await isAlike(stores, archive, known)) && !(await lacksLess(stores, archive, known)))
      return { pageId: await putPage(stores, page), version: known, isAdded: false };
  const version = { ...given, uid: given.uid ?? crypto.randomUUID(), id: await putArchive(stores, archive, given.id) };
  const changed = await withVersions(stores, page, [...page.versions, version]);
  const [pageId] = await Promise.all([putPage(stores, changed), queueForIndex(stores, version)]);
  return { pageId, version, isAdded: true };
}

export async function isAlike(stores: Readable<'archives'>, archive: Storable, { id }: Version): Promise<boolean> {
  const record = await recordIn(stores, id);
  return record !== undefined && areAlike(record, archive.record);
}

export async function lacksLess(stores: Readable<'details'>, archive: Storable, { id }: Version): Promise<boolean> {
  const lostIn = (problems: Problem[] = []): number => problems.filter(({ weight }) => weight === 'lost').length;
  return lostIn(archive.details.problems) < lostIn((await stores.details.get(id))?.problems);
}
