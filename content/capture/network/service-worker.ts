import * as v from 'valibot';
import { ACCEPT, exchange, TIMEOUTS } from '../../../src/fetch/exchange.ts';
import { referrerPolicyIn } from '../../../src/fetch/referrer.ts';
import { type Asset, type AssetRequest, type FetchFailure, isFailure } from '../../../src/model/archive/asset.ts';
import { orNothing } from '../../../src/model/or-nothing.ts';
import { pageWorldChannel } from '../../../src/platform/page-world-channel.ts';

const AnswerSchema = v.object({
  finalUrl: v.string(),
  policy: v.nullish(v.string()),
  blobUrl: v.pipe(v.string(), v.startsWith(`blob:${origin}/`)),
});

function hasServiceWorker(): boolean {
  // An insecure page has no such property, and a sandboxed one may not read it.
  return Boolean(orNothing(() => navigator.serviceWorker.controller));
}

function cameOverNetwork(entry: PerformanceEntry): boolean {
  return (entry as PerformanceResourceTiming).transferSize > 0;
}

/** No script can tell for sure what a service worker answered, only what it did not. */
export function mayComeFromServiceWorker(url: string): boolean {
  return url.startsWith('http') && hasServiceWorker() && !performance.getEntriesByName(url).some(cameOverNetwork);
}

/** The addresses that the service worker may have answered in a way that the page can read: it sees their status. */
export function observeServiceWorker(): Set<string> {
  const entries = hasServiceWorker() ? (performance.getEntriesByType('resource') as PerformanceResourceTiming[]) : [];
  return new Set(entries.filter((entry) => entry.responseStatus && !cameOverNetwork(entry)).map(({ name }) => name));
}

/** Has the page itself fetch an address, so its service worker is asked. The answer is as untrusted as the page. */
export async function fetchThroughServiceWorker(
  request: AssetRequest,
  signal: AbortSignal,
): Promise<Asset | FetchFailure> {
  const { url, kind, loadedByPage, referrerPolicy } = request;
  const open = async (limited: AbortSignal): Promise<Asset | FetchFailure> => {
    const redirect = loadedByPage ? 'follow' : 'error';
    const asked = pageWorldChannel.call('fetch', {
      url,
      accept: ACCEPT[kind],
      redirect,
      referrerPolicy,
      timeoutMs: TIMEOUTS.headersMs,
    });
    // The page may have replaced fetch() with something that never ends.
    const givenUp = new Promise((resolve) => limited.addEventListener('abort', resolve));
    const answer = await Promise.race([asked, givenUp]);
    if (!v.is(AnswerSchema, answer)) return { reason: 'network' };
    const read = await exchange(request, (reading) => fetch(answer.blobUrl, { signal: reading }), limited);
    URL.revokeObjectURL(answer.blobUrl);
    if (isFailure(read)) return read;
    // A sheet's address is sent as the Referer of what it names, so the page must not choose its origin.
    const staysOnOrigin = URL.parse(answer.finalUrl)?.origin === new URL(url).origin;
    return {
      url: staysOnOrigin ? answer.finalUrl : url,
      body: read.body,
      referrerPolicy: referrerPolicyIn(answer.policy),
    };
  };
  return exchange(request, open, signal);
}
