import browser from 'webextension-polyfill';
import type { Transport } from '../../src/fetch/guarded-downloader.ts';
import { type ObservedResponse, redirectTargetOf } from '../../src/platform/browser-differences.ts';
import { cookieHeaderFor } from './cookie-header.ts';
import { withOwnHeaders } from './header-rules.ts';

interface Observed {
  location?: string;
  address?: string;
}

export const OWN_REQUESTS: browser.WebRequest.RequestFilter = {
  urls: ['http://*/*', 'https://*/*'],
  tabId: -1,
  types: ['xmlhttprequest'],
};
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

const waiting = new Map<string, (observed: Observed) => void>();
let requests = 0;

/**
 * fetch() hides where a redirect leads and which address answered; webRequest shows both. A fragment, which never
 * reaches the server, ties each fetch to its events and to its header rule.
 * https://fetch.spec.whatwg.org/#atomic-http-redirect-handling
 */
export const webTransport: Transport = async ({ url, method, accept, referrer, cookies, cache }, signal) => {
  const cookie = await cookieHeaderFor(url, cookies);
  return withOwnHeaders({ referer: referrer, cookie: cookies === 'none' ? undefined : cookie }, async (ruleTag) => {
    const tagged = new URL(url);
    tagged.hash = `${ruleTag}${++requests}`;
    const observed = observe(tagged.hash, signal);
    try {
      const response = await fetch(tagged, {
        method,
        headers: { accept },
        credentials: cookies === 'none' ? 'omit' : 'include',
        // The cache may hold the answer that was given to all the cookies, when that site itself was saved.
        cache: cookie === undefined ? cache : 'no-store',
        redirect: 'manual',
        signal,
      });
      // There are no events from a site that the user withheld. Its answer came by CORS, so any page may read it.
      return response.type === 'cors' ? { response } : { response, ...(await observed) };
    } finally {
      stopObserving(tagged.hash);
    }
  });
};

function observe(hash: string, signal: AbortSignal): Promise<Observed> {
  // Listeners that stayed would wake the worker for other extensions' and sites' background requests.
  if (waiting.size === 0) {
    browser.webRequest.onResponseStarted.addListener(onResponse, OWN_REQUESTS, ['responseHeaders']);
    browser.webRequest.onBeforeRedirect.addListener(onResponse, OWN_REQUESTS);
  }
  const { promise, resolve, reject } = Promise.withResolvers<Observed>();
  waiting.set(hash, resolve);
  signal.addEventListener('abort', reject);
  // Nobody awaits this promise if the fetch itself fails.
  promise.catch(() => undefined);
  return promise;
}

function stopObserving(hash: string): void {
  waiting.delete(hash);
  if (waiting.size > 0) return;
  browser.webRequest.onResponseStarted.removeListener(onResponse);
  browser.webRequest.onBeforeRedirect.removeListener(onResponse);
}

function onResponse(details: ObservedResponse): void {
  const { hash } = new URL(details.url);
  const redirected = REDIRECT_STATUSES.includes(details.statusCode);
  // A redirect inherits the fragment.
  waiting.get(hash)?.({
    address: details.ip,
    location: redirected ? redirectTargetOf(details)?.replace(hash, '') : undefined,
  });
}
