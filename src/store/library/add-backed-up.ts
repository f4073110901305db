/** Puts what a backup holds into the library. A page that is here gains what it lacks, and loses nothing. */
import type { PackedArchive } from '../../model/archive/packed-archive.ts';
import { isInLibrary, type Page, type PageHead } from '../../model/library/library-page.ts';
import { changesBetween, type PageChange, withHead, withOtherPage } from '../../model/library/merge-heads.ts';
import { announce } from '../changes.ts';
import { write } from '../database.ts';
import type { Readable, Unnumbered } from '../schema.ts';
import { indexWaitingVersions } from '../search/index-upkeep.ts';
import { ADDING_STORES, type AddingStores, addVersion, type Listed, type NewVersion } from './add-version.ts';
import { type Storable, storable } from './archives.ts';
import { libraryKey } from './page-keys.ts';
import { inTurnByPage, newPage, pageBy, pagesAt, putPage } from './pages.ts';

/** A version with all that is needed to put it into any library. */
export interface VersionEntry<Archive = PackedArchive> {
  head: PageHead;
  version: NewVersion;
  archive: Archive;
}

export interface AddedHead {
  pageId: number;
  /** Absent for a page that the library lacked. */
  changes?: PageChange[];
}

/** All or none. Gives one answer for each entry, in their order. */
export async function addEntries(entries: VersionEntry[]): Promise<Listed[]> {
  const ready = await Promise.all(entries.map(async (entry) => ({ ...entry, archive: await storable(entry.archive) })));
  const listed = await write(ADDING_STORES, (stores) =>
    inTurnByPage(
      ready,
      ({ head, version }) => identityOf(stores, head, version),
      (entry) => addEntry(stores, entry),
    ),
  );
  announce('pages', [...new Set(listed.map(({ pageId }) => pageId))]);
  await indexWaitingVersions();
  return listed;
}

/** The same for pages that have no version. */
export async function addHeads(heads: PageHead[]): Promise<AddedHead[]> {
  const added = await write(['pages'], (stores) => {
    const add = async (head: PageHead): Promise<AddedHead> => {
      const known = await pageOf(stores, head);
      const page = withBackedUp(known, head);
      return { pageId: await putPage(stores, page), changes: known && changesBetween(known, page) };
    };
    return inTurnByPage(heads, (head) => identityOf(stores, head), add);
  });
  announce('pages', [...new Set(added.map(({ pageId }) => pageId))]);
  return added;
}

async function addEntry(stores: AddingStores, { head, version, archive }: VersionEntry<Storable>): Promise<Listed> {
  const known = await pageOf(stores, head, version);
  const page = withBackedUp(known, head);
  const changes = known && changesBetween(known, page);
  // The user may have split the version off since.
  const holder = await pageBy(stores, 'versionUid', version.uid);
  const held = holder?.versions.find(({ uid }) => uid === version.uid);
  if (held) return { pageId: await putPage(stores, page), version: held, isAdded: false, changes };
  return { ...(await addVersion(stores, page, version, archive)), changes };
}

function withBackedUp(known: Page | undefined, head: PageHead): Unnumbered<Page> {
  if (!known) return newPage(head);
  const hasOtherTitle = head.hasOwnTitle && known.hasOwnTitle && head.title !== known.title;
  const isSamePage = known.uid === head.uid || (known.url === head.url && !hasOtherTitle);
  return isSamePage ? withHead(known, head) : withOtherPage(known, head);
}

async function identityOf(stores: Readable<'pages'>, head: PageHead, version?: NewVersion): Promise<unknown> {
  const known = await pageOf(stores, head, version);
  return known?.id ?? (head.addresses.length > 0 ? libraryKey(head.url) : head.uid);
}

/** The page itself, or the one that has its address as its own or by a merge, or else the one with its version. */
async function pageOf(stores: Readable<'pages'>, head: PageHead, version?: NewVersion): Promise<Page | undefined> {
  const itself = await pageBy(stores, 'uid', head.uid);
  if (itself) return itself;
  const found = head.addresses.length > 0 ? await pagesAt(stores, head.url) : [];
  const namesOf = (page: Page): string[] => [page, ...(page.bookmarks ?? [])].map(({ url }) => url);
  // Earlier releases kept a page for each spelling. One that the user deleted does not come back within another.
  const isOtherSpelling = (page: Page): boolean =>
    isInLibrary(page) === isInLibrary(head) && libraryKey(page.url) === libraryKey(head.url);
  return (
    found.find((page) => namesOf(page).includes(head.url)) ??
    found.find(isOtherSpelling) ??
    pageBy(stores, 'versionUid', version?.uid)
  );
}
