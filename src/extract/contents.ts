import type { Descriptor } from '../model/descriptor.ts';
import type { ChapterLink, Work } from '../model/series.ts';
import { runsBackwards } from './chapter-number.ts';
import { describedFields } from './described.ts';
import { groupLinks, placeLinks } from './link-groups.ts';
import {
  type Extracted,
  extractHits,
  findLinks,
  type Hit,
  type ImageOptions,
  type ListOptions,
  MAX_LENGTH,
} from './lists.ts';
import { collapseSpace } from './text.ts';

export const MAX_LISTED_LINKS = 10_000;

/** What most pages say about themselves, for the fields that a descriptor does not find. */
const ANY_SITE: Descriptor = {
  title: 'meta:og:title',
  author: 'meta:author',
  cover: 'meta:og:image',
  language: 'css:html@lang',
};

export interface Contents extends Pick<Extracted<Hit>, 'truncated' | 'tooLong'> {
  work: Work;
  /** Similar links, each group in reading order. The first is the likeliest to be the chapters. */
  groups: ChapterLink[][];
  /** The links that are like no other. */
  others: ChapterLink[];
  /** The descriptor says how to find the chapters, but found none here. */
  undescribed: boolean;
}

/** A page as the table of contents of a work. */
export function readContents(document: Document, url: string, descriptor: Descriptor = {}): Contents {
  const { items, truncated, tooLong } = findLinks(document, url, { limit: MAX_LISTED_LINKS });
  const described = isFilter(descriptor.chapters) ? describedChapters(document, url, descriptor).items : [];
  const taken = new Set(described.map((chapter) => chapter.url));
  const placed = placeLinks(items, url);
  const rest = placed.filter((link) => !taken.has(link.url) && link.title.length <= MAX_LENGTH);
  const similar = groupLinks(rest, url).filter((group) => group.length > 1);
  const grouped = new Set(similar.flat());
  const order = described.length > 0 ? undefined : descriptor.chapters?.order;
  const groups = similar.map((group, index) => inReadingOrder(group, index === 0 ? order : undefined));

  const { title, author, cover, language } = {
    ...describedFields(document, url, ANY_SITE),
    ...describedFields(document, url, descriptor),
  };
  return {
    work: { url, title: title ?? (collapseSpace(document.title) || new URL(url).hostname), author, cover, language },
    groups: described.length > 0 ? [described, ...groups] : groups,
    others: rest.filter((link) => !grouped.has(link)).map(plainLink),
    undescribed: isFilter(descriptor.chapters) && described.length === 0,
    truncated,
    tooLong: tooLong + placed.filter((link) => link.title.length > MAX_LENGTH).length,
  };
}

/** The chapters that a descriptor finds, in reading order. An invalid selector finds none. */
export function describedChapters(document: Document, url: string, { chapters }: Descriptor): Extracted<Hit> {
  const found = withValidSelector(chapters, (filter) =>
    findLinks(document, url, { ...filter, limit: MAX_LISTED_LINKS }),
  );
  return { ...found, items: inReadingOrder(placeLinks(found.items, url), chapters?.order) };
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
  try {
    return extract(filter ?? {});
  } catch {
    return extract({ ...filter, selector: ':not(*)' });
  }
}

export function isFilter(filter: ListOptions | undefined): boolean {
  return Boolean(filter?.selector?.trim() || filter?.contains?.trim());
}

function inReadingOrder(links: ChapterLink[], order: NonNullable<Descriptor['chapters']>['order']): ChapterLink[] {
  const hits = links.map(plainLink);
  return (order ? order === 'newest-first' : runsBackwards(hits)) ? hits.reverse() : hits;
}

/** Without its element, which no message can carry. */
const plainLink = ({ title, url, under }: ChapterLink): ChapterLink => ({ title, url, under });
