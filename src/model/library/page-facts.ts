/** What lists and searches read off a page. */
import { withoutFragment } from '../address/fragment.ts';
import { pageKey } from '../address/page-key.ts';
import type { Page } from './library-page.ts';
import { distinctTags } from './tags.ts';
import { DAY_MS } from '../time.ts';

/** Without `www.`. A pattern, because parsing ten thousand addresses on each keystroke would show. */
export function hostOf({ url }: Pick<Page, 'url'>): string {
  return /^https?:\/\/(?:[^/]*@)?(?:www\.)?([^/?#]+)/.exec(url)?.[1] ?? '';
}

/** An address as people read and type it: without its scheme, `www.` and escapes. */
export function readableAddress(url: string): string {
  return withoutEscapes(url.replace(/^https?:\/\/(www\.)?/i, ''));
}

/** `café` for `caf%C3%A9`. An address whose escapes are not UTF-8 stays as it is. */
export function withoutEscapes(url: string): string {
  try {
    return url.includes('%') ? decodeURI(url) : url;
  } catch {
    return url;
  }
}

export function titleOf({ title, url }: Pick<Page, 'title' | 'url'>): string {
  return title.trim() || readableAddress(url);
}

/** An imported tag keeps its spelling, but is one with the same tag as it is typed. */
export function tagsOf({ tags }: Page): string[] {
  return tags.length > 0 ? distinctTags(tags) : tags;
}

/** Where the page's address led at its latest save, if that was more than another spelling or a closing slash. */
export function redirectOf({ versions }: Page): string | undefined {
  const { url, meta } = versions.at(-1) ?? {};
  const placeOf = (address: string): string => pageKey(withoutFragment(address)).replace(/\/$/, '');
  return url && meta && placeOf(url) !== placeOf(meta.url) ? meta.url : undefined;
}

/** When the user bookmarked a page, if that was over a day before its first save. */
export function addedBeforeSaving({ added, versions: [first] }: Page): string | undefined {
  return first && Date.parse(first.meta.savedAt) - Date.parse(added) > DAY_MS ? added : undefined;
}

/** For a page that has no version, when it was added. */
export function lastSavedAt({ added, versions }: Page): string {
  return versions.reduce((latest, version) => (version.lastSavedAt > latest ? version.lastSavedAt : latest), added);
}
