import { useEffect, useState } from 'preact/hooks';
import type { Page } from '../../src/model/library/library-page.ts';
import { watchChanges } from '../../src/store/changes.ts';
import { loadPageAt } from '../../src/store/library/pages.ts';

/** The library's page at an address, kept up to date. */
export function usePageAt(url: string): Page | undefined {
  const [page, setPage] = useState<Page>();
  useEffect(() => {
    const load = (): void => void loadPageAt(url).then(setPage, console.error);
    load();
    return watchChanges('pages', load);
  }, [url]);
  return page;
}
