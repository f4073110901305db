import { addressKey, type LibraryPage } from '../../src/model/library-page.ts';
import { newestFirst } from '../../src/store/pages.ts';

/** What the library page knows about all of the pages at once. */
export interface Catalogue {
  /** Newest first. */
  pages: LibraryPage[];
  sites: string[];
  tags: string[];
  /** The size of the content, each checksum counted once. */
  bytes: number;
  /** The versions of the same page, oldest first. */
  versionsOf(page: LibraryPage): LibraryPage[];
}

/** Dates are local days, as `2026-01-31`. An empty value lets every page through. */
export type Filters = Record<'query' | 'site' | 'tag' | 'from' | 'to', string>;

export const NO_FILTERS: Filters = { query: '', site: '', tag: '', from: '', to: '' };

/** A pattern, because parsing ten thousand addresses on each keystroke would show. */
export function hostOf({ meta }: LibraryPage): string {
  return /^https?:\/\/(?:[^/]*@)?(?:www\.)?([^/?#]+)/.exec(meta.url)?.[1] ?? '';
}

export function titleOf({ meta }: Pick<LibraryPage, 'meta'>): string {
  return meta.title.trim() || meta.url;
}

export function catalogueOf(pages: LibraryPage[]): Catalogue {
  const keyOf = ({ mode, meta }: LibraryPage): string => `${mode} ${addressKey(meta.url)}`;
  const versions = Map.groupBy(pages, keyOf);
  const sizes = new Map<string, number>();
  for (const page of pages) for (const { checksum, bytes } of [page, page.original ?? page]) sizes.set(checksum, bytes);
  const distinct = (names: string[]): string[] => [...new Set(names)].filter(Boolean).sort(new Intl.Collator().compare);
  return {
    pages: pages.toSorted(newestFirst),
    sites: distinct(pages.map(hostOf)),
    tags: distinct(pages.flatMap(({ tags }) => tags)),
    bytes: sizes.values().reduce((sum, bytes) => sum + bytes, 0),
    versionsOf: (page) => (versions.get(keyOf(page)) ?? [page]).toSorted(newestFirst).reverse(),
  };
}

/** The pages that pass every filter but the query. A page passes a date range if it was saved on a day within it. */
export function filtered(pages: LibraryPage[], { site, tag, from, to }: Filters): LibraryPage[] {
  const [start, end] = [Date.parse(`${from}T00:00`), Date.parse(`${to}T23:59:59.999`)];
  const inRange = (time: string): boolean => !(Date.parse(time) < start || Date.parse(time) > end);
  return pages.filter(
    (page) =>
      (!site || hostOf(page) === site) &&
      (!tag || page.tags.includes(tag)) &&
      ((!from && !to) || inRange(page.meta.savedAt) || inRange(page.lastSavedAt)),
  );
}
