/** An address for a file whose program recorded none, as Firefox does. Files with one address become one page. */
import { readableUrl, resolveUrl } from '../../extract/resolve-url.ts';
import { sha256 } from '../../model/archive/checksum.ts';
import { nameIn } from '../folder.ts';

const DIGEST_LENGTH = 12;
/** So many shared words are no chance, however long the title is. */
const TELLING_WORDS = 4;
const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });

/** An address that only this file's bytes give, whichever folder they come from. */
export async function addressOfItsOwn(file: Blob, url: string): Promise<string> {
  return Object.assign(new URL(url), { search: `file=${(await sha256(file)).slice(0, DIGEST_LENGTH)}`, hash: '' }).href;
}

export const addressFromName = (path: string): string => `file:///${encodeURIComponent(nameIn(path))}`;

/**
 * The page's canonical link or `og:url`, if something else in the page bears it out. Many sites put their home page or
 * a section there on every page, and the first page of a long article on all the others.
 */
export function declaredAddress(page: Document): string | undefined {
  const declarations = page.querySelectorAll('link[rel~=canonical i], meta[property="og:url"]');
  const declared = Array.from(declarations, (one) => one.getAttribute('href') ?? one.getAttribute('content') ?? '');
  const urls = declared.flatMap((written) => resolveUrl(written, 'about:blank') ?? []);
  const inner = urls.filter((url) => stepsOf(url).length > 0);
  const linked = inner.find((url) => linksToItselfAt(url, page));
  if (linked || page.querySelector('link[rel~=prev i]')) return linked;
  const [url, ...others] = inner;
  if (!url || others.some((other) => stepsOf(other).join() !== stepsOf(url).join())) return undefined;
  // A site that writes `og:title` anew for each page does the same with `og:url`.
  const sharedTitle = page.querySelector('meta[property="og:title"]')?.getAttribute('content') ?? '';
  return [stepsOf(url).at(-1) ?? '', sharedTitle].some((name) => isNameOf(page, name)) ? url : undefined;
}

/** The parts of an address's path and its query. A home page has none, in any language. */
function stepsOf(url: string): string[] {
  const { pathname, search } = new URL(url);
  const path = pathname.replace(/\/(index|default|home)(\.\w+)?\/?$/i, '').replace(/^\/[a-z]{2}(-[a-z]{2})?\/?$/i, '');
  return [...path.split('/'), search].filter(Boolean).map(readableUrl);
}

/** A browser writes a link to a place in the page with the page's whole address. */
function linksToItselfAt(url: string, page: Document): boolean {
  return [...page.querySelectorAll(`a[href^="${CSS.escape(url)}#"]`)].some((link) => {
    const target = page.getElementById(readableUrl(link.getAttribute('href')?.slice(url.length + 1) ?? ''));
    return target !== null;
  });
}

function isNameOf(page: Document, name: string): boolean {
  const title = wordsOf(page.title);
  const shared = wordsOf(name).intersection(title).size;
  return shared >= TELLING_WORDS || (shared > 1 && shared * 2 > title.size);
}

function wordsOf(text: string): Set<string> {
  const segments = [...WORDS.segment(text.toLowerCase().replace(/[_.]/g, ' '))];
  return new Set(segments.filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment));
}
