import { orNothing } from '../model/or-nothing.ts';
import type { Descriptor } from '../model/rules/descriptor.ts';
import { withoutAnchor } from '../model/address/fragment.ts';
import type { ChapterLink, Work } from '../model/series/series.ts';
import { headingText } from './article/heading.ts';
import { isProse } from './article/prose.ts';
import { namesChapter, runsBackwards } from './chapter-number.ts';
import { describedFields } from './described.ts';
import {
  type Extracted,
  extractHits,
  findLinks,
  type Hit,
  type ImageOptions,
  type ListOptions,
  MAX_LENGTH,
  type Mention,
} from './lists.ts';
import { pageKey } from './pagination-address.ts';
import { type Pagination, paginationOf } from './pagination.ts';
import { findChapters } from './series/find-chapters.ts';
import { AROUND_THE_CONTENT, groupLinks, inPageOrder, type PlacedLink, placeLinks } from './series/link-groups.ts';
import { menuLinks } from './series/menu-links.ts';
import { type OnwardLink, onwardLink, startLink } from './series/onward-link.ts';
import { workDetails } from './series/work-details.ts';

export const MAX_LISTED_LINKS = 10_000;
const MATCHES_NOTHING = ':not(*)';

export interface ListedLink extends ChapterLink {
  /** Its place among all of the page's links. */
  place?: number;
  /** The elements around it, which the links of one list have in common. */
  domPath?: string;
}

export interface Contents extends Pick<Extracted<Hit>, 'truncated' | 'tooLong'> {
  work: Work;
  /** In reading order. None on a page that lists no series. */
  chapters: ListedLink[];
  /** The page lists them newest first. */
  isBackwards: boolean;
  /** The remaining links that are alike, each group in reading order and the largest first. */
  groups: ListedLink[][];
  /** The links that are like no other. */
  others: ListedLink[];
  /** The descriptor says how to find the chapters, but found none here. */
  undescribed: boolean;
  /** What the page is called as a chapter. */
  heading: string;
  tabTitle: string;
  onward?: OnwardLink;
  /** Where a "Start reading" button leads. */
  start?: string;
  /** The previous and next pages of a list that is split, such as `?page=2`. */
  pages: Partial<Record<keyof Pagination, string>>;
}

/** A page as the table of contents of a work. */
export function readContents(document: Document, url: string, descriptor: Descriptor = {}): Contents {
  const own = withoutAnchor(url);
  const { items, truncated, tooLong } = findLinks(document, url, { limit: MAX_LISTED_LINKS });
  const placed = placeLinks([...items, ...menuLinks(document, url), ...ownEntries(document, own)]);
  const links = placed.filter(({ title }) => title.length <= MAX_LENGTH);
  const places = new Map(links.map(({ element }, place) => [element, place]));
  const listed = (link: PlacedLink): ListedLink => ({
    ...plainLink(link),
    place: places.get(link.element),
    domPath: link.domPath,
  });

  const pagination = paginationOf(document, url);
  const pageTowards = (direction: keyof Pagination): string | undefined => {
    const link = pagination[direction](url);
    return link?.evidence === 'address' ? link.url : undefined;
  };
  const pages = { previous: pageTowards('previous'), next: pageTowards('next') };
  const onward = onwardLink(document, url);
  const next = onward?.url === pages.next ? undefined : onward?.url;

  const described = isFilter(descriptor.chapters) ? describedLinks(document, url, descriptor).items : [];
  const found = described.length > 0 ? described : findChapters(document, own, links, next);
  const isBackwards = isNewestFirst(found, descriptor);
  const chapters = (isBackwards ? found.toReversed() : found).map(listed);
  const heading = headingOf(document);
  if (described.length === 0 && isFirstChapterItself(document, chapters, own, next))
    chapters.unshift({ url: own, title: heading });

  const taken = new Set([own, ...chapters.map((chapter) => chapter.url)]);
  const rest = remainingGroups(
    links.filter(({ element }) => element.localName === 'a'),
    taken,
  );
  const { title, author, cover, language } = {
    ...workDetails(document, url),
    ...describedFields(document, url, descriptor),
  };
  return {
    work: { url, title, author, cover, language },
    chapters,
    isBackwards,
    groups: rest
      .filter((group) => group.length > 1)
      .map((group) => (runsBackwards(group) ? group.toReversed() : group).map(listed)),
    others: rest
      .filter((group) => group.length === 1)
      .flat()
      .map(listed)
      .sort((one, other) => (one.place ?? 0) - (other.place ?? 0)),
    undescribed: isFilter(descriptor.chapters) && described.length === 0,
    heading,
    tabTitle: document.title,
    onward,
    start: startLink(document, url),
    pages,
    truncated,
    tooLong: tooLong + placed.length - links.length,
  };
}

/** Some manuals write the open page's entry in their list of pages as a link to nowhere. */
function ownEntries(document: Document, url: string): Mention[] {
  const entries = document.querySelectorAll('a[href="#"]:is(.current, .active, [aria-current]), a[href=""]');
  return Array.from(entries, (entry) => ({ url, elements: [entry] }));
}

function headingOf(document: Document): string {
  const headings = Array.from(document.querySelectorAll('h1, h2'), headingText).filter(Boolean);
  const own = headings.find((heading) => document.title.startsWith(heading)) ?? headings.find(namesChapter);
  return own ?? (document.title || (headings[0] ?? ''));
}

/** The first page of a manual has text of its own, and a "next" link to the first page that it lists. */
function isFirstChapterItself(
  document: Document,
  chapters: ChapterLink[],
  url: string,
  next: string | undefined,
): boolean {
  const [first] = chapters;
  if (!first || !next || pageKey(first.url) !== pageKey(next) || chapters.some((chapter) => chapter.url === url))
    return false;
  return [...document.querySelectorAll('p')].some(
    (paragraph) => isProse(paragraph) && !paragraph.closest(AROUND_THE_CONTENT),
  );
}

/** Groups the links to pages that are not `taken`. Each page is listed only in the largest group that has it. */
function remainingGroups(links: PlacedLink[], taken: Set<string>): PlacedLink[][] {
  const groups = groupLinks(links.filter(({ url }) => !taken.has(url))).sort((one, other) => other.length - one.length);
  const largestGroupOf = new Map(groups.toReversed().flatMap((group) => group.map(({ url }) => [url, group])));
  return groups.map((group) => group.filter(({ url }) => largestGroupOf.get(url) === group));
}

/** The chapters that a descriptor finds, in reading order. An invalid selector finds none. */
export function describedChapters(document: Document, url: string, descriptor: Descriptor): Extracted<Hit> {
  const found = describedLinks(document, url, descriptor);
  const items = found.items.map(plainLink);
  return { ...found, items: isNewestFirst(items, descriptor) ? items.reverse() : items };
}

function describedLinks(document: Document, url: string, { chapters }: Descriptor): Extracted<PlacedLink> {
  const found = withValidSelector(chapters, (filter) =>
    findLinks(document, url, { ...filter, limit: MAX_LISTED_LINKS }),
  );
  const links = placeLinks(found.items).filter((link) => link.url !== withoutAnchor(url));
  // A chapter that is also behind a "Latest" button takes its place and title from the list.
  return { ...found, items: remainingGroups(links, new Set()).flat().sort(inPageOrder) };
}

/** The titled links of a site's results page that pass the descriptor's filter. */
export function searchResults(document: Document, url: string, { search }: Descriptor): Extracted<Hit> {
  return withValidSelector(search, (filter) => extractHits(document, url, filter));
}

/** A stored descriptor may hold a selector that this browser does not know. */
export function withValidSelector<Item>(
  filter: ImageOptions | undefined,
  extract: (filter: ImageOptions) => Extracted<Item>,
): Extracted<Item> {
  return orNothing(() => extract(filter ?? {})) ?? extract({ ...filter, selector: MATCHES_NOTHING });
}

export function isFilter(filter: ListOptions | undefined): boolean {
  return Boolean(filter?.selector?.trim() || filter?.contains?.trim());
}

function isNewestFirst(links: ChapterLink[], { chapters }: Descriptor): boolean {
  return chapters?.order ? chapters.order === 'newest-first' : runsBackwards(links);
}

/** Without its element, which cannot be sent in a message. */
const plainLink = ({ title, url, under }: ChapterLink): ChapterLink => ({ title, url, under });
