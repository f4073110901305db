import { useEffect, useState } from 'preact/hooks';
import { isOpen } from '../../src/model/job.ts';
import { type Series, seriesId, type SeriesKind } from '../../src/model/series.ts';
import { watchChanges } from '../../src/store/changes.ts';
import { latestJobs, usableVersion } from '../../src/store/series-copies.ts';
import { latestSeriesOf, loadSeries, watchSeries } from '../../src/store/series.ts';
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
      const kind = chosenKind ?? (await likeliestKind(listing));
      const id = seriesId(listing.work.url, kind);
      const inLibrary = await libraryHas(listing, kind);
      const refresh = async (): Promise<void> => {
        const [series, jobs] = await Promise.all([loadSeries(id), latestJobs(id)]);
        const written = series?.chapters.filter((chapter) => chapter.written).map(({ url }) => url) ?? [];
        const waiting = new Set(
          jobs
            .values()
            .filter(isOpen)
            .map(({ url }) => url),
        );
        if (!stopped.signal.aborted) setState({ kind, series, saved: new Set([...inLibrary, ...written]), waiting });
      };
      if (stopped.signal.aborted) return;
      for (const stop of [watchSeries(id, () => void refresh()), watchChanges('jobs', () => void refresh())]) {
        stopped.signal.addEventListener('abort', stop);
      }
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

async function likeliestKind({ work, isComic }: Listing): Promise<SeriesKind> {
  return (await latestSeriesOf(work.url))?.kind ?? (isComic ? 'cbz' : 'pages');
}

async function libraryHas({ groups, others }: Listing, kind: SeriesKind): Promise<string[]> {
  const urls = [...groups.flat(), ...others].map(({ url }) => url);
  const versions = await Promise.all(urls.map((url) => usableVersion(url, kind)));
  return urls.filter((_, index) => versions[index]);
}
