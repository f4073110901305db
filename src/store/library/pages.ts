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
import { archiveIn, putArchive, recordIn, releaseArchive, type Storable, storable } from './archives.ts';
import { announce } from '../changes.ts';
import { intact, read, readRecords, type Records, write } from '../database.ts';
import { indexWaitingVersions, queueForIndex, removeFromIndex } from '../search/index-upkeep.ts';
import { headOfRedirected } from './redirected-bookmark.ts';
import type { Transaction, Unnumbered } from '../schema.ts';

/** How a save came about. */
export type Origin = Pick<Version, 'url' | 'mode' | 'httpStatus' | 'isChecked' | 'automatic'>;

export interface Listed {
  pageId: number;
  version: Version;
  /** False where the library had this very save already. */
  isAdded: boolean;
}

/** A version with all that is needed to put it into any library. */
export interface VersionEntry {
  head: PageHead;
  version: Unnumbered<Version>;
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
  return (await read((transaction) => pagesAt(transaction, url))).filter(isInLibrary);
}

/** A save is listed without the tokens in its address. A bookmark keeps them, since it has yet to be fetched. */
export async function pagesAt(transaction: Transaction | Transaction<'readonly'>, url: string): Promise<Page[]> {
  const index = transaction.objectStore('pages').index('address');
  const keys = new Set([url, publicAddress(url)].map(addressKey));
  const found = intact(PageSchema, (await Promise.all(Array.from(keys, (key) => index.getAll(key)))).flat());
  return [...new Map(found.map((page) => [page.id, page])).values()];
}

/** Of the pages at an address, the one whose own address it is, with or without its tokens. */
export function ownPageAmong(pages: Page[], url: string): Page | undefined {
  return pages.find((page) => page.url === addressKey(url) || page.url === addressKey(publicAddress(url)));
}

/** The page whose own address this is. */
export async function pageAt(transaction: Transaction, url: string): Promise<Page | undefined> {
  return (await pagesAt(transaction, url)).find((page) => page.url === url);
}

/** Lists a new save on its page: as a version, or under the one before it if it has nothing new. */
export async function listSave(
  transaction: Transaction,
  archive: Storable,
  origin: Origin,
  tags: string[] = [],
): Promise<Listed> {
  const { meta, bytes } = archive.record;
  const url = publicAddress(origin.url);
  const addresses = [meta.url, url].map(addressKey);
  const head = {
    url: addressKey(meta.url),
    addresses,
    title: meta.title,
    tags: distinctTags(tags),
    notes: [],
    added: meta.savedAt,
  };
  const asked = ownPageAmong(await pagesAt(transaction, origin.url), origin.url);
  const isAsked = asked !== undefined && addressKey(url) === head.url;
  const listedAs = isAsked ? { ...head, url: asked.url } : await headOfRedirected(transaction, head, asked);
  const page = await pageFor(transaction, listedAs);
  const previous = listedVersions(page).findLast(
    (version) => version.mode === origin.mode && version.meta.savedAt <= meta.savedAt,
  );
  const isRepeat = previous !== undefined && (await hasNothingNew(transaction, archive, previous));
  if (isRepeat && previous.lastSavedAt < meta.savedAt) previous.lastSavedAt = meta.savedAt;
  const version: Unnumbered<Version> = {
    ...origin,
    url,
    meta,
    bytes,
    lastSavedAt: meta.savedAt,
    status: isComplete(archive.details.problems) ? 'saved' : 'incomplete',
    repeatOf: isRepeat ? previous.meta.savedAt : undefined,
  };
  return addVersion(transaction, page, version, archive);
}

/** A save that has lost less than the earlier version counts as new, even with the same text. */
async function hasNothingNew(transaction: Transaction, archive: Storable, { id }: Version): Promise<boolean> {
  const [record, details] = await Promise.all([recordIn(transaction, id), transaction.objectStore('details').get(id)]);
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
  const listed = await write(async (transaction) => {
    // Those of one page take turns, since each rewrites its record.
    const addAll = async (ofPage: typeof ready): Promise<Listed[]> => {
      const added = [];
      for (const { head, version, archive } of ofPage)
        added.push(await addVersion(transaction, await pageFor(transaction, head), version, archive));
      return added;
    };
    return (await Promise.all(Array.from(Map.groupBy(ready, ({ head }) => head.url).values(), addAll))).flat();
  });
  announce('pages', [...new Set(listed.map(({ pageId }) => pageId))]);
  await indexWaitingVersions();
  return listed;
}

/**
 * The page at an address with what the head adds to it, or a new one. It stays in the bin only if the head is from
 * there too. Nothing is written yet.
 */
export async function pageFor(transaction: Transaction, head: PageHead): Promise<Unnumbered<Page>> {
  const known = await pageAt(transaction, head.url);
  const page = known ?? { ...head, versions: [] };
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
  transaction: Transaction,
  page: Unnumbered<Page>,
  given: Unnumbered<Version>,
  archive: Storable,
): Promise<Listed> {
  const known = await sameSave(transaction, page, archive);
  if (known) {
    if (known.lastSavedAt < given.lastSavedAt) known.lastSavedAt = given.lastSavedAt;
    return { pageId: await putPage(transaction, page), version: known, isAdded: false };
  }
  const version = { ...given, id: await putArchive(transaction, archive, given.id) };
  const versions = [...page.versions, version].sort(
    (one, other) => Date.parse(one.meta.savedAt) - Date.parse(other.meta.savedAt),
  );
  const [pageId] = await Promise.all([
    putPage(transaction, { ...page, versions, title: titleAfter(page, versions) }),
    queueForIndex(transaction, version),
  ]);
  return { pageId, version, isAdded: true };
}

/** A page's title follows its newest version, unless it has one of its own. */
function titleAfter({ title, hasOwnTitle }: PageHead, after: Version[]): string {
  return hasOwnTitle ? title : (after.at(-1)?.meta.title ?? title);
}

async function sameSave(
  transaction: Transaction,
  { versions }: Unnumbered<Page>,
  archive: Storable,
): Promise<Version | undefined> {
  for (const version of versions.filter(({ meta }) => meta.savedAt === archive.record.meta.savedAt))
    if (await hasNothingNew(transaction, archive, version)) return version;
  return undefined;
}

export function putPage(transaction: Transaction, page: Unnumbered<Page>): Promise<number> {
  return transaction.objectStore('pages').put({ ...page, versionIds: page.versions.map(({ id }) => id) });
}

/** Deletes a version with the saves under it, and a page with its last version. Adding the entries undoes it. */
export async function deleteVersion(pageId: number, versionId: number): Promise<VersionEntry[]> {
  const deleted = await write(async (transaction) => {
    const [page] = intact(PageSchema, [await transaction.objectStore('pages').get(pageId)]);
    const chosen = page?.versions.find(({ id }) => id === versionId);
    if (!page || !chosen) return [];
    const going = page.versions.filter((save) => save === chosen || isRepeatOf(save, chosen));
    const versions = page.versions.filter((save) => !going.includes(save));
    if (versions.length === 0) await transaction.objectStore('pages').delete(pageId);
    else await putPage(transaction, { ...page, versions, title: titleAfter(page, versions) });
    const entries: VersionEntry[] = [];
    for (const version of going) {
      // A damaged one can be deleted too, but not brought back.
      const archive = await archiveIn(transaction, version.id).catch(() => undefined);
      if (archive) entries.push({ head: page, version, archive });
      await removeFromIndex(transaction, version.id);
      await releaseArchive(transaction, version.id);
    }
    return entries;
  });
  announce('pages', [pageId]);
  return deleted;
}
