/** The library's pages, and the versions that each lists. */
import { publicAddress } from '../../model/address/address-tokens.ts';
import {
  addressKey,
  isInLibrary,
  isRepeatOf,
  listedVersions,
  newestFirst,
  type Page,
  type PageHead,
  PageSchema,
  type Version,
} from '../../model/library/library-page.ts';
import { mergeMarks } from '../../model/marks/marks.ts';
import { areAlike, type PackedArchive } from '../../model/archive/packed-archive.ts';
import { isComplete, type Problem } from '../../model/archive/problem.ts';
import { distinctTags, withTags } from '../../model/library/tags.ts';
import {
  ARCHIVE_STORES,
  archiveIn,
  putArchive,
  recordIn,
  releaseArchive,
  type Storable,
  storable,
} from './archives.ts';
import { announce } from '../changes.ts';
import { intact, read, readRecords, type Records, write } from '../database.ts';
import { indexWaitingVersions, queueForIndex, removeFromIndex } from '../search/index-upkeep.ts';
import { headOfRedirected } from './redirected-bookmark.ts';
import type { Readable, Unnumbered, Writable } from '../schema.ts';

/** How a save came about. */
export type Circumstances = Pick<Version, 'url' | 'mode' | 'origin' | 'httpStatus' | 'isChecked' | 'automatic'>;

const LISTING_STORES = ['pages', 'archives', 'details', 'content', 'unindexed'] as const;
type ListingStores = Writable<(typeof LISTING_STORES)[number]>;

/** A version as it comes to the library. One from a backup of an earlier release has no `uid`. */
export type NewVersion = Omit<Version, 'id' | 'uid'> & Partial<Version>;

export interface Listed {
  pageId: number;
  version: Version;
  /** False where the library had this very save already. */
  isAdded: boolean;
}

/** A version with all that is needed to put it into any library. */
export interface VersionEntry {
  head: PageHead;
  version: NewVersion;
  archive: PackedArchive;
}

export function loadPages(ids?: number[]): Promise<Records<Page>> {
  return readRecords('pages', PageSchema, ids);
}

/** Every version saved from an address, or from one that it led to, newest first. None from the bin. */
export async function versionsOf(url: string): Promise<Version[]> {
  return (await libraryPagesAt(url)).flatMap(listedVersions).sort(newestFirst);
}

/** Like `versionsOf`, but with the repeated saves that found nothing new, and in no order. */
export async function savesOf(url: string): Promise<Version[]> {
  return (await libraryPagesAt(url)).flatMap(({ versions }) => versions);
}

async function libraryPagesAt(url: string): Promise<Page[]> {
  return (await read(['pages'], (stores) => pagesAt(stores, url))).filter(isInLibrary);
}

/** A save is listed without the tokens in its address. A bookmark keeps them, since it has yet to be fetched. */
export async function pagesAt(stores: Readable<'pages'>, url: string): Promise<Page[]> {
  const index = stores.pages.index('address');
  const keys = new Set([url, publicAddress(url)].map(addressKey));
  const found = intact(PageSchema, (await Promise.all(Array.from(keys, (key) => index.getAll(key)))).flat());
  return [...new Map(found.map((page) => [page.id, page])).values()];
}

/** Of the pages at an address, the one whose own address it is, with or without its tokens. */
export function ownPageAmong(pages: Page[], url: string): Page | undefined {
  return pages.find((page) => page.url === addressKey(url) || page.url === addressKey(publicAddress(url)));
}

/** The page whose own address this is. */
export async function pageAt(stores: Readable<'pages'>, url: string): Promise<Page | undefined> {
  return (await pagesAt(stores, url)).find((page) => page.url === url);
}

/** Lists a new save on its page: as a version, or under the one before it if it has nothing new. */
export async function listSave(
  stores: ListingStores,
  archive: Storable,
  { tags = [], ...circumstances }: Circumstances & { tags?: string[] },
): Promise<Listed> {
  const { meta, bytes } = archive.record;
  const url = publicAddress(circumstances.url);
  const addresses = [meta.url, url].map(addressKey);
  const head = {
    url: addressKey(meta.url),
    addresses,
    title: meta.title,
    tags: distinctTags(tags),
    notes: [],
    added: meta.savedAt,
  };
  const asked = ownPageAmong(await pagesAt(stores, circumstances.url), circumstances.url);
  const isAsked = asked !== undefined && addressKey(url) === head.url;
  const listedAs = isAsked ? { ...head, url: asked.url } : await headOfRedirected(stores, head, asked);
  const page = await pageFor(stores, listedAs);
  const previous = listedVersions(page).findLast(
    (version) => version.mode === circumstances.mode && version.meta.savedAt <= meta.savedAt,
  );
  const isRepeat = previous !== undefined && (await hasNothingNew(stores, archive, previous));
  if (isRepeat && previous.lastSavedAt < meta.savedAt) previous.lastSavedAt = meta.savedAt;
  const version: NewVersion = {
    ...circumstances,
    url,
    meta,
    bytes,
    lastSavedAt: meta.savedAt,
    status: isComplete(archive.details.problems) ? 'saved' : 'incomplete',
    repeatOf: isRepeat ? previous.meta.savedAt : undefined,
  };
  return addVersion(stores, page, version, archive);
}

/** A save that has lost less than the earlier version counts as new, even with the same text. */
async function hasNothingNew(
  stores: Readable<'archives' | 'details'>,
  archive: Storable,
  { id }: Version,
): Promise<boolean> {
  const [record, details] = await Promise.all([recordIn(stores, id), stores.details.get(id)]);
  const lostIn = (problems: Problem[] = []): number => problems.filter(({ weight }) => weight === 'lost').length;
  return (
    record !== undefined &&
    areAlike(record, archive.record) &&
    lostIn(archive.details.problems) >= lostIn(details?.problems)
  );
}

/** Puts versions back as they were, all or none. A page that is here gains their tags and notes. */
export async function addEntries(entries: VersionEntry[]): Promise<Listed[]> {
  const ready = await Promise.all(entries.map(async (entry) => ({ ...entry, archive: await storable(entry.archive) })));
  const listed = await write(LISTING_STORES, async (stores) => {
    // Those of one page take turns, since each rewrites its record.
    const addAll = async (ofPage: typeof ready): Promise<Listed[]> => {
      const added = [];
      for (const { head, version, archive } of ofPage)
        added.push(await addVersion(stores, await pageFor(stores, head), version, archive));
      return added;
    };
    return (await Promise.all(Array.from(Map.groupBy(ready, ({ head }) => head.url).values(), addAll))).flat();
  });
  announce('pages', [...new Set(listed.map(({ pageId }) => pageId))]);
  await indexWaitingVersions();
  return listed;
}

/**
 * The page that a head is of, or else the one at its address, or a new one, with what the head adds to it. It stays in
 * the bin only if the head is from there too. Nothing is written yet.
 */
export async function pageFor(stores: Readable<'pages'>, head: PageHead): Promise<Unnumbered<Page>> {
  const { uid = crypto.randomUUID() } = head;
  const [itself] = head.uid ? intact(PageSchema, [await stores.pages.index('uid').get(uid)]) : [];
  const page = itself ?? (await pageAt(stores, head.url)) ?? { ...head, uid, versions: [] };
  return {
    ...page,
    ...(head.hasOwnTitle && !page.hasOwnTitle && { title: head.title, hasOwnTitle: true }),
    deletedAt: head.deletedAt && page.deletedAt,
    addresses: [...new Set([...page.addresses, ...head.addresses])],
    tags: withTags(page.tags, head.tags),
    ...mergeMarks(page, head),
    added: head.added < page.added ? head.added : page.added,
  };
}

async function addVersion(
  stores: ListingStores,
  page: Unnumbered<Page>,
  given: NewVersion,
  archive: Storable,
): Promise<Listed> {
  const known = await sameSave(stores, page, archive);
  if (known) {
    if (known.lastSavedAt < given.lastSavedAt) known.lastSavedAt = given.lastSavedAt;
    return { pageId: await putPage(stores, page), version: known, isAdded: false };
  }
  const version = { ...given, uid: given.uid ?? crypto.randomUUID(), id: await putArchive(stores, archive, given.id) };
  const versions = [...page.versions, version].sort(
    (one, other) => Date.parse(one.meta.savedAt) - Date.parse(other.meta.savedAt),
  );
  const [pageId] = await Promise.all([
    putPage(stores, { ...page, versions, title: titleAfter(page, versions) }),
    queueForIndex(stores, version),
  ]);
  return { pageId, version, isAdded: true };
}

/** A page's title follows its newest version, unless it has one of its own. */
function titleAfter({ title, hasOwnTitle }: PageHead, after: Version[]): string {
  return hasOwnTitle ? title : (after.at(-1)?.meta.title ?? title);
}

async function sameSave(
  stores: Readable<'archives' | 'details'>,
  { versions }: Unnumbered<Page>,
  archive: Storable,
): Promise<Version | undefined> {
  for (const version of versions.filter(({ meta }) => meta.savedAt === archive.record.meta.savedAt))
    if (await hasNothingNew(stores, archive, version)) return version;
  return undefined;
}

export function putPage(stores: Writable<'pages'>, page: Unnumbered<Page>): Promise<number> {
  return stores.pages.put({ ...page, versionIds: page.versions.map(({ id }) => id) });
}

/** Deletes a version with the saves under it, and a page with its last version. Adding the entries undoes it. */
export async function deleteVersion(pageId: number, versionId: number): Promise<VersionEntry[]> {
  const deleted = await write([...ARCHIVE_STORES, 'words', 'unindexed'], async (stores) => {
    const [page] = intact(PageSchema, [await stores.pages.get(pageId)]);
    const chosen = page?.versions.find(({ id }) => id === versionId);
    if (!page || !chosen) return [];
    const going = page.versions.filter((save) => save === chosen || isRepeatOf(save, chosen));
    const versions = page.versions.filter((save) => !going.includes(save));
    if (versions.length === 0) await stores.pages.delete(pageId);
    else await putPage(stores, { ...page, versions, title: titleAfter(page, versions) });
    const entries: VersionEntry[] = [];
    for (const version of going) {
      // A damaged one can be deleted too, but not brought back.
      const archive = await archiveIn(stores, version.id).catch(() => undefined);
      if (archive) entries.push({ head: page, version, archive });
      await removeFromIndex(stores, version.id);
      await releaseArchive(stores, version.id);
    }
    return entries;
  });
  announce('pages', [pageId]);
  return deleted;
}
