import type { ChapterLink, Series } from '../../model/series/series.ts';
import { isChapterTitle, isContentsTitle } from '../chapter-number.ts';
import type { Contents } from '../contents.ts';
import { pageKey } from '../pagination-address.ts';
import { sharedTitle } from './work-details.ts';

/** How to go through the pages of a series to list its chapters. */
export interface Crawl {
  /** Rejects with an error whose message is for the user. */
  read: (url: string) => Promise<Contents>;
  /** The series as it was saved before. Its chapters are not read again. */
  known?: Pick<Series, 'chapters'>;
  /** Follows the "next" links even where nothing says that they lead through a series. */
  insists?: boolean;
  onFound?: (chapters: number) => void;
}

/** Reads a page. Gives nothing for one that fails. */
export type Visit = (url: string | undefined) => Promise<Contents | undefined>;

export interface Followed {
  chapters: ChapterLink[];
  /** The work's name, as the titles of two of its chapters share it. */
  title?: string;
}

/** The chapters from `start` on, by their "next" links. Those that are known are not read again. */
export async function followLinks(
  start: ChapterLink,
  visit: Visit,
  { known, insists, onFound }: Crawl,
): Promise<Followed> {
  const saved = known?.chapters.map(({ url, title }) => ({ url, title })) ?? [];
  const chapters = saved.length > 1 && saved.some(({ url }) => url === start.url) ? saved : [start];
  const seen = new Set(chapters.map(({ url }) => pageKey(url)));
  let page = await visit((chapters.at(-1) ?? start).url);
  if (page && chapters[0]?.title === '') chapters[0] = { ...start, title: page.heading };
  let title: string | undefined;
  while (page) {
    const url = page.onward?.url ?? page.pages.next;
    if (!url || seen.has(pageKey(url))) break;
    seen.add(pageKey(url));
    const before: Contents = page;
    page = await visit(url);
    if (!page || url === before.pages.next) continue;
    const isRedirectedBack = pageKey(page.work.url) !== pageKey(url) && seen.has(pageKey(page.work.url));
    // Without a sign of a series, the "next" link leads only to a blog's next post.
    const isSeries =
      insists ||
      chapters.length > 1 ||
      before.onward?.saysChapter ||
      page.onward?.isOfSeries ||
      isChapterTitle(page.heading);
    if (isRedirectedBack || isAboutWork(page, start) || !isSeries) break;
    if (page.work.title !== before.work.title) title ??= sharedTitle(before.tabTitle, page.tabTitle);
    chapters.push({ url, title: page.heading });
    onFound?.(chapters.length);
  }
  return { chapters, title };
}

/** From the newest chapter, the link may lead back to the work's own page. */
function isAboutWork({ work, onward, heading }: Contents, start: ChapterLink): boolean {
  const folder = work.url.replace(/index\.\w+$/, '').replace(/\/?$/, '/');
  return !onward?.isOfSeries && (start.url.startsWith(folder) || isContentsTitle(heading));
}
