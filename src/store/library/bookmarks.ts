/** Pages that enter the library without a version, and the saves that fetch one. */
import type { Bookmark } from '../../model/library/bookmark.ts';
import { addressKey, isInLibrary, type Page, type PageHead } from '../../model/library/library-page.ts';
import { type Marks, mergeMarks } from '../../model/marks/marks.ts';
import { withTags } from '../../model/library/tags.ts';
import { announce } from '../changes.ts';
import { read, write } from '../database.ts';
import { addSaves, loadTasks } from '../tasks/tasks.ts';
import type { SaveTaskRequest } from '../../model/tasks/task.ts';
import { pageAt, pageFor, pagesAt, putPage } from './pages.ts';
import type { Unnumbered, Writable } from '../schema.ts';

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
  await write(['pages'], async (stores) => {
    const byAddress = Map.groupBy(bookmarks.entries(), ([, { url }]) => addressKey(url));
    // Those of one address take turns, since each rewrites its record.
    const addAll = async (ofAddress: [number, Bookmark][]): Promise<void> => {
      for (const [place, bookmark] of ofAddress) answers[place] = await addBookmark(stores, bookmark, now);
    };
    await Promise.all(Array.from(byAddress.values(), addAll));
  });
  announce('pages', [...new Set(answers.map(({ page }) => page.id))]);
  return answers;
}

async function addBookmark(stores: Writable<'pages'>, bookmark: Bookmark, now: string): Promise<Bookmarked> {
  const url = addressKey(bookmark.url);
  const added = bookmark.added ?? now;
  const candidates = await pagesAt(stores, url);
  const known = candidates.find((page) => page.url === url) ?? candidates[0];
  const base: Unnumbered<Page> = known ?? {
    uid: crypto.randomUUID(),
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
  return { page: { ...page, id: await putPage(stores, page) }, isAdded: !known || !isInLibrary(known) };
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
  const ids = await write(['pages'], (stores) => {
    const add = async (head: PageHead): Promise<number> => {
      if (!(await pageAt(stores, head.url))) fresh.add(head.url);
      return putPage(stores, await pageFor(stores, head));
    };
    return Promise.all(Array.from(distinct.values(), add));
  });
  announce('pages', ids);
  return fresh;
}

export async function hasPageAt(url: string): Promise<boolean> {
  return (await read(['pages'], (stores) => pagesAt(stores, url))).some(isInLibrary);
}

/** Queues each of these pages, unless it is waiting already or is listed as failed. Gives how many it queued. */
export async function queueBookmarks(pages: Pick<Page, 'url' | 'title'>[]): Promise<number> {
  const requests = pages.map(({ url, title }): SaveTaskRequest => {
    return { purpose: 'library', pool: 'bookmarks', url, title, mode: 'page', formats: [] };
  });
  const { intact: listed } = await loadTasks('save');
  const failed = new Set(listed.filter(({ status }) => status === 'failed').map(({ url }) => addressKey(url)));
  return addSaves(requests.filter(({ url }) => !failed.has(url)));
}
