import { escapeAttribute as escaped } from '../archive/html/escape.ts';
import type { PageHead } from '../model/library/library-page.ts';

const OPENING = `<!DOCTYPE NETSCAPE-Bookmark-file-1>
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<TITLE>Bookmarks</TITLE>
<H1>Bookmarks</H1>
<DL><p>
`;

/** The HTML that every browser and bookmark service imports. Some read it by lines, so each link has one. */
export function bookmarksFile(pages: PageHead[], withNotes = false): Blob {
  const entries = pages.flatMap((page) => {
    const others = (page.bookmarks ?? []).filter(({ url }) => url !== page.url);
    const heads = others.map((bookmark) => ({ ...page, ...bookmark, notes: [] }));
    return [withNotes ? page : { ...page, notes: [] }, ...heads].map(entryOf);
  });
  return new Blob([OPENING, ...entries, '</DL><p>\n'], { type: 'text/html' });
}

function entryOf({ url, title, tags, notes, added }: PageHead): string {
  const seconds = Math.floor(Date.parse(added) / 1000);
  const attributes = `HREF="${escaped(url)}" ADD_DATE="${seconds}" TAGS="${escaped(tags.join(','))}"`;
  const link = `    <DT><A ${attributes}>${escaped(title.replace(/\s+/g, ' ') || url)}</A>\n`;
  return notes.length > 0 ? `${link}    <DD>${escaped(notes.map(({ text }) => text).join('\n\n'))}\n` : link;
}
