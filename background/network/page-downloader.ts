import browser from 'webextension-polyfill';
import { abortedBy } from '../../src/fetch/exchange.ts';
import { guardedDownloader, type Transport } from '../../src/fetch/guarded-downloader.ts';
import { withRetries } from '../../src/fetch/with-retries.ts';
import { type Downloader, type FetchFailure, isFailure } from '../../src/model/asset.ts';
import { pageChannel } from '../../src/platform/page-channel.ts';
import { untilAborted } from '../until-aborted.ts';
import { webTransport } from './web-transport.ts';

/** Downloads what a page needs: from its tab's cache where the request names a frame, else from the network. */
export function pageDownloader(pageUrl: string, tabId?: number): Downloader {
  const fromNetwork = guardedDownloader(pageUrl, tabId === undefined ? webTransport : transportFor(tabId));
  return withRetries(async (request, signal) => {
    if (tabId === undefined || request.frameId === undefined) return fromNetwork(request, signal);
    const fromTab = await untilAborted(
      pageChannel.inFrame(tabId, request.frameId).call('fetch', request),
      signal,
    ).catch((): FetchFailure => (signal.aborted ? abortedBy(signal) : { reason: 'network' }));
    // To a page, a response that it may not read looks like a network error.
    const mayBeUnreadable = isFailure(fromTab) && (fromTab.reason === 'network' || fromTab.reason === 'refused');
    return mayBeUnreadable ? fromNetwork(request, signal) : fromTab;
  });
}

/** The worker belongs to the ordinary profile, whose cookies and cache must not meet a private window's requests. */
function transportFor(tabId: number): Transport {
  const isPrivate = browser.tabs.get(tabId).then(
    ({ incognito }) => incognito,
    () => true,
  );
  return async (hop, signal) =>
    webTransport((await isPrivate) ? { ...hop, cookies: false, cache: 'no-store' } : hop, signal);
}
