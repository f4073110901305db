import type messages from '../../_locales/en/problems.json';
import { failureText } from '../fetch/failure-text.ts';
import { seriesChannel } from '../platform/series-channel.ts';
import { texts } from '../platform/text.ts';

const { t } = texts<typeof messages>();

export interface FetchedDocument {
  document: Document;
  /** After redirects. */
  url: string;
}

/** A page as its server sends it, parsed but never run. Rejects with an error whose message is for the user. */
export async function fetchDocument(url: string, foundOn?: string): Promise<FetchedDocument> {
  const page = await seriesChannel.call('fetchPage', { url, foundOn });
  if ('reason' in page) throw new Error(failureText(page, t));
  return { document: new DOMParser().parseFromString(page.html, 'text/html'), url: page.url };
}
