import { abortedBy } from '../../src/fetch/exchange.ts';
import { guardedDownloader, type Transport } from '../../src/fetch/guarded-downloader.ts';
import { hostGates } from '../../src/fetch/host-gates.ts';
import { withRetries } from '../../src/fetch/with-retries.ts';
import {
  type Asset,
  type AssetRequest,
  type Downloader,
  type FetchFailure,
  isFailure,
} from '../../src/model/archive/asset.ts';
import { pageChannel } from '../../src/platform/page-channel.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { frameFacts } from './frame-facts.ts';
import { tabTransport } from './tab-transport.ts';

/** Downloads what a page needs: from its tab's cache where the page may read it, else from the network. */
export function pageDownloader(pageUrl: string, via: Transport, tabId?: number): Downloader {
  return tabId === undefined ? withRetries(guardedDownloader(pageUrl, via)) : tabDownloader(pageUrl, via, tabId);
}

function tabDownloader(pageUrl: string, via: Transport, tabId: number): Downloader {
  const frames = frameFacts(tabId);
  const fromNetwork = guardedDownloader(pageUrl, tabTransport(via, frames));
  const gateFor = hostGates();
  const askedProtocols = new Set<string>();

  /** What the cache lacks, the tab asks its server for, so these reads are paced like any others. */
  function fromTab(request: AssetRequest, frameId: number, signal: AbortSignal): ReturnType<Downloader> {
    const host = URL.parse(request.url)?.host ?? '';
    const gate = gateFor(host);
    if (!askedProtocols.has(host) && host === URL.parse(request.initiator ?? '')?.host) {
      askedProtocols.add(host);
      void frames.isMultiplexed(frameId).then((isMultiplexed) => isMultiplexed && gate.widen());
    }
    return gate.run(async () => {
      try {
        signal.throwIfAborted();
        const result = await untilAborted(pageChannel.inFrame(tabId, frameId).call('fetch', request), signal);
        if (!isFailure(result) || result.status) gate.answered();
        return result;
      } catch {
        return signal.aborted ? abortedBy(signal) : { reason: 'network' };
      }
    });
  }

  const download = withRetries(async (request, signal) => {
    if (!request.readableByPage || request.frameId === undefined) return fromNetwork(request, signal);
    const result = await fromTab(request, request.frameId, signal);
    // To a page, a response that it may not read looks like a network error.
    const mayBeUnreadable = isFailure(result) && (result.reason === 'network' || result.reason === 'refused');
    return mayBeUnreadable ? fromNetwork(request, signal) : result;
  });

  /**
   * Asks the frame whether it uses a file that seems to be missing. Its record of requests cannot always tell: that hides
   * other origins' outcomes, holds 250 entries, and can be cleared.
   */
  async function isUsed(
    { url, kind, frameId }: AssetRequest,
    result: Asset | FetchFailure,
  ): Promise<boolean | undefined> {
    if (frameId === undefined) return undefined;
    const type = isFailure(result) ? '' : result.body.type;
    if (kind === 'image' && !type.startsWith('image/')) return frames.usesImage(frameId, url);
    const isGone = isFailure(result) ? result.reason === 'not-found' : type.startsWith('text/html');
    return kind === 'stylesheet' && isGone ? frames.usesSheet(frameId, url) : undefined;
  }

  return async (request, signal) => {
    const result = await download(request, signal);
    if (request.loadedByPage !== undefined) return result;
    return { ...result, usedByPage: await untilAborted(isUsed(request, result), signal).catch(() => undefined) };
  };
}
