import {
  addressKey,
  type LibraryEntry,
  type LibraryPage,
  LibraryPageSchema,
  type PageRecord,
} from '../model/library-page.ts';
import { keepBlob, releaseBlob } from './blobs.ts';
import { announce } from './changes.ts';
import { database, intact, write } from './database.ts';
import type { Stores, Transaction } from './schema.ts';
import { indexPages, unindexPage, weighTerms } from './word-index.ts';

const PAGES_IN_PART = 500;

export interface Recorded {
  page: LibraryPage;
  /** False where the library had this version already. */
  added: boolean;
}

export const newestFirst = (one: PageRecord, other: PageRecord): number =>
  one.lastSavedAt < other.lastSavedAt ? 1 : -Number(one.lastSavedAt > other.lastSavedAt);

/** The pages with these ids that still exist, or all of them. */
export async function loadPages(ids?: number[]): Promise<LibraryPage[]> {
  const { store } = (await database()).transaction('pages');
  if (ids) return intact(LibraryPageSchema, await Promise.all(ids.map((id) => store.get(id))));
  const lastId = (await store.openKeyCursor(null, 'prev'))?.key ?? 0;
  // In parts, so that the database reads the next while this thread unpacks one.
  const parts = Array.from({ length: Math.ceil(lastId / PAGES_IN_PART) }, async (_, part) => {
    const range = IDBKeyRange.bound(part * PAGES_IN_PART + 1, (part + 1) * PAGES_IN_PART);
    return intact(LibraryPageSchema, await store.getAll(range));
  });
  return (await Promise.all(parts)).flat();
}

/** Every version saved from an address, or from one that led to it, newest first. */
export async function versionsOf(url: string): Promise<LibraryPage[]> {
  const records = await (await database()).getAllFromIndex('pages', 'address', addressKey(url));
  return intact(LibraryPageSchema, records).sort(newestFirst);
}

export async function loadTexts(ids: number[]): Promise<string[]> {
  const { store } = (await database()).transaction('details');
  return Promise.all(ids.map(async (id) => (await store.get(id))?.text ?? ''));
}

export async function loadEntry(id: number): Promise<LibraryEntry | undefined> {
  return entryIn((await database()).transaction(['pages', 'details', 'blobs']), id);
}

async function entryIn(
  transaction: Transaction<'readonly'> | Transaction,
  id: number,
): Promise<LibraryEntry | undefined> {
  const [page] = intact(LibraryPageSchema, [await transaction.objectStore('pages').get(id)]);
  if (!page) return undefined;
  const blobs = transaction.objectStore('blobs');
  const [details, html, original] = await Promise.all([
    transaction.objectStore('details').get(id),
    blobs.get(page.checksum),
    page.original && blobs.get(page.original.checksum),
  ]);
  return details && html && { page, ...details, html, original };
}

/** Adds each entry that the library lacks, all or none. One that it has gains the entry's tags and last save time. */
export async function addEntries(entries: LibraryEntry[]): Promise<Recorded[]> {
  const recorded = await write((transaction) => addEntriesIn(transaction, entries));
  announce(
    'pages',
    recorded.map(({ page }) => page.id),
  );
  return recorded;
}

export async function addEntriesIn(transaction: Transaction, entries: LibraryEntry[]): Promise<Recorded[]> {
  const recorded: Recorded[] = [];
  const toIndex = [];
  for (const entry of entries) {
    const { page, added } = await addEntry(transaction, entry);
    recorded.push({ page, added });
    if (added) toIndex.push({ id: page.id, weights: weighTerms(headingOf(page), entry.text) });
  }
  await indexPages(transaction, toIndex);
  return recorded;
}

async function addEntry(transaction: Transaction, entry: LibraryEntry): Promise<Recorded> {
  const pages = transaction.objectStore('pages');
  const { page, text, problems } = entry;
  const related = intact(LibraryPageSchema, await pages.index('address').getAll(addressKey(page.meta.url)));
  const versions = related.filter(({ mode }) => mode === page.mode);
  const same = sameVersion(page, versions);
  if (same) {
    const tags = [...new Set([...same.tags, ...page.tags])];
    const merged = { ...same, tags, lastSavedAt: [same.lastSavedAt, page.lastSavedAt].sort()[1] ?? same.lastSavedAt };
    await pages.put(stored(merged, page.url));
    return { page: merged, added: false };
  }
  // A page that has changed back is a new version with the old one's content.
  const twin = versions.find(({ fingerprint }) => fingerprint === page.fingerprint);
  const record = twin ? { ...page, checksum: twin.checksum, bytes: twin.bytes } : page;
  const id = await pages.put(stored(record));
  await transaction.objectStore('details').put({ text, problems }, id);
  await keepBlob(transaction, record.checksum, entry.html);
  if (page.original && entry.original) await keepBlob(transaction, page.original.checksum, entry.original);
  return { page: { ...record, id }, added: true };
}

/** The version that was the latest when this one was saved, if nothing had changed. */
function sameVersion(page: PageRecord, versions: LibraryPage[]): LibraryPage | undefined {
  const earlier = versions.filter(({ meta }) => meta.savedAt <= page.meta.savedAt);
  const latestAt = earlier.reduce((time, { meta }) => (meta.savedAt > time ? meta.savedAt : time), '');
  return earlier.find(({ meta, fingerprint }) => meta.savedAt === latestAt && fingerprint === page.fingerprint);
}

function stored(page: PageRecord & { addresses?: string[] }, alsoAt = page.url): Stores['pages']['value'] {
  const addresses = [...(page.addresses ?? []), page.url, page.meta.url, alsoAt].map(addressKey);
  return { ...page, addresses: [...new Set(addresses)] };
}

/** What a search finds a page by, besides its text. */
export function headingOf({ meta: { title, author, series, url } }: PageRecord): string {
  return [title, author, series, URL.parse(url)?.hostname].join('\n');
}

export async function setTags(id: number, tags: string[]): Promise<void> {
  await write(async (transaction) => {
    const page = await transaction.objectStore('pages').get(id);
    if (page) await transaction.objectStore('pages').put({ ...page, tags });
  });
  announce('pages', [id]);
}

/** Deletes a page with its words and content. Adding the entry that this gives undoes it. */
export async function deletePage(id: number): Promise<LibraryEntry | undefined> {
  const deleted = await write(async (transaction) => {
    const [page, entry] = await Promise.all([transaction.objectStore('pages').get(id), entryIn(transaction, id)]);
    await transaction.objectStore('pages').delete(id);
    await transaction.objectStore('details').delete(id);
    await unindexPage(transaction, id);
    await releaseBlob(transaction, page?.checksum);
    await releaseBlob(transaction, page?.original?.checksum);
    return entry;
  });
  announce('pages', [id]);
  return deleted;
}
