import type { Page, Version } from '../../model/library/library-page.ts';
import type { PackedArchive } from '../../model/archive/packed-archive.ts';
import { announce } from '../changes.ts';
import { read, write } from '../database.ts';
import type { Readable, Writable } from '../schema.ts';
import { indexWaitingVersions, removeFromIndex } from '../search/index-upkeep.ts';
import { ADDING_STORES, addVersion } from './add-version.ts';
import { ARCHIVE_STORES, archiveIn, releaseArchive, storable } from './archives.ts';
import { pageBy, pagesWithIds, putPage } from './pages.ts';
import { withVersions } from './rank-versions.ts';

export const DROPPING_STORES = [...ARCHIVE_STORES, 'words', 'unindexed'] as const;
export type DroppingStores = Writable<(typeof DROPPING_STORES)[number]>;

export interface DeletedVersion {
  pageId: number;
  version: Version;
  archive: PackedArchive;
}

/** Deletes one save and no other. Its page stays. Gives what can put it back, unless it was damaged. */
export function deleteVersion(id: number): Promise<DeletedVersion | undefined> {
  return write(DROPPING_STORES, async (stores) => {
    const page = await pageBy(stores, 'version', id);
    const version = page?.versions.find((save) => save.id === id);
    if (!page || !version) return undefined;
    const archive = await archiveIn(stores, id).catch(() => undefined);
    const left = page.versions.filter((save) => save !== version);
    await putPage(stores, await withVersions(stores, page, left));
    await dropArchives(stores, [version]);
    announce('pages', [page.id]);
    return archive && { pageId: page.id, version, archive };
  });
}

/** Its page may have been erased or merged since, and a restore may have brought the version back. */
export async function canPutBack(deleted: DeletedVersion): Promise<boolean> {
  return (await read(['pages'], (stores) => pageLacking(stores, deleted))) !== undefined;
}

/** Gives whether it could. */
export async function putBackVersion(deleted: DeletedVersion): Promise<boolean> {
  const archive = await storable(deleted.archive);
  const listed = await write(ADDING_STORES, async (stores) => {
    const page = await pageLacking(stores, deleted);
    return page && addVersion(stores, page, deleted.version, archive);
  });
  announce('pages', [deleted.pageId]);
  await indexWaitingVersions();
  return listed !== undefined;
}

async function pageLacking(stores: Readable<'pages'>, { pageId, version }: DeletedVersion): Promise<Page | undefined> {
  return (await pageBy(stores, 'versionUid', version.uid)) ? undefined : (await pagesWithIds(stores, [pageId]))[0];
}

/** For versions that no page lists any more. */
export async function dropArchives(stores: DroppingStores, versions: Version[]): Promise<void> {
  if (versions.length === 0) return;
  await removeFromIndex(stores, ...versions.map(({ id }) => id));
  for (const { id } of versions) await releaseArchive(stores, id);
}
