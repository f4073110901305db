/** The records of the library's pages: finding, reading and writing them. */
import { publicAddress } from '../../model/address/address-tokens.ts';
import { withoutFragment } from '../../model/address/fragment.ts';
import { withoutTracking } from '../../model/address/page-key.ts';
import { isInLibrary, type Page, type PageHead, PageSchema, type Version } from '../../model/library/library-page.ts';
import { intact, read, readRecords, type Records } from '../database.ts';
import type { Readable, Unnumbered, Writable } from '../schema.ts';
import { keysOf, libraryKey } from './page-keys.ts';

export function loadPages(ids?: number[]): Promise<Records<Page>> {
  return readRecords('pages', PageSchema, ids);
}

/** The page that takes the saves of an address. It may be in the bin. */
export function loadPageAt(url: string): Promise<Page | undefined> {
  return read(['pages'], (stores) => pageAt(stores, url));
}

/** A page that was merged has the saves of several addresses, which may well be different documents. */
export function savesFrom({ versions }: Page, address: string): Version[] {
  const key = libraryKey(address);
  const isThere = (url: string): boolean => libraryKey(url) === key || libraryKey(withoutFragment(url)) === key;
  return versions.filter(({ url, meta }) => isThere(url) || isThere(meta.url));
}

/** The saves of an address, oldest first. None from the bin. */
export async function savesOf(url: string): Promise<Version[]> {
  const page = await loadPageAt(url);
  return page && isInLibrary(page) ? savesFrom(page, url) : [];
}

/**
 * Earlier releases kept a page for each spelling of an address, and listed a page under the addresses that led to it.
 * Among several, the one with this very address comes first, then one with another spelling of it.
 */
export async function pageAt(stores: Readable<'pages'>, url: string): Promise<Page | undefined> {
  const key = libraryKey(url);
  const found = await pagesAt(stores, url);
  const candidates = found.some(isInLibrary) ? found.filter(isInLibrary) : found;
  return (
    candidates.find((page) => page.url === url) ??
    candidates.find((page) => libraryKey(page.url) === key) ??
    candidates[0]
  );
}

export async function pagesAt({ pages }: Readable<'pages'>, url: string): Promise<Page[]> {
  return intact(PageSchema, await pages.index('address').getAll(libraryKey(url)));
}

export async function pagesWithIds({ pages }: Readable<'pages'>, ids: number[]): Promise<Page[]> {
  return intact(PageSchema, await Promise.all(ids.map((id) => pages.get(id))));
}

export async function pageBy(
  { pages }: Readable<'pages'>,
  index: 'uid' | 'version' | 'versionUid',
  key: string | number | undefined,
): Promise<Page | undefined> {
  return key === undefined ? undefined : intact(PageSchema, [await pages.index(index).get(key)])[0];
}

/** For a page that a save or a mark is the first to name. */
export function headAt(address: string, { title, added }: Pick<PageHead, 'title' | 'added'>): PageHead {
  const url = withoutTracking(publicAddress(address));
  return { url, addresses: [url], title, tags: [], notes: [], added };
}

export function newPage(head: PageHead): Unnumbered<Page> {
  return { ...head, uid: head.uid ?? crypto.randomUUID(), versions: [] };
}

export function putPage(stores: Writable<'pages'>, page: Unnumbered<Page>): Promise<number> {
  return stores.pages.put({ ...page, ...keysOf(page) });
}

/** Works on many items at once within a transaction. Those of one page take turns, since each rewrites its record. */
export async function inTurnByPage<Item, Result>(
  items: Item[],
  identityOf: (item: Item) => Promise<unknown>,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const identities = await Promise.all(items.map(identityOf));
  const results: Result[] = [];
  const workOn = async (ofPage: [number, Item][]): Promise<void> => {
    for (const [place, item] of ofPage) results[place] = await work(item);
  };
  await Promise.all(Array.from(Map.groupBy(items.entries(), ([place]) => identities[place]).values(), workOn));
  return results;
}
