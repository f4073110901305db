import type { ChapterLink } from '../../src/model/series.ts';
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
  links: ChapterLink[];
  role: 'main' | 'similar' | 'others';
}

export interface Choice {
  /** The work's chapters, whatever the filter hides. */
  main: ChapterLink[];
  reversed: boolean;
  shown: ShownGroup[];
  ticked: Set<string>;
  /** The ticked links and, so that the series has no holes, the saved ones beside them. */
  chapters: SeriesOrder['chapters'];
}

export function choiceOf(
  { groups, others, isResults }: Pick<Listing, 'groups' | 'others' | 'isResults'>,
  { series, saved, waiting }: Omit<SeriesState, 'kind'>,
  edits: Edits,
): Choice {
  const places = new Map(series?.chapters.map(({ url }, place) => [url, place]));
  const placesIn = (group: ChapterLink[]): number[] => group.flatMap(({ url }) => places.get(url) ?? []);
  const main = groups.reduce(
    (best, group) => (placesIn(group).length > placesIn(best).length ? group : best),
    groups[0] ?? [],
  );
  const reversed = edits.reversed ?? (placesIn(main)[0] ?? 0) > (placesIn(main).at(-1) ?? 0);
  const wanted = edits.filter.trim().toLowerCase();
  const passes = ({ title, url }: ChapterLink): boolean => `${title}\n${url}`.toLowerCase().includes(wanted);

  const all: ShownGroup[] = [
    { links: main, role: 'main' },
    ...groups.filter((group) => group !== main).map((links) => ({ links, role: 'similar' as const })),
    { links: others, role: 'others' },
  ];
  const ticked = new Set<string>();
  const shown: ShownGroup[] = [];
  const chapters: Choice['chapters'] = [];
  for (const { links, role } of all) {
    const ordered = reversed ? links.toReversed() : links;
    const visible = ordered.filter(passes);
    const isChapters = role === 'main' && !isResults;
    const ticks = visible.filter(
      ({ url }) => edits.ticks.get(url) ?? (isChapters && !saved.has(url) && !waiting.has(url)),
    );
    for (const { url } of ticks) ticked.add(url);
    const belongs = (link: ChapterLink): boolean =>
      ticked.has(link.url) ||
      waiting.has(link.url) ||
      (saved.has(link.url) && (places.has(link.url) || (isChapters && passes(link))));
    chapters.push(...ordered.filter(belongs).map((link) => ({ ...link, fetch: ticked.has(link.url) })));
    shown.push({ links: visible, role });
  }
  return { main, reversed, shown, ticked, chapters };
}
