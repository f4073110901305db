import { useEffect, useState } from 'preact/hooks';
import { isOpen } from '../../src/model/tasks/task.ts';
import { withRenames } from '../../src/model/series/match-chapters.ts';
import { type Series, seriesId, type SeriesKind } from '../../src/model/series/series.ts';
import { watchChanges } from '../../src/store/changes.ts';
import { savedChapters } from '../../src/store/series/series-copies.ts';
import { loadSeries, seriesOf } from '../../src/store/series/series.ts';
import { chapterSaves } from '../../src/store/tasks/tasks.ts';
import type { Listing } from './listings.ts';

export interface SeriesState {
  kind: SeriesKind;
  series: Series | undefined;
  /** The listed addresses that need no fetch: they are in the series' files, or in the library. */
  saved: Set<string>;
  /** The addresses that are in the queue now. */
  waiting: Set<string>;
}

/** What is stored for a listing, kept up to date. Without a chosen kind: the one that it was saved as before. */
export function useSeries(listing: Listing, chosenKind: SeriesKind | undefined): SeriesState | undefined {
  const [state, setState] = useState<SeriesState>();
  useEffect(() => {
    const stopped = new AbortController();
    const follow = async (): Promise<void> => {
      const stored = await seriesOf(listing.work, listing.chapters);
      const kind = chosenKind ?? stored[0]?.kind ?? (listing.isComic ? 'cbz' : 'pages');
      const id = stored.find((series) => series.kind === kind)?.id ?? seriesId(listing.work.url, kind);
      const { chapters, groups, others } = listing;
      const links = [...chapters, ...groups.flat(), ...others];
      let saved = new Set<string>();
      let savedFor: string | undefined;
      const refresh = async (): Promise<void> => {
        const [loaded, saves] = await Promise.all([loadSeries(id), chapterSaves(id)]);
        const series = loaded && { ...loaded, chapters: withRenames(loaded.chapters, listing.chapters) };
        // savedChapters asks the library about every link, so it runs when a save starts or ends, not for each chapter.
        const stage = [series?.askedAt, series?.outcome !== undefined].join();
        if (stage !== savedFor) {
          saved = await savedChapters(links, kind, series);
          savedFor = stage;
        }
        const waiting = new Set(
          saves
            .values()
            .filter(isOpen)
            .map(({ url }) => url),
        );
        if (!stopped.signal.aborted) setState({ kind, series, saved, waiting });
      };
      if (stopped.signal.aborted) return;
      for (const store of ['series', 'tasks'] as const)
        stopped.signal.addEventListener(
          'abort',
          watchChanges(store, () => void refresh()),
        );
      await refresh();
    };
    // The links can still be shown. Saving them will name the cause.
    follow().catch(() =>
      setState({ kind: chosenKind ?? 'pages', series: undefined, saved: new Set(), waiting: new Set() }),
    );
    return () => stopped.abort();
  }, [listing, chosenKind]);
  return state;
}
