/** What lists and searches read off a page. */
import { listedVersions, newestFirst, type Page, type Version } from './library-page.ts';
import { distinctTags } from './tags.ts';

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

/** The version that stands for a page: its newest, unless that is only a selection or the images. */
export function shownVersion(page: Page): Version | undefined {
  if (page.versions.length < 2) return page.versions[0];
  const versions = listedVersions(page).sort(newestFirst);
  return versions.find(({ mode }) => mode === 'page' || mode === 'article') ?? versions[0];
}

/** For a page that has no version, when it was added. */
export function lastSavedAt({ added, versions }: Page): string {
  return versions.reduce((latest, version) => (version.lastSavedAt > latest ? version.lastSavedAt : latest), added);
}
