/** Pages that enter the library without a version, and the jobs that fetch one. */
import type { Bookmark } from '../../model/library/bookmark.ts';
import { addressKey, isInLibrary, type Page, type PageHead } from '../../model/library/library-page.ts';
import { type Marks, mergeMarks } from '../../model/marks/marks.ts';
import { withTags } from '../../model/library/tags.ts';
import { announce } from '../changes.ts';
import { read, write } from '../database.ts';
import { jobsWithStatus } from '../jobs.ts';
import { pageAt, pageFor, pagesAt, putPage } from './pages.ts';
import type { Transaction, Unnumbered } from '../schema.ts';

/** A transaction shuts out every reader, so a long list is written in several. */
export const BOOKMARKS_AT_ONCE = 1000;

export interface Bookmarked {
  page: Page;
  /** False where the library had the page already. It gains the bookmark's tags and notes all the same. */
  isAdded: boolean;
}

/** Gives one answer for each bookmark, in their order. */
export async function addBookmarks(bookmarks: Bookmark[]): Promise<Bookmarked[]> {
  const now = new Date().toISOString();
  const answers: Bookmarked[] = [];
  await write(async (transaction) => {
    const byAddress = Map.groupBy(bookmarks.entries(), ([, { url }]) => addressKey(url));
    // Those of one address take turns, since each rewrites its record.
    const addAll = async (ofAddress: [number, Bookmark][]): Promise<void> => {
      for (const [place, bookmark] of ofAddress) answers[place] = await addBookmark(transaction, bookmark, now);
    };
    await Promise.all(Array.from(byAddress.values(), addAll));
  });
  announce('pages', [...new Set(answers.map(({ page }) => page.id))]);
  return answers;
}

async function addBookmark(transaction: Transaction, bookmark: Bookmark, now: string): Promise<Bookmarked> {
  const url = addressKey(bookmark.url);
  const added = bookmark.added ?? now;
  const candidates = await pagesAt(transaction, url);
  const known = candidates.find((page) => page.url === url) ?? candidates[0];
  const base: Unnumbered<Page> = known ?? {
    url,
    addresses: [url],
    title: '',
    tags: [],
    notes: [],
    added,
    versions: [],
  };
  const page = {
    ...base,
    ...(!base.title && bookmark.title && { title: bookmark.title, hasOwnTitle: true }),
    ...mergeMarks(base, marksOfBookmark(bookmark, base, added)),
    tags: withTags(base.tags, bookmark.tags),
    added: added < base.added ? added : base.added,
    deletedAt: undefined,
  };
  return { page: { ...page, id: await putPage(transaction, page) }, isAdded: !known || !isInLibrary(known) };
}

/** Our own bookmarks file has all of a page's notes as one, which must not come back as another. */
function marksOfBookmark({ notes, passages }: Bookmark, page: PageHead, added: string): Marks {
  const written = page.notes.map(({ text }) => text).join('\n\n');
  return {
    notes: notes.filter((text) => text !== written).map((text) => ({ text, added })),
    highlights: passages.map(({ quote, note }) => ({
      quote: { exact: quote, prefix: '', suffix: '' },
      colour: 'yellow',
      note,
      added,
    })),
  };
}

/** Puts back pages that have no version. Gives the addresses of those that the library lacked. */
export async function addHeads(heads: PageHead[]): Promise<Set<string>> {
  const distinct = new Map(heads.map((head) => [head.url, head]));
  const fresh = new Set<string>();
  const ids = await write((transaction) => {
    const add = async (head: PageHead): Promise<number> => {
      if (!(await pageAt(transaction, head.url))) fresh.add(head.url);
      return putPage(transaction, await pageFor(transaction, head));
    };
    return Promise.all(Array.from(distinct.values(), add));
  });
  announce('pages', ids);
  return fresh;
}

export async function hasPageAt(url: string): Promise<boolean> {
  return (await read((transaction) => pagesAt(transaction, url))).some(isInLibrary);
}

/** Queues each of these pages, unless it is waiting already or is listed as failed. Gives how many it queued. */
export async function queueBookmarks(pages: Pick<Page, 'url' | 'title'>[]): Promise<number> {
  const listed = await read((transaction) => jobsWithStatus(transaction, 'backlog', 'pending', 'running', 'failed'));
  const known = new Set(listed.map(({ url }) => addressKey(url)));
  const fresh = [...new Map(pages.map((page) => [page.url, page])).values()].filter(({ url }) => !known.has(url));
  const job = { mode: 'page', libraryOnly: true, status: 'backlog', attempts: 0, dueAt: 0 } as const;
  for (let start = 0; start < fresh.length; start += BOOKMARKS_AT_ONCE) {
    const batch = fresh.slice(start, start + BOOKMARKS_AT_ONCE);
    const ids = await write((transaction) =>
      Promise.all(batch.map(({ url, title }) => transaction.objectStore('jobs').add({ ...job, url, title }))),
    );
    announce('jobs', ids);
  }
  return fresh.length;
}
