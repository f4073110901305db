import type { Article } from '../../extract/article/find-article.ts';
import { isPageOneOf, pageKey, stepBetween } from '../../extract/pagination-address.ts';
import { isSameArticle, type PageLink, type PageNames, type Pagination } from '../../extract/pagination.ts';
import { textOf } from '../../extract/text.ts';
import type { Problem } from '../../model/archive/problem.ts';

const MOST_PAGES = 20;

export interface ArticlePage {
  /** After redirects. */
  url: string;
  article: Article;
  names: PageNames;
  pagination: Pagination;
}

export type PageFailure = Pick<Problem, 'reason' | 'status' | 'standIn'>;

export const isPage = <Page extends ArticlePage>(entry: Page | PageFailure): entry is Page => 'article' in entry;

/** The pages of an article in order, starting from any of them, with a problem in the place of each that is not there. */
export async function gatherPages<Page extends ArticlePage>(
  opened: Page,
  read: (url: string) => Promise<Page | PageFailure>,
): Promise<(Page | Problem)[]> {
  const visited = new Set([pageKey(opened.url)]);
  const texts = new Set([textOf(opened.article.content)]);
  let room = MOST_PAGES - 1;

  async function walk(direction: keyof Pagination): Promise<(Page | Problem)[]> {
    const entries: (Page | Problem)[] = [];
    let [latest, link] = [opened, opened.pagination[direction](opened.url)];
    while (link && !visited.has(pageKey(link.url))) {
      visited.add(pageKey(link.url));
      const found = room-- > 0 ? await follow(link, latest, direction) : ({ reason: 'too-many-pages' } as const);
      if (!found) break;
      if (isPage(found)) latest = found;
      entries.push(isPage(found) ? found : gapAt(link.url, found));
      if (room < 0) break;
      // A pager that lists the pages by number leads past one that failed.
      link = onwardFrom(link, latest.pagination[direction](isPage(found) ? found.url : link.url));
    }
    return entries;
  }

  /** Nothing where the link turns out to lead to another article, or to the same text again, as the pages of its comments do. */
  async function follow(
    { url, evidence }: PageLink,
    from: ArticlePage,
    direction: keyof Pagination,
  ): Promise<Page | PageFailure | undefined> {
    const page = await read(url);
    if (!isPage(page)) return page;
    const text = textOf(page.article.content);
    const isRedirected = pageKey(page.url) !== pageKey(url);
    const isHere = texts.has(text) || (isRedirected && visited.has(pageKey(page.url)));
    // `?page=1` is only another address of the first page.
    const isTurnedBack =
      isRedirected && !isPageOneOf(page.url, url) && (direction === 'next' ? isHere : leadsTo(page, url));
    if (isTurnedBack) return { reason: 'leads-back' };
    if (isHere) return undefined;
    // A rule's selector finds only next pages. So an earlier page counts if its next page is this one.
    if (direction === 'previous' && evidence === 'rule' && !leadsTo(page, from.url))
      return isRedirected ? { reason: 'refused' } : undefined;
    if (!isSameArticle(from.names, page.names, isRedirected && evidence === 'address' ? 'wording' : evidence)) {
      // The address was that of a page of this article.
      return isRedirected && evidence === 'address' ? { reason: 'refused' } : undefined;
    }
    if (!text && !page.article.content.querySelector('img')) return { reason: 'unsupported' };
    if (text) texts.add(text);
    return page;
  }

  const later = await walk('next');
  return [...(await walk('previous')).reverse(), opened, ...later];
}

/** Once `/story/2` has proved to be of `/story`, so is `/story/3`, whatever its title. */
function onwardFrom(followed: PageLink, link: PageLink | undefined): PageLink | undefined {
  const countsOn =
    link && link.evidence !== 'rule' && followed.evidence === 'address' && stepBetween(followed.url, link.url);
  return countsOn ? { url: link.url, evidence: 'address' } : link;
}

function leadsTo({ url, pagination }: ArticlePage, other: string): boolean {
  const next = pagination.next(url);
  return next !== undefined && pageKey(next.url) === pageKey(other);
}

export function gapAt(url: string, { reason, status, standIn }: PageFailure): Problem {
  return { subject: 'page', weight: 'lost', url, reason, status, standIn };
}
