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

/** A page's links to the neighbours of one page of its article: of itself, or of another that it lists. */
export type Pagination = Record<'previous' | 'next', (url: string) => PageLink | undefined>;

const CHAPTER = String.raw`chapter|\bch\b|episode|kapitel|chapitre|cap[ií]tulo|capitolo|rozdział|глава|الفصل`;
const ELSEWHERE = new RegExp(
  String.raw`${CHAPTER}|\b(posts?|articles?|story|stories|entry|entries|older|newer|comments?|reviews?)\b|[下上次前]一?[章篇話话]|[次前]の(記事|話|章)|(다음|이전) ?[화글]`,
  'i',
);
const NEXT_PAGE =
  /next page|n[äa]chste seite|page suivante|p[áa]gina (siguiente|seguinte|successiva)|(siguiente|pr[óo]xima) p[áa]gina|volgende pagina|następna strona|следующая страница|下一?[页頁]|次のページ|다음 ?페이지|الصفحة التالية/i;
const PAGE_NUMBER = /^(?:page\s*)?(\d{1,3})$/i;
const PAGER = '[class*=pagin i]:not(html, body), [class*=pager i], .page-links';
const COMMENTS = '#comments, .comments, .comments-area, .comment-list, #disqus_thread, #reviews';

/** Reads a page's links, and needs the document no longer. What a rule has `chosen` replaces the search for the next page. */
export function paginationOf(document: Document, pageUrl: string, chosen?: Element[]): Pagination {
  const base = baseOf(document, pageUrl);
  const linksIn = (elements: Iterable<Element>): Link[] =>
    [...elements].flatMap((element) => {
      const url = resolveUrl(element.getAttribute('href') ?? '', base);
      return url && isSameSite(url, pageUrl) && pageKey(url) !== pageKey(pageUrl) ? linkOf(element, url) : [];
    });

  if (chosen) {
    const linkAt = (element: Element): Element =>
      element.closest('[href]') ?? element.querySelector('a[href]') ?? element;
    const named = linksIn(chosen.map(linkAt));
    return { previous: () => undefined, next: (url) => (url === pageUrl ? firstOf(named, () => 'rule') : undefined) };
  }
  const all = linksIn(document.querySelectorAll('a[href], link[rel~=next i], link[rel~=prev i]'));
  const elsewhere = new Set(all.filter(leadsElsewhere).map((link) => pageKey(link.url)));
  const links = all.filter((link) => !elsewhere.has(pageKey(link.url)));
  // Where pages count from nought, the address without a number is two pages before `?page=2`.
  const numberedFirst = links.toSorted((a, b) => b.url.length - a.url.length);
  return {
    previous: (url) => firstOf(numberedFirst, (link) => evidenceOfPrevious(url, link)),
    next: (url) => firstOf(links, (link) => evidenceOfNext(url, link)),
  };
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
  url: string;
  label: string;
  rel: string;
  inPager: boolean;
  inComments: boolean;
}

function linkOf(element: Element, url: string): Link {
  const label = labelOf(element);
  return {
    url,
    label,
    rel: element.getAttribute('rel') ?? '',
    inPager: PAGE_NUMBER.test(label) || element.closest(PAGER) !== null,
    inComments: element.closest(COMMENTS) !== null || url.includes('#comment'),
  };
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
  // `/story/2` is surely of `/story`, but `/rocky-2` may be another article than `/rocky`.
  if (step === 'extends' && link.inPager) return 'address';
  return step && (link.inPager || step === 'extends' || /next|prev/i.test(link.rel)) ? 'wording' : undefined;
}

function evidenceOfPrevious(url: string, link: Link): PageLink['evidence'] | undefined {
  if (isPageOneOf(link.url, url)) return link.inPager || /prev/i.test(link.rel) ? 'address' : undefined;
  return evidenceOfStep(link.url, url, link);
}

function evidenceOfNext(url: string, link: Link): PageLink['evidence'] | undefined {
  const saysNext = /next/i.test(link.rel) || /\bnext\b|[›»→>]/i.test(link.label);
  if (isPageOneOf(url, link.url)) return saysNext || PAGE_NUMBER.exec(link.label)?.[1] === '2' ? 'address' : undefined;
  const counts = saysNext && stepBetween(url, link.url) !== undefined;
  return evidenceOfStep(url, link.url, link) ?? (counts || NEXT_PAGE.test(link.label) ? 'wording' : undefined);
}

function leadsElsewhere({ label, inComments }: Link): boolean {
  return inComments || (ELSEWHERE.test(label) && !NEXT_PAGE.test(label) && !/continue|page \d/i.test(label));
}

function labelOf(element: Element): string {
  const names = [
    element.getAttribute('aria-label'),
    element.textContent,
    element.getAttribute('title'),
    element.querySelector('img')?.alt,
  ];
  return names.map((name) => collapseSpace(name ?? '')).find(Boolean) ?? '';
}
