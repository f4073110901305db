import { useMemo, useState } from 'preact/hooks';
import type { Page } from '../../../src/model/library/library-page.ts';
import { type Catalogue, type Filters, pagesOn } from './catalogue.ts';

export interface Selection {
  pages: Page[];
  has: (page: Page) => boolean;
  set: (pages: Page[]) => void;
  /** If `listed` is not empty, also toggles its pages between this one and the one that was toggled last. */
  toggle: (page: Page, listed: Page[]) => void;
}

/** The selection is cleared when the filters change, so that no action reaches a page that is out of sight. */
export function useSelection(catalogue: Catalogue, filters: Filters): Selection {
  const [state, setState] = useState<{ filters: Filters; ids: Set<number>; latestId?: number }>();
  const { ids, latestId } = state?.filters === filters ? state : { ids: undefined, latestId: undefined };
  const pages = useMemo(
    () => (ids ? pagesOn(catalogue, filters.shelf).filter(({ id }) => ids.has(id)) : []),
    [catalogue, filters, ids],
  );
  const idsOf = (some: Page[]): Set<number> => new Set(some.map(({ id }) => id));
  return {
    pages,
    has: ({ id }) => ids?.has(id) ?? false,
    set: (chosen) => setState({ filters, ids: idsOf(chosen) }),
    toggle(page, listed) {
      const ends = [listed.indexOf(page), listed.findIndex(({ id }) => id === latestId)];
      const range = idsOf(ends.includes(-1) ? [page] : listed.slice(Math.min(...ends), Math.max(...ends) + 1));
      const before = idsOf(pages);
      setState({
        filters,
        ids: before.has(page.id) ? before.difference(range) : before.union(range),
        latestId: page.id,
      });
    },
  };
}
