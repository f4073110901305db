import browser from 'webextension-polyfill';
import type messages from '../../_locales/en/series.json';
import linksScript from '../../content/links.ts?iife';
import { type Contents, MAX_LISTED_LINKS, readContents, searchResults } from '../../src/extract/contents.ts';
import { type Descriptor, searchAddress } from '../../src/model/descriptor.ts';
import { linksChannel, seriesChannel } from '../../src/platform/series-channel.ts';
import { texts } from '../../src/platform/text.ts';
import { fetchDocument } from '../../src/ui/fetch-document.ts';

const { t, count } = texts<typeof messages>();

/** Links to choose from. Each function that makes one rejects with an error whose message is for the user. */
export interface Listing extends Pick<Contents, 'work' | 'groups' | 'others'> {
  /** Search results are works or pages, not the chapters of one work. */
  isResults: boolean;
  isComic: boolean;
  notes: string[];
}

export async function listTab(tabId: number, descriptor: Descriptor | undefined): Promise<Listing> {
  try {
    await browser.scripting.executeScript({ target: { tabId }, files: [`/${linksScript}`], injectImmediately: true });
    return listingOf(await linksChannel.inFrame(tabId).call('read', descriptor), descriptor);
  } catch (cause) {
    throw new Error(t('linksUnreadable'), { cause });
  }
}

export async function listContents(address: string, foundOn: string): Promise<Listing> {
  const { document, url } = await fetchDocument(address, foundOn);
  const descriptor = await seriesChannel.call('descriptorFor', url);
  return listingOf(readContents(document, url, descriptor), descriptor);
}

export async function listResults(query: string, search: Descriptor['search']): Promise<Listing> {
  const { document, url } = await fetchDocument(searchAddress(search?.url ?? '', query));
  const results = searchResults(document, url, { search });
  const { items, seen } = results;
  if (items.length === 0) throw new Error(seen > 0 ? t('linksNoResults', seen) : t('linksNoResultLinks'));
  const notes = boundNotes(results, items.length);
  return { work: { url, title: query.trim() }, groups: [items], others: [], isResults: true, isComic: false, notes };
}

function listingOf(contents: Contents, descriptor: Descriptor | undefined): Listing {
  const notes = [...(contents.undescribed ? [t('linksUndescribed')] : []), ...boundNotes(contents, MAX_LISTED_LINKS)];
  return { ...contents, isResults: false, isComic: descriptor?.images !== undefined, notes };
}

function boundNotes({ truncated, tooLong }: Pick<Contents, 'truncated' | 'tooLong'>, limit: number): string[] {
  return [...(truncated ? [t('linksTruncated', limit)] : []), ...(tooLong > 0 ? [count('linksSkipped', tooLong)] : [])];
}
