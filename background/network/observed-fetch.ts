/**
 * fetch() hides where a redirect leads, which address answered and why none did; webRequest shows all three. A fragment,
 * which never reaches the server, ties each fetch to its events.
 * https://fetch.spec.whatwg.org/#atomic-http-redirect-handling
 */
import browser from 'webextension-polyfill';
import { ConnectionError } from '../../src/fetch/connection-error.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import {
  connectionTroubleOf,
  type ObservedResponse,
  redirectTargetOf,
} from '../../src/platform/browser-differences.ts';

interface Observed {
  location?: string;
  address?: string;
  /** In lower case. */
  headerNames?: string[];
}

interface Events {
  response: PromiseWithResolvers<Observed>;
  error: PromiseWithResolvers<string>;
}

export const OWN_REQUESTS: browser.WebRequest.RequestFilter = {
  urls: ['http://*/*', 'https://*/*'],
  tabId: -1,
  types: ['xmlhttprequest'],
};
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
/** The event may come just after the fetch has failed. For a site that the user withheld, none comes. */
const LONGEST_WAIT_FOR_CAUSE_MS = 1000;

const { onResponseStarted, onBeforeRedirect, onErrorOccurred } = browser.webRequest;
const waiting = new Map<string, Events>();
let requests = 0;

/** Follows no redirect. The fragment starts with `tag`. Rejects with a ConnectionError unless the signal has aborted. */
export async function observedFetch(
  url: URL,
  request: RequestInit & { signal: AbortSignal },
  tag = 'stillpage-',
): Promise<Observed & { response: Response }> {
  const tagged = new URL(url);
  tagged.hash = `${tag}${++requests}`;
  const events = observe(tagged.hash);
  try {
    const response = await fetch(tagged, { ...request, redirect: 'manual' }).catch(async () => {
      request.signal.throwIfAborted();
      const cause = untilAborted(events.error.promise, AbortSignal.timeout(LONGEST_WAIT_FOR_CAUSE_MS));
      throw new ConnectionError(await cause.then(connectionTroubleOf, () => 'network' as const));
    });
    // There are no events from a site that the user withheld. Its answer came by CORS, so any page may read it.
    if (response.type === 'cors') return { response };
    return { response, ...(await untilAborted(events.response.promise, request.signal)) };
  } finally {
    stopObserving(tagged.hash);
  }
}

function observe(hash: string): Events {
  // Listeners that stayed would wake the worker for other extensions' and sites' background requests.
  if (waiting.size === 0) {
    onResponseStarted.addListener(onResponse, OWN_REQUESTS, ['responseHeaders']);
    onBeforeRedirect.addListener(onResponse, OWN_REQUESTS, ['responseHeaders']);
    onErrorOccurred.addListener(onError, OWN_REQUESTS);
  }
  const events: Events = { response: Promise.withResolvers(), error: Promise.withResolvers() };
  waiting.set(hash, events);
  return events;
}

function stopObserving(hash: string): void {
  waiting.delete(hash);
  if (waiting.size > 0) return;
  onResponseStarted.removeListener(onResponse);
  onBeforeRedirect.removeListener(onResponse);
  onErrorOccurred.removeListener(onError);
}

function onResponse(details: ObservedResponse): void {
  const { hash } = new URL(details.url);
  const redirected = REDIRECT_STATUSES.includes(details.statusCode);
  // A redirect inherits the fragment.
  waiting.get(hash)?.response.resolve({
    address: details.ip,
    location: redirected ? redirectTargetOf(details)?.replace(hash, '') : undefined,
    headerNames: details.responseHeaders?.map(({ name }) => name.toLowerCase()),
  });
}

function onError({ url, error }: { url: string; error: string }): void {
  waiting.get(new URL(url).hash)?.error.resolve(error);
}
