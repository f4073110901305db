/** Only the user joins two pages, or parts one. */
import { withoutTracking } from '../../model/address/page-key.ts';
import type { Page, Version } from '../../model/library/library-page.ts';
import { withOtherPage } from '../../model/library/merge-heads.ts';
import { groupOf } from '../../model/library/versions.ts';
import { write } from '../database.ts';
import type { Unnumbered } from '../schema.ts';
import { type Edit, writeEdit } from './page-edits.ts';
import { libraryKey } from './page-keys.ts';
import { newPage, pageBy, pagesWithIds, putPage } from './pages.ts';
import { withVersions } from './rank-versions.ts';

/** The first page keeps its address and title, and takes all that the others have, with the later saves of their addresses. */
export function mergePages(ids: number[]): Promise<Edit> {
  return write(['pages', 'details'], async (stores) => {
    const before = await pagesWithIds(stores, ids);
    const [first, ...others] = before;
    if (!first) return { before, after: [] };
    // Otherwise the title would follow whichever address was saved last.
    const kept: Page = { ...first, hasOwnTitle: first.title !== '' };
    const versions = before.flatMap((page) => page.versions);
    const merged = await withVersions(stores, others.reduce(withOtherPage, kept), versions);
    return writeEdit(stores, { before, after: [merged] });
  });
}

/**
 * Makes a page of a version and the saves that are listed with it. It gets the page's tags, and the highlights that were
 * made on it. If it was saved from another address than the rest, it takes that address along.
 */
export function splitOffVersion(id: number): Promise<Edit> {
  return write(['pages', 'details'], async (stores) => {
    const page = await pageBy(stores, 'version', id);
    const version = page?.versions.find((save) => save.id === id);
    if (!page || !version) return { before: [], after: [] };
    const [staying, leaving] = parted(page.versions, (save) => groupOf(save) === groupOf(version));
    const [rest, split] = headsAfterSplit(page, version, { staying, leaving });
    const added = await withVersions(stores, split, leaving);
    const after = [await withVersions(stores, rest, staying), { ...added, id: await putPage(stores, added) }];
    return writeEdit(stores, { before: [page], after });
  });
}

function headsAfterSplit(
  page: Page,
  version: Version,
  { staying, leaving }: Record<'staying' | 'leaving', Version[]>,
): [Page, Unnumbered<Page>] {
  const key = libraryKey(version.url);
  const takesAddress = ![page, ...staying].some(({ url }) => libraryKey(url) === key);
  const isLeaving = (url: string): boolean => takesAddress && libraryKey(url) === key;
  const [keptBookmarks, bookmarks] = parted(page.bookmarks ?? [], ({ url }) => isLeaving(url));
  const [keptHighlights, highlights] = parted(page.highlights ?? [], ({ madeOn }) =>
    leaving.some(({ meta }) => meta.savedAt === madeOn),
  );
  const url = withoutTracking(version.url);
  const split = newPage({
    url,
    addresses: takesAddress ? [url] : [],
    title: bookmarks[0]?.title ?? '',
    tags: page.tags,
    notes: [],
    added: [version.meta.savedAt, ...bookmarks.map(({ added }) => added)].sort()[0] ?? page.added,
    bookmarks,
    highlights,
  });
  const addresses = page.addresses.filter((address) => !isLeaving(address));
  return [{ ...page, addresses, bookmarks: keptBookmarks, highlights: keptHighlights }, split];
}

function parted<Item>(items: Item[], isLeaving: (item: Item) => boolean): [staying: Item[], leaving: Item[]] {
  return [items.filter((item) => !isLeaving(item)), items.filter(isLeaving)];
}
