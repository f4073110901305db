/** What came for a request, and the questions that several signs of a stand-in ask of it. */
import { orNothing } from '../../model/or-nothing.ts';
import { lettersOf } from '../article/heading.ts';
import type { Outline } from './outline.ts';
import { stepsOf } from './redirect.ts';

/** In Latin letters: a sentence or two, a notice with its small print, and the start of an article before its paywall. */
export const BARE = 250;
export const NOTICE = 700;
export const SHORT_TEASER = 1500;
/** A site's own pages have more links than this. */
const FEW_LINKS = 3;
const CLAUSE_END = /[|:：!！?？,，、。·•–—()]|\.(?:\s|$)| - /;

export interface Answer {
  page: Outline;
  /** Where the request led: by HTTP, a script or a refresh. */
  url: URL;
  /** The same as `url` in a tab of the user's, which knows at most that it was redirected. */
  askedFor: URL;
  isRedirected?: boolean;
  status?: number;
  /** What a link promised: a chapter with this title, or more of an article or a chapter. */
  role?: { chapter: string; isComic: boolean } | 'further-page';
}

/** Whether the page is headed as its link or its address said, as an article about captchas is. */
export function isPromised({ page, askedFor, role }: Answer): boolean {
  const headline = lettersOf(page.headline);
  if (typeof role === 'object' && hasTitle(page, role.chapter) && !headline) return true;
  if (typeof role === 'object' && includesName(page.headline, role.chapter)) return true;
  const step = stepsOf(askedFor).at(-1) ?? '';
  const slug = lettersOf(orNothing(() => decodeURIComponent(step)) ?? step);
  // Many a "not found" page quotes the address.
  const quotesAddress = page.headline.includes(`/${step}`);
  const isTopic =
    slug.length > 2 && headline.includes(slug) && (/^\d+$/.test(slug) || slug.length > headline.length / 2);
  return !quotesAddress && (isTopic || (headline.length > 3 && slug.includes(headline)));
}

export function lacksPromisedTitle({ page, role }: Answer): boolean {
  return typeof role === 'object' && !hasTitle(page, role.chapter);
}

function hasTitle(page: Outline, title: string): boolean {
  return includesName(`${page.document.title}\n${page.headline}\n${page.lines[0] ?? ''}`, title);
}

/** A link may say "Ch. 4" for "Chapter 4: The Tide". */
function includesName(text: string, name: string): boolean {
  const numbersIn = (words: string): number[] => (words.match(/\d+/g) ?? []).map(Number);
  const [number] = numbersIn(name);
  if (number !== undefined && numbersIn(text).includes(number)) return true;
  const letters = lettersOf(name.replace(/^\W*\d+/, ''));
  return letters !== '' && lettersOf(text).includes(letters);
}

/** Whether a clause of the title or the headline is mostly this phrase. A longer page must leave less doubt. */
export function isHeadline(phrase: RegExp, { document, headline, length }: Outline): boolean {
  return isClause(phrase, [document.title, headline], length <= BARE ? 0.5 : 0.6);
}

/** Whether the phrase makes up this share of some clause, and is not only mentioned in it. */
export function isClause(phrase: RegExp, lines: string[], share: number): boolean {
  const clauses = lines.flatMap((line) => line.split(CLAUSE_END)).map((clause) => clause.trim());
  return clauses.some((clause) => (phrase.exec(clause)?.[0].length ?? -1) >= share * clause.length);
}

export function says(phrase: RegExp, page: Outline, longest: number): boolean {
  return page.length <= longest && phrase.test(wordsOf(page));
}

export function wordsOf({ document, lines }: Outline): string {
  return [document.title, ...lines].join('\n');
}

export function isAlone({ document }: Outline): boolean {
  return document.querySelectorAll('a[href]').length <= FEW_LINKS && !document.querySelector('nav');
}

export function targetOf(element: Element, base: URL): URL | null {
  return element.matches('a[href]') ? URL.parse(element.getAttribute('href') ?? '', base) : null;
}
