import { ACCEPT, exchange } from '../../../src/fetch/exchange.ts';
import { withoutCredentials } from '../../../src/model/address/credentials.ts';
import { type Asset, type AssetRequest, type FetchFailure, isFailure } from '../../../src/model/archive/asset.ts';
import { fetchThroughServiceWorker, mayComeFromServiceWorker } from './service-worker.ts';

/** The bytes that the page got, from its service worker or its cache. It can read no more than the page itself. */
export async function fetchAsPage(
  request: AssetRequest,
  signal = new AbortController().signal,
): Promise<Asset | FetchFailure> {
  if (mayComeFromServiceWorker(request.url)) {
    const answer = await fetchThroughServiceWorker(request, signal);
    if (!isFailure(answer) || answer.reason === 'too-large') return answer;
  }
  return fetchFromCache(request, signal);
}

function fetchFromCache(request: AssetRequest, signal: AbortSignal): Promise<Asset | FetchFailure> {
  const { url, kind, loadedByPage, referrerPolicy, maxBytes = Infinity } = request;
  // Where an address that the page never asked for leads is for the worker to check.
  const init = {
    cache: 'force-cache',
    headers: { accept: ACCEPT[kind] },
    referrerPolicy,
    redirect: loadedByPage ? 'follow' : 'error',
  } as const;
  const open = async (limited: AbortSignal): Promise<Response | Asset | FetchFailure> => {
    const response = await fetch(withoutCredentials(url), { ...init, signal: limited });
    if (!loadedByPage || kind !== 'image' || response.status !== 200) return response;
    // The page has had all of this, so it ends. Counting it as it passes would only keep the page's thread busy.
    const body = await response.blob();
    return body.size > maxBytes ? { reason: 'too-large' } : { url: response.url, body };
  };
  return exchange(request, open, signal);
}
