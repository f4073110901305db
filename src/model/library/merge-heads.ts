/** What a page gains from a save, a bookmark, a backup or another page. It never loses anything by that. */
import { withParts } from '../automatic/watched-parts.ts';
import { mergeMarks } from '../marks/marks.ts';
import type { BookmarkEntry, PageHead } from './library-page.ts';
import { withTags } from './tags.ts';

/**
 * `put-back` is out of the bin. `bookmarks` are further addresses, titles or dates that it is known by.
 * `parts` are those that its watch picks or ignores.
 */
export type PageChange = 'put-back' | 'title' | 'tags' | 'notes' | 'bookmarks' | 'parts';

/** The page stays in the bin only if the head is from there too. */
export function withHead<Merged extends PageHead>(page: Merged, head: PageHead): Merged {
  const bookmarks = distinctBookmarks([...(page.bookmarks ?? []), ...(head.bookmarks ?? [])]);
  return {
    ...page,
    ...(head.hasOwnTitle && !page.hasOwnTitle && { title: head.title, hasOwnTitle: true }),
    ...(bookmarks.length > 0 && { bookmarks }),
    ...(head.watchedParts && { watchedParts: withParts(page.watchedParts, head.watchedParts) }),
    deletedAt: head.deletedAt && page.deletedAt,
    addresses: [...new Set([...page.addresses, ...head.addresses])],
    tags: withTags(page.tags, head.tags),
    ...mergeMarks(page, head),
    added: head.added < page.added ? head.added : page.added,
  };
}

/** Like `withHead`, for what was a page of its own: its address, title and date stay as a bookmark. */
export function withOtherPage<Merged extends PageHead>(page: Merged, other: PageHead): Merged {
  const { url, title, added, bookmarks = [] } = other;
  return withHead(page, { ...other, hasOwnTitle: undefined, bookmarks: [{ url, title, added }, ...bookmarks] });
}

function distinctBookmarks(entries: BookmarkEntry[]): BookmarkEntry[] {
  return [...new Map(entries.map((entry) => [JSON.stringify([entry.url, entry.title, entry.added]), entry])).values()];
}

export function changesBetween(before: PageHead, after: PageHead): PageChange[] {
  const marksOf = ({ notes, highlights = [] }: PageHead): string => JSON.stringify([notes, highlights]);
  const changes: Record<PageChange, boolean> = {
    'put-back': before.deletedAt !== after.deletedAt,
    title: before.title !== after.title,
    tags: before.tags.length !== after.tags.length,
    notes: marksOf(before) !== marksOf(after),
    parts: JSON.stringify(withParts(before.watchedParts)) !== JSON.stringify(withParts(after.watchedParts)),
    bookmarks: before.bookmarks?.length !== after.bookmarks?.length,
  };
  return (Object.keys(changes) as PageChange[]).filter((change) => changes[change]);
}
