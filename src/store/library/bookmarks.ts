/** Pages that enter the library without a version, and the saves that fetch one. */
import type { Bookmark } from '../../model/library/bookmark.ts';
import { isInLibrary, type Page, type PageHead } from '../../model/library/library-page.ts';
import { changesBetween, type PageChange, withHead } from '../../model/library/merge-heads.ts';
import type { Marks } from '../../model/marks/marks.ts';
import { announce } from '../changes.ts';
import { write } from '../database.ts';
import { addSaves, loadTasks } from '../tasks/tasks.ts';
import type { SaveTaskRequest } from '../../model/tasks/task.ts';
import { libraryKey } from './page-keys.ts';
import { inTurnByPage, loadPageAt, newPage, pageAt, putPage } from './pages.ts';
import type { Writable } from '../schema.ts';

/** A transaction shuts out every reader, so a long list is written in several. */
export const BOOKMARKS_AT_ONCE = 1000;

export interface Bookmarked {
  page: Page;
  /** False where the library had the page already. It gains the bookmark's tags and notes all the same. */
  isAdded: boolean;
  /** What came of it for a page that was here. */
  changes?: PageChange[];
}

/** Gives one answer for each bookmark, in their order. */
export async function addBookmarks(bookmarks: Bookmark[]): Promise<Bookmarked[]> {
  const now = new Date().toISOString();
  const answers = await write(['pages'], (stores) =>
    inTurnByPage(
      bookmarks,
      async ({ url }) => (await pageAt(stores, url))?.id ?? libraryKey(url),
      (bookmark) => addBookmark(stores, bookmark, now),
    ),
  );
  announce('pages', [...new Set(answers.map(({ page }) => page.id))]);
  return answers;
}

async function addBookmark(stores: Writable<'pages'>, bookmark: Bookmark, now: string): Promise<Bookmarked> {
  const { url, title, tags, added = now } = bookmark;
  const known = await pageAt(stores, url);
  const base = known ?? newPage({ url, addresses: [url], title: '', tags: [], notes: [], added });
  const page = withHead(base, {
    url,
    addresses: [],
    bookmarks: known && isOnRecord(bookmark, known) ? [] : [{ url, title, added }],
    title,
    hasOwnTitle: !base.title && title !== '',
    tags,
    ...marksOfBookmark(bookmark, base, added),
    added,
  });
  const id = await putPage(stores, page);
  return {
    page: { ...page, id },
    isAdded: !known || !isInLibrary(known),
    changes: known && changesBetween(known, page),
  };
}

/** A bookmarks file gives its times in seconds, and names an untitled page by its address. */
function isOnRecord({ url, title, added }: Bookmark, page: PageHead): boolean {
  const secondOf = (time: string): number => Math.floor(Date.parse(time) / 1000);
  return [page, ...(page.bookmarks ?? [])].some(
    (entry) =>
      entry.url === url &&
      ['', url, entry.title].includes(title) &&
      (!added || secondOf(added) === secondOf(entry.added)),
  );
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

export async function hasPageAt(url: string): Promise<boolean> {
  const page = await loadPageAt(url);
  return page !== undefined && isInLibrary(page);
}

/** Queues each of these pages, unless it is waiting already or is listed as failed. Gives how many it queued. */
export async function queueBookmarks(pages: Pick<Page, 'url' | 'title'>[]): Promise<number> {
  const requests = pages.map(({ url, title }): SaveTaskRequest => {
    return { purpose: 'library', pool: 'bookmarks', url, title, mode: 'page', formats: [] };
  });
  const { intact: listed } = await loadTasks('save');
  const failed = new Set(listed.filter(({ status }) => status === 'failed').map(({ url }) => url));
  return addSaves(requests.filter(({ url }) => !failed.has(url)));
}
