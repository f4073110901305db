import { ACCEPT, exchange } from '../../src/fetch/exchange.ts';
import type { Asset, AssetRequest, FetchFailure } from '../../src/model/asset.ts';

/** The bytes that the page got, from its cache where they still are. It can read no more than the page itself. */
export function fetchAsPage(
  request: AssetRequest,
  signal = new AbortController().signal,
): Promise<Asset | FetchFailure> {
  const headers = { accept: ACCEPT[request.kind] };
  // Where an address that the page never asked for leads is for the worker to check.
  const redirect = request.loadedByPage ? 'follow' : 'error';
  return exchange(
    request,
    (limited) => fetch(request.url, { cache: 'force-cache', headers, redirect, signal: limited }),
    signal,
  );
}
