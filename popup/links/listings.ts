import browser from 'webextension-polyfill';
import linksScript from '../../content/links.ts?iife';
import suffixesScript from '../../content/public-suffixes.ts?iife';
import { type Contents, MAX_LISTED_LINKS, readContents, searchResults } from '../../src/extract/contents.ts';
import { readableUrl } from '../../src/extract/resolve-url.ts';
import type { Crawl } from '../../src/extract/series/follow-links.ts';
import { wholeContents } from '../../src/extract/series/whole-contents.ts';
import { type Descriptor, searchAddress } from '../../src/model/rules/descriptor.ts';
import { linksChannel, seriesChannel } from '../../src/platform/series-channel.ts';
import { count, t } from '../../src/platform/text.ts';
import { seriesOf } from '../../src/store/series/series.ts';
import { fetchDocument } from '../../src/ui/fetch-document.ts';

/** Links to choose from. Each function that makes one rejects with an error whose message is for the user. */
export interface Listing extends Pick<Contents, 'work' | 'chapters' | 'groups' | 'others'> {
  /** Search results are works or pages, not the chapters of one work. */
  isResults: boolean;
  isComic: boolean;
  notes: string[];
  /** The page has a "next" link that was not followed. */
  canFollow: boolean;
}

/** How the further pages of a listing are read. */
export interface Progress extends Pick<Crawl, 'insists' | 'onFound'> {
  /** Ends the crawl with what it has found. */
  stop: AbortSignal;
}

export async function listTab(tabId: number, descriptor: Descriptor | undefined, progress: Progress): Promise<Listing> {
  // The script that lists links tells sites apart, and needs the public suffixes in the tab before it.
  const files = [`/${suffixesScript}`, `/${linksScript}`];
  const contents = await browser.scripting
    .executeScript({ target: { tabId }, files, injectImmediately: true })
    .then(() => linksChannel.inFrame(tabId).call('read', descriptor))
    .catch((cause: unknown) => Promise.reject(new Error(t('linksUnreadable'), { cause })));
  return listingOf(await withHiddenRows(contents, descriptor), descriptor, progress);
}

/**
 * A script may show a long list in pages of 10, 25 or 50 rows, while the HTML that the server sends has all the rows.
 * So for a list of such a length, this looks whether that HTML has more.
 */
async function withHiddenRows(shown: Contents, descriptor: Descriptor | undefined): Promise<Contents> {
  if (shown.chapters.length === 0 || shown.chapters.length % 5 !== 0) return shown;
  const page = await fetchDocument(shown.work.url).catch(() => undefined);
  const served = page && readContents(page.document, shown.work.url, descriptor);
  const listed = new Set(served?.chapters.map(({ url }) => url));
  return served && listed.size > shown.chapters.length && shown.chapters.every(({ url }) => listed.has(url))
    ? served
    : shown;
}

export async function listContents(address: string, foundOn: string, progress: Progress): Promise<Listing> {
  const { document, url } = await fetchDocument(address, foundOn);
  const descriptor = await seriesChannel.call('descriptorFor', url);
  return listingOf(readContents(document, url, descriptor), descriptor, progress);
}

export async function listResults(query: string, search: Descriptor['search']): Promise<Listing> {
  const { document, url } = await fetchDocument(searchAddress(search?.url ?? '', query));
  const results = searchResults(document, url, { search });
  const { items, seen } = results;
  if (items.length === 0) throw new Error(seen > 0 ? t('linksNoResults', seen) : t('linksNoResultLinks'));
  const notes = limitNotes(results, items.length);
  return {
    work: { url, title: query.trim() },
    chapters: items,
    groups: [],
    others: [],
    isResults: true,
    isComic: false,
    canFollow: false,
    notes,
  };
}

async function listingOf(opened: Contents, descriptor: Descriptor | undefined, progress: Progress): Promise<Listing> {
  const read = async (address: string): Promise<Contents> => {
    if (progress.stop.aborted) throw new Error(t('linksStoppedByUser'));
    const { document, url } = await fetchDocument(address, opened.work.url);
    return readContents(document, url, descriptor);
  };
  const [known] = await seriesOf(opened.work, opened.chapters).catch(() => []);
  const { stoppedAt, ...contents } = await wholeContents(opened, { ...progress, read, known });
  const { chapters, onward, undescribed } = contents;
  const notes = [
    ...(undescribed ? [t('linksUndescribed')] : []),
    ...(stoppedAt ? [t('linksStopped', readableUrl(stoppedAt.url), stoppedAt.message)] : []),
    ...limitNotes(contents, MAX_LISTED_LINKS),
  ];
  const canFollow = chapters.length === 0 && onward !== undefined;
  return { ...contents, isResults: false, isComic: descriptor?.images !== undefined, canFollow, notes };
}

function limitNotes({ truncated, tooLong }: Pick<Contents, 'truncated' | 'tooLong'>, limit: number): string[] {
  return [...(truncated ? [t('linksTruncated', limit)] : []), ...(tooLong > 0 ? [count('linksSkipped', tooLong)] : [])];
}
