import type { Bookmark } from '../model/library/bookmark.ts';
import type { ImportedItem } from '../model/library/imported.ts';
import type { Page } from '../model/library/library-page.ts';
import { importChannel } from '../platform/import-channel.ts';
import { addBookmarks, BOOKMARKS_AT_ONCE, queueBookmarks } from '../store/library/bookmarks.ts';
import { bookmarkOf, type Entry } from './bookmarks/entry.ts';
import type { ImportRun } from './import-run.ts';
import { articlePage } from './pages/article-page.ts';

const LONGEST_REPORTED = 200;

/** A page that has no version yet, with the entry that it came from. */
interface Unsaved {
  page: Page;
  entry: Entry;
  item: ImportedItem;
}

/** Lists all of a file's bookmarks first. Then each gets the article that the export holds, or is queued. */
export async function importBookmarks(entries: Entry[], file: string, run: ImportRun): Promise<void> {
  const unsaved = new Map<number, Unsaved>();
  for (let start = 0; start < entries.length && !run.signal?.aborted; start += BOOKMARKS_AT_ONCE) {
    run.onProgress?.({ file, done: start, total: entries.length });
    for (const listed of await listEntries(entries.slice(start, start + BOOKMARKS_AT_ONCE), file, run))
      if (!unsaved.get(listed.page.id)?.entry.article) unsaved.set(listed.page.id, listed);
  }
  const toFetch: Page[] = [];
  for (const [done, listed] of [...unsaved.values()].entries()) {
    if (run.signal?.aborted) return;
    if (listed.entry.article) run.onProgress?.({ file, done, total: unsaved.size });
    if (!(await keepArticle(listed))) toFetch.push(listed.page);
  }
  if (!run.fetchesBookmarks || toFetch.length === 0) return;
  run.report.queued += await queueBookmarks(toFetch);
  await importChannel.call('startFetching');
}

async function listEntries(entries: Entry[], file: string, { report }: ImportRun): Promise<Unsaved[]> {
  const read = entries.map((entry) => ({ entry, bookmark: bookmarkOf(entry) }));
  const usable = read.flatMap(({ bookmark }): Bookmark[] => (typeof bookmark === 'string' ? [] : [bookmark]));
  const answers = (await addBookmarks(usable)).values();
  const unsaved: Unsaved[] = [];
  for (const { entry, bookmark } of read) {
    if (typeof bookmark === 'string') {
      const [title, url] = [entry.title, entry.address].map((text) => text.trim().slice(0, LONGEST_REPORTED));
      report.items.push({ file, kind: 'bookmark', title, url, status: 'refused', reason: bookmark });
      continue;
    }
    const { page, isAdded, changes } = answers.next().value ?? {};
    const { title, url, isDateUnread } = bookmark;
    const reason = isDateUnread ? 'date-unread' : undefined;
    const effect = page && { pageId: page.id, addsSave: false, changes };
    const item: ImportedItem = {
      file,
      kind: 'bookmark',
      title,
      url,
      status: isAdded ? 'added' : 'known',
      reason,
      effect,
    };
    report.items.push(item);
    if (page?.versions.length === 0) unsaved.push({ page, entry, item });
  }
  return unsaved;
}

/** Gives whether the page now has a version. One whose article cannot be kept is fetched like any other. */
async function keepArticle({ page, entry: { article, credits }, item }: Unsaved): Promise<boolean> {
  if (!article) return false;
  const source = { file: articlePage(page, article, credits), address: page.url, savedAt: page.added };
  const kept = await importChannel.call('keepPage', { source, mode: 'article' }).catch(() => undefined);
  if (kept) item.status = 'added';
  if (kept && item.effect) item.effect.addsSave = true;
  if (kept && !kept.isComplete) item[item.reason ? 'remark' : 'reason'] = 'parts-missing';
  return kept !== undefined;
}
