import type { Page } from '../../src/model/library/library-page.ts';
import { lastSavedAt } from '../../src/model/library/page-facts.ts';
import { parseQuery } from '../../src/store/search/query.ts';
import { search } from '../../src/store/search/search.ts';

/** The pages that match, the best first. Without a query: all, the last saved first. */
export async function matchingPages(pages: Page[], query: string): Promise<Page[]> {
  const newestFirst = pages.toSorted((one, other) => Date.parse(lastSavedAt(other)) - Date.parse(lastSavedAt(one)));
  return (await search(parseQuery(query), newestFirst)).matches.map(({ page }) => page);
}
