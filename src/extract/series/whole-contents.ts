import type { ChapterLink } from '../../model/series/series.ts';
import { withoutRepeats } from '../chapter-number.ts';
import type { Contents, ListedLink } from '../contents.ts';
import { pageKey } from '../pagination-address.ts';
import { followLinks, type Crawl, type Visit } from './follow-links.ts';

const MOST_PAGES = 2000;

export interface WholeContents extends Contents {
  /** The page at which the crawl stopped early, so that chapters may be missing. */
  stoppedAt?: { url: string; message: string };
}

/** Adds to a contents page what only other pages tell: the rest of a long list, the chapters of no list, the author. */
export async function wholeContents(opened: Contents, crawl: Crawl): Promise<WholeContents> {
  const whole: WholeContents = { ...opened };
  let pagesRead = 0;
  const visit: Visit = async (url) => {
    if (!url) return undefined;
    if (pageKey(url) === pageKey(opened.work.url)) return opened;
    try {
      if (++pagesRead > MOST_PAGES) throw new Error(`No more than ${MOST_PAGES} pages are read.`);
      return await crawl.read(url);
    } catch (error) {
      whole.stoppedAt = { url, message: (error as Error).message };
      return undefined;
    }
  };

  const start = startOf(opened, crawl);
  if (start) {
    const { chapters, title } = await followLinks(start, visit, crawl);
    whole.chapters = chapters;
    if (title && chapters.some(({ url }) => url === opened.work.url)) whole.work = { ...whole.work, title };
  } else if (opened.chapters.length > 0) whole.chapters = await listedOnAllPages(opened, visit, crawl);

  const taken = new Set(whole.chapters.map(({ url }) => url));
  const rest = (links: ListedLink[]): ListedLink[] => links.filter(({ url }) => !taken.has(url));
  [whole.groups, whole.others] = [opened.groups.map(rest), rest(opened.others)];

  const [opening] = whole.chapters;
  if (opening && !whole.work.author && !crawl.known && pageKey(opening.url) !== pageKey(opened.work.url)) {
    const chapter = await crawl.read(opening.url).catch(() => undefined);
    whole.work = { ...whole.work, author: chapter?.work.author };
  }
  return whole;
}

/** Where to begin following links, on a page without a list. */
function startOf(
  { chapters: [first, second], start, onward, work, heading }: Contents,
  { insists }: Crawl,
): ChapterLink | undefined {
  if (second) return undefined;
  if (start) return { url: start, title: first?.url === start ? first.title : '' };
  return onward && (onward.isOfSeries || insists) ? { url: work.url, title: heading } : first;
}

async function listedOnAllPages(opened: Contents, visit: Visit, { onFound }: Crawl): Promise<ListedLink[]> {
  const listed = new Set(opened.chapters.map(({ url }) => url));
  const walk = async (direction: keyof Contents['pages']): Promise<ChapterLink[][]> => {
    const lists: ChapterLink[][] = [];
    for (let page = await visit(opened.pages[direction]); page; page = await visit(page.pages[direction])) {
      const links = chaptersLike(opened, page);
      // The pages are those of something else, such as the comments.
      if (links.every(({ url }) => listed.has(url))) break;
      for (const { url } of links) listed.add(url);
      onFound?.(listed.size);
      lists.push(links.map(({ url, title, under }) => ({ url, title, under })));
    }
    return lists;
  };
  const lists = [...(await walk('previous')).reverse(), opened.chapters, ...(await walk('next'))];
  return withoutRepeats((opened.isBackwards ? lists.reverse() : lists).flat());
}

/** A last page with a chapter or two is too short to be known as a list, but its links have the first page's DOM paths. */
function chaptersLike(opened: Contents, page: Contents): ListedLink[] {
  const domPaths = new Set(opened.chapters.map(({ domPath }) => domPath));
  const alike = [...page.chapters, ...page.groups.flat(), ...page.others].filter(({ domPath }) =>
    domPaths.has(domPath),
  );
  const isListed = page.chapters.some((chapter) => alike.includes(chapter));
  const chapters = isListed || alike.length === 0 ? page.chapters : alike;
  const inPageOrder = chapters.toSorted((one, other) => (one.place ?? 0) - (other.place ?? 0));
  return opened.isBackwards ? inPageOrder.reverse() : inPageOrder;
}
