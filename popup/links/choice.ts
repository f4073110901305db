import type { ListedLink } from '../../src/extract/contents.ts';
import type { ChapterLink } from '../../src/model/series/series.ts';
import type { SeriesOrder } from '../../src/platform/series-channel.ts';
import type { Listing } from './listings.ts';
import type { SeriesState } from './use-series.ts';

/** What the user has changed. The rest follows from the listing and from what is stored. */
export interface Edits {
  filter: string;
  reversed?: boolean;
  ticks: ReadonlyMap<string, boolean>;
}

export interface ShownGroup {
  links: ListedLink[];
  role: 'main' | 'similar' | 'others';
}

export interface Choice {
  /** The work's chapters, whatever the filter hides. */
  main: ChapterLink[];
  reversed: boolean;
  shown: ShownGroup[];
  /** The addresses of the ticked links, whether or not the filter shows them. */
  ticked: Set<string>;
  /** The ticked links and, so that the series has no holes, the saved ones beside them. */
  chapters: SeriesOrder['chapters'];
  skipped: SeriesOrder['skipped'];
}

export function choiceOf(
  { chapters: found, groups, others, isResults }: Pick<Listing, 'chapters' | 'groups' | 'others' | 'isResults'>,
  { series, saved, waiting }: Pick<SeriesState, 'series' | 'saved' | 'waiting'>,
  edits: Edits,
): Choice {
  const places = new Map(series?.chapters.map(({ url }, place) => [url, place]));
  const placesIn = (group: ChapterLink[]): number[] => group.flatMap(({ url }) => places.get(url) ?? []);
  const main = groupWithMost([found, ...groups], ({ url }) => places.has(url));
  const reversed = edits.reversed ?? (placesIn(main)[0] ?? 0) > (placesIn(main).at(-1) ?? 0);
  const inChosenOrder = (links: ListedLink[]): ListedLink[] => (reversed ? links.toReversed() : links);
  const wanted = edits.filter.trim().toLowerCase();
  const passesFilter = ({ title, url }: ChapterLink): boolean => `${title}\n${url}`.toLowerCase().includes(wanted);

  const all: ShownGroup[] = [
    { links: main, role: 'main' },
    ...[found, ...groups].filter((group) => group !== main).map((links) => ({ links, role: 'similar' as const })),
    { links: others, role: 'others' },
  ];
  const links = all.flatMap((group) => group.links);
  const ofWork = new Set(isResults ? [] : main.map(({ url }) => url));
  const skippedBefore = new Set(series?.skipped);
  const isNew = (url: string): boolean => ofWork.has(url) && !saved.has(url) && !waiting.has(url);
  const ticked = new Set(
    links.map(({ url }) => url).filter((url) => edits.ticks.get(url) ?? (isNew(url) && !skippedBefore.has(url))),
  );
  const belongs = ({ url }: ChapterLink): boolean =>
    ticked.has(url) || waiting.has(url) || (saved.has(url) && (places.has(url) || ofWork.has(url)));
  const ordering = main.length > 0 ? main : groupWithMost(groups, belongs);
  return {
    main,
    reversed,
    shown: all.map((group) => ({ ...group, links: inChosenOrder(group.links).filter(passesFilter) })),
    ticked,
    chapters: inChosenOrder(inOrderOf(ordering, links))
      .filter(belongs)
      .map(({ url, title, under }) => ({ url, title, under, fetch: ticked.has(url) })),
    skipped: ordering.filter((link) => !belongs(link)).map(({ url }) => url),
  };
}

/** The group in which the most links pass the test. The first one wins a tie. */
function groupWithMost(groups: ListedLink[][], test: (link: ListedLink) => boolean): ListedLink[] {
  const count = (group: ListedLink[]): number => group.filter(test).length;
  return groups.toSorted((one, other) => count(other) - count(one))[0] ?? [];
}

/** All the links in the order of one group of them. Each of the rest goes where the page has it among those. */
function inOrderOf(group: ListedLink[], links: ListedLink[]): ListedLink[] {
  const own = new Set(group);
  const places = group.flatMap(({ place }) => place ?? []);
  const direction = (places[0] ?? 0) > (places.at(-1) ?? 0) ? -1 : 1;
  const rankOf = ({ place = 0 }: ListedLink): number => direction * place;
  const rest = links.filter((link) => !own.has(link)).sort((one, other) => rankOf(one) - rankOf(other));
  const merged = group.flatMap((link) => {
    const later = link.place === undefined ? 0 : rest.findIndex((other) => rankOf(other) > rankOf(link));
    return [...rest.splice(0, later < 0 ? rest.length : later), link];
  });
  return [...merged, ...rest];
}
