import { getDomain } from 'tldts';
import { isPageOneOf, pageKey, stepBetween } from './pagination-address.ts';
import { baseOf, resolveUrl } from './resolve-url.ts';
import { collapseSpace } from './text.ts';

export interface PageLink {
  url: string;
  /**
   * `rule`: the user said so. `address`: the addresses are those of one article's pages.
   * `wording`: the link only looks like a pager's, so the page must also bear the same title.
   */
  evidence: 'rule' | 'address' | 'wording';
}

export interface Pagination {
  previous?: PageLink;
  next?: PageLink;
}

const CHAPTER = String.raw`chapter|\bch\b|episode|kapitel|chapitre|cap[ií]tulo|capitolo|rozdział|глава|الفصل`;
const ELSEWHERE = new RegExp(
  String.raw`${CHAPTER}|\b(posts?|articles?|story|stories|entry|entries|older|newer|comments?|reviews?)\b|[下上次前]一?[章篇話话]|[次前]の(記事|話|章)|(다음|이전) ?[화글]`,
  'i',
);
const NEXT_PAGE =
  /next page|n[äa]chste seite|page suivante|p[áa]gina (siguiente|seguinte|successiva)|(siguiente|pr[óo]xima) p[áa]gina|volgende pagina|następna strona|следующая страница|下一?[页頁]|次のページ|다음 ?페이지|الصفحة التالية/i;
const PAGE_NUMBER = /^(?:page\s*)?(\d{1,3})$/i;
const COMMENTS = '#comments, .comments, .comments-area, .comment-list, #disqus_thread, #reviews';

/** The links to the neighbouring pages of the same article. `selector` replaces the search for the next one. */
export function paginationOf(document: Document, url: string, selector?: string): Pagination {
  const base = baseOf(document, url);
  if (!resolveUrl(url, url)) return {};
  const linksIn = (elements: Iterable<Element>): Link[] =>
    [...elements].flatMap((element) => {
      const address = resolveUrl(element.getAttribute('href') ?? '', base);
      return address && isSameSite(address, url) && pageKey(address) !== pageKey(url) ? { element, url: address } : [];
    });

  const all = linksIn(document.querySelectorAll('a[href], link[rel~=next i], link[rel~=prev i]'));
  const elsewhere = new Set(all.filter(leadsElsewhere).map((link) => pageKey(link.url)));
  const links = all.filter((link) => !elsewhere.has(pageKey(link.url)));
  const previous = firstOf(links, (link) => evidenceOfStep(link.url, url, link));
  if (!selector) return { previous, next: firstOf(links, (link) => evidenceOfNext(url, link)) };
  const named = Array.from(
    document.querySelectorAll(selector),
    (element) => element.closest('[href]') ?? element.querySelector('a[href]') ?? element,
  );
  return { next: firstOf(linksIn(named), () => 'rule') };
}

export function isSameSite(one: string, other: string): boolean {
  const siteOf = (url: string): string => getDomain(url, { allowPrivateDomains: true }) ?? new URL(url).hostname;
  return siteOf(one) === siteOf(other);
}

/** What a page calls itself: its title element and its headline. */
export interface PageNames {
  title: string;
  headline: string;
}

/** Whether a page that was fetched is more of the same article, and not the next post or chapter. */
export function isSameArticle(one: PageNames, other: PageNames, evidence: PageLink['evidence']): boolean {
  if (evidence === 'rule') return true;
  const agree = (reduce: (name: string) => string | undefined): boolean =>
    reduce(one.title) === reduce(other.title) && reduce(one.headline) === reduce(other.headline);
  if (evidence === 'wording') return agree(withoutPageNumber);
  const [chapter, otherChapter] = [one, other].map(({ title, headline }) => chapterIn(`${headline}\n${title}`));
  return !chapter || !otherChapter || chapter === otherChapter;
}

export function withoutPageNumber(title: string): string {
  const counter = String.raw`\d+(?:\s*(?:/|of|von|sur|de)\s*\d+)?`;
  const marker = String.raw`[(（[]?(?:page|seite|p[áa]gina|страница)\s*${counter}[)）\]]?|[(（[]${counter}[)）\]]|第\d+[页頁]|\d+ページ目`;
  return collapseSpace(title.replace(new RegExp(String.raw`\s*[-–—|:,·]?\s*(?:${marker})`, 'gi'), ''));
}

function chapterIn(names: string): string | undefined {
  return new RegExp(String.raw`(?:${CHAPTER})\W*[\p{L}\d]+|第\S+?[章話话]`, 'iu').exec(names)?.[0].toLowerCase();
}

interface Link {
  element: Element;
  url: string;
}

function firstOf(links: Link[], evidenceOf: (link: Link) => PageLink['evidence'] | undefined): PageLink | undefined {
  const found = links.flatMap((link) => {
    const evidence = evidenceOf(link);
    return evidence ? { url: link.url, evidence } : [];
  });
  return found.find(({ evidence }) => evidence !== 'wording') ?? found[0];
}

function evidenceOfStep(from: string, to: string, link: Link): PageLink['evidence'] | undefined {
  const step = stepBetween(from, to);
  if (step === 'named') return 'address';
  const inPager =
    PAGE_NUMBER.test(labelOf(link)) || link.element.closest('[class*=pagin i], [class*=pager i], .page-links');
  // `/story/2` is surely of `/story`, but `/rocky-2` may be another article than `/rocky`.
  if (step === 'extends' && inPager) return 'address';
  return step && (inPager || step === 'extends' || link.element.matches('[rel~=next i], [rel~=prev i]'))
    ? 'wording'
    : undefined;
}

function evidenceOfNext(url: string, link: Link): PageLink['evidence'] | undefined {
  const label = labelOf(link);
  const saysNext = link.element.matches('[rel~=next i]') || /\bnext\b|[›»→>]/i.test(label);
  if (isPageOneOf(url, link.url)) return saysNext || PAGE_NUMBER.exec(label)?.[1] === '2' ? 'address' : undefined;
  const counts = saysNext && stepBetween(url, link.url) !== undefined;
  return evidenceOfStep(url, link.url, link) ?? (counts || NEXT_PAGE.test(label) ? 'wording' : undefined);
}

function leadsElsewhere(link: Link): boolean {
  const label = labelOf(link);
  const inComments = link.element.closest(COMMENTS) !== null || /#comment/.test(link.url);
  return inComments || (ELSEWHERE.test(label) && !NEXT_PAGE.test(label) && !/continue|page \d/i.test(label));
}

function labelOf({ element }: Link): string {
  const names = [
    element.getAttribute('aria-label'),
    element.textContent,
    element.getAttribute('title'),
    element.querySelector('img')?.alt,
  ];
  return names.map((name) => collapseSpace(name ?? '')).find(Boolean) ?? '';
}
