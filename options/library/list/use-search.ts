import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Page } from '../../../src/model/library/library-page.ts';
import { type Hit, hitsOf } from '../../../src/store/search/hits.ts';
import { parseQuery } from '../../../src/store/search/query.ts';
import { type Found, ownText, search } from '../../../src/store/search/search.ts';
import { indexReader } from '../../../src/store/search/word-index.ts';
import { type Catalogue, filtered, type Filters, type Order, ORDERS, versionTestFor } from './catalogue.ts';
import { reportFailure, useScreen } from '../screen.ts';

const HITS_AT_ONCE = 24;

interface Answer extends Omit<Found, 'matches'> {
  hits: Hit[];
  /** The filters that were searched with. The user may have typed more since. */
  filters: Filters;
}

export interface Searching {
  answer?: Answer;
  showMore: () => void;
  /** Every result, including those that are not shown yet. */
  allResults: () => Promise<Page[]>;
}

export function useSearch(catalogue: Catalogue, filters: Filters, order: Order): Searching {
  const { notify } = useScreen();
  const { shelf, from, to } = filters;
  const [answer, setAnswer] = useState<Answer>();
  const [more, setMore] = useState({ filters, limit: HITS_AT_ONCE });
  const limit = more.filters === filters ? more.limit : HITS_AT_ONCE;
  const pages = useMemo(
    () => ORDERS[order](filtered(catalogue, { shelf, from, to })),
    [catalogue, shelf, from, to, order],
  );
  const reader = useMemo(indexReader, [catalogue]);
  useEffect(() => {
    const stale = new AbortController();
    // Prepares the pages' texts and the index in idle time, so that the first search is quick.
    const preparing = requestIdleCallback(() => catalogue.all.forEach(ownText));
    // A search reports the same failure.
    reader.preload(stale.signal).catch(() => undefined);
    return () => {
      cancelIdleCallback(preparing);
      stale.abort();
    };
  }, [catalogue, reader]);
  // An ordinary effect would wait for the next frame.
  useLayoutEffect(() => {
    const stale = new AbortController();
    const { signal } = stale;
    const ask = async (): Promise<void> => {
      const query = parseQuery(filters.query);
      const { matches, ...counted } = await search(query, pages, {
        limit,
        keepsOrder: order !== 'usual',
        prefers: versionTestFor(filters),
        signal,
        reader,
      });
      const hits = await hitsOf(matches, query);
      if (!signal.aborted) setAnswer({ ...counted, hits, filters });
    };
    const unlessStale = (error: unknown): void => {
      if (!signal.aborted) throw error;
    };
    reportFailure(ask().catch(unlessStale), notify);
    return () => stale.abort();
  }, [pages, filters, order, limit, reader, notify]);
  return {
    answer,
    showMore: () => setMore({ filters, limit: limit + HITS_AT_ONCE }),
    allResults: async () =>
      (await search(parseQuery(filters.query), pages, { reader })).matches.map(({ page }) => page),
  };
}
