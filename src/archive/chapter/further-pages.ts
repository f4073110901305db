import { addsNumber, isPageOneOf, pageKey } from '../../extract/pagination-address.ts';
import { isSameArticle, type PageNames, paginationOf } from '../../extract/pagination.ts';
import type { Draft } from '../draft.ts';
import { draftFetcher } from '../article/draft-fetcher.ts';
import { gapAt } from '../article/gather-pages.ts';
import type { PassContext } from '../pass.ts';

const MOST_PAGES = 500;

/** The pages that follow a chapter's first, on a site that shows a comic one picture at a time. */
export async function furtherPages(first: Draft, context: PassContext): Promise<Draft[]> {
  const start = first.snapshot.url;
  const fetchDraft = draftFetcher(start, context);
  const pages: Draft[] = [];
  const visited = new Set([pageKey(start)]);
  let pagination = paginationOf(first.document, start);
  for (let link = pagination.next(start); link && !visited.has(pageKey(link.url)); link = pagination.next(link.url)) {
    const { url, evidence } = link;
    visited.add(pageKey(url));
    const page = visited.size > MOST_PAGES ? ({ reason: 'too-many-pages' } as const) : await fetchDraft(url);
    // From its last page, the same link leads to the next chapter.
    const isNumbered = evidence === 'address' || addsNumber(start, url);
    if ('reason' in page) {
      if (page.reason === 'stand-in' && !isNumbered) break;
      context.report(gapAt(url, page));
      if (page.reason === 'too-many-pages') break;
      continue;
    }
    if (!isNumbered && !isSameArticle(namesOf(first), namesOf(page), 'wording')) break;
    const reached = page.snapshot.url;
    if (pageKey(reached) !== pageKey(url) && visited.has(pageKey(reached)) && !isPageOneOf(reached, url)) {
      context.report(gapAt(url, { reason: 'leads-back' }));
      continue;
    }
    pages.push(page);
    pagination = paginationOf(page.document, url);
  }
  return pages;
}

function namesOf({ document }: Draft): PageNames {
  return { title: document.title, headline: document.querySelector('h1')?.textContent ?? '' };
}
