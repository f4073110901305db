import { withoutAnchor } from '../../../src/model/address/fragment.ts';
import { pageKey } from '../../../src/model/address/page-key.ts';
import { isInLibrary, type Page, type Version } from '../../../src/model/library/library-page.ts';
import { hasMarks } from '../../../src/model/marks/marks.ts';
import { hostOf, lastSavedAt, tagsOf, titleOf } from '../../../src/model/library/page-facts.ts';
import { shownVersion } from '../../../src/model/library/versions.ts';
import type { Series } from '../../../src/model/series/series.ts';

/** The shelves that every library has, each with what belongs on it. */
const FIXED_SHELVES = {
  all: () => true,
  notes: hasMarks,
  untagged: ({ tags }) => tags.length === 0,
  incomplete: (page) => shownVersion(page)?.status === 'incomplete',
  unsaved: ({ versions }) => versions.length === 0,
} satisfies Record<string, (page: Page) => boolean>;

export type FixedShelf = keyof typeof FIXED_SHELVES | 'bin';
export type Group = 'tag' | 'series' | 'site';

/** A set of pages that has a line in the sidebar. */
export type Shelf = { kind: FixedShelf; name?: undefined } | { kind: Group; name: string };

/** The pages on each shelf. A series is in reading order; the other shelves start with the newest. */
export type Catalogue = Record<FixedShelf, Page[]> & Record<Group, Map<string, Page[]>>;

export interface Filters {
  shelf: Shelf;
  query: string;
  /** Local days, as `2026-01-31`. An empty one sets no limit. */
  from: string;
  to: string;
}

export type FilterProps = { filters: Filters; onFilter: (filters: Filters) => void };

export const NO_FILTERS: Filters = { shelf: { kind: 'all' }, query: '', from: '', to: '' };

export const compareNames = new Intl.Collator(undefined, { numeric: true }).compare;
const compareTimes = (one: string, other: string): number => Number(one > other) - Number(one < other);

function sortedBy<Key>(pages: Page[], keyOf: (page: Page) => Key, compare: (one: Key, other: Key) => number): Page[] {
  const keyed = pages.map((page) => ({ page, key: keyOf(page) }));
  return keyed.sort((one, other) => compare(one.key, other.key)).map(({ page }) => page);
}

const latestFirst = (pages: Page[], timeOf: (page: Page) => string): Page[] =>
  sortedBy(pages, timeOf, (one, other) => compareTimes(other, one));

export const bytesOf = (page: Page): number => shownVersion(page)?.bytes ?? 0;

/** `usual` is the shelf's own order, or in a search the best match first. */
export const ORDERS = {
  usual: (pages) => pages,
  newest: (pages) => latestFirst(pages, lastSavedAt),
  oldest: (pages) => sortedBy(pages, ({ added }) => added, compareTimes),
  title: (pages) => sortedBy(pages, titleOf, compareNames),
  site: (pages) => sortedBy(pages, hostOf, compareNames),
  size: (pages) => sortedBy(pages, bytesOf, (one, other) => other - one),
} satisfies Record<string, (pages: Page[]) => Page[]>;

export type Order = keyof typeof ORDERS;

export function catalogueOf(pages: Page[], series: Series[]): Catalogue {
  const all = ORDERS.newest(pages.filter(isInLibrary));
  const fixed = Object.entries(FIXED_SHELVES).map(([kind, belongs]) => [kind, all.filter(belongs)]);
  const binned = pages.filter((page) => !isInLibrary(page));
  return {
    ...(Object.fromEntries(fixed) as Record<keyof typeof FIXED_SHELVES, Page[]>),
    bin: latestFirst(binned, ({ deletedAt = '' }) => deletedAt),
    tag: grouped(all, tagsOf),
    site: grouped(all, (page) => [hostOf(page)]),
    series: seriesShelves(all, series),
  };
}

function grouped(pages: Page[], namesOf: (page: Page) => (string | undefined)[]): Map<string, Page[]> {
  const groups = new Map<string, Page[]>();
  for (const page of pages) for (const name of namesOf(page)) if (name) groups.getOrInsert(name, []).push(page);
  return groups;
}

/** The chapters of each saved series in reading order, then the other pages whose metadata names that series. */
function seriesShelves(pages: Page[], allSeries: Series[]): Map<string, Page[]> {
  const shelves = grouped(pages.toReversed(), (page) => [shownVersion(page)?.meta.series]);
  if (allSeries.length === 0) return shelves;
  const byAddress = grouped(pages, ({ addresses }) => addresses.map(pageKey));
  const pagesAt = (url: string): Page[] | undefined => byAddress.get(pageKey(url));
  for (const { title, chapters } of allSeries) {
    const saved = chapters.flatMap(
      ({ url, savedAs = url }) => pagesAt(savedAs) ?? pagesAt(withoutAnchor(savedAs)) ?? [],
    );
    if (saved.length > 0) shelves.set(title, [...new Set([...saved, ...(shelves.get(title) ?? [])])]);
  }
  return shelves;
}

export function pagesOn(catalogue: Catalogue, { kind, name }: Shelf): Page[] {
  return name === undefined ? catalogue[kind] : (catalogue[kind].get(name) ?? []);
}

/** The pages that pass every filter but the query. One passes a date range if it was added or saved on a day within it. */
export function filtered(catalogue: Catalogue, { shelf, ...days }: Omit<Filters, 'query'>): Page[] {
  const pages = pagesOn(catalogue, shelf);
  const isOfDays = versionTestFor(days);
  return isOfDays ? pages.filter(({ added, versions }) => isWithin(days, added) || versions.some(isOfDays)) : pages;
}

type Days = Pick<Filters, 'from' | 'to'>;

/** Nothing if no days are chosen. */
export function versionTestFor(days: Days): ((version: Version) => boolean) | undefined {
  if (!days.from && !days.to) return undefined;
  return (version) => isWithin(days, version.meta.savedAt) || isWithin(days, version.lastSavedAt);
}

function isWithin({ from, to }: Days, time: string): boolean {
  // An empty day parses as NaN, and every comparison with that is false.
  return !(Date.parse(time) < Date.parse(`${from}T00:00`) || Date.parse(time) > Date.parse(`${to}T23:59:59.999`));
}
