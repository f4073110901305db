/**
 * Tells whether a page was served to nobody in particular. Watching the request cannot tell, since Chromium adds a
 * cached password after webRequest has seen the headers:
 * https://developer.chrome.com/docs/extensions/reference/api/webRequest#life_cycle_of_requests
 * So a page that needs nothing of the user's is asked for without credentials, and only such an answer counts.
 */
import browser from 'webextension-polyfill';
import type { Hop, Transport } from '../../src/fetch/guarded-downloader.ts';
import { RECEIVED_HEADERS } from '../../src/platform/browser-differences.ts';
import type { Served } from './fetch-page.ts';
import { hasAddedHeaders } from './header-rules.ts';
import { OWN_REQUESTS } from './observed-fetch.ts';
import { webTransport } from './web-transport.ts';

/** How servers and proxies answer a request that lacks a password or a client certificate. */
const WANTS_CREDENTIALS = [400, 401, 403, 407];

/** The answer `isAnonymous` if no request for it, redirects included, had a cookie, a password or an added header. */
export async function anonymousFirst(fetchVia: (via: Transport) => Promise<Served>): Promise<Served> {
  let isAnonymous = true;
  let needsCredentials = false;
  const transport: Transport = async (hop, signal) => {
    if (hop.cookies === 'none') return webTransport(hop, signal);
    isAnonymous &&= !(await isPersonal(hop.url));
    if (!isAnonymous) return webTransport(hop, signal);
    const answer = await askAnonymously(hop, signal);
    if (answer) return answer;
    needsCredentials = true;
    throw new Error('The page needs credentials.');
  };
  try {
    const served = await fetchVia(transport);
    return { ...served, isAnonymous };
  } catch (error) {
    if (!needsCredentials) throw error;
    // From the start, so that a slow server gets its whole time again.
    return fetchVia(webTransport);
  }
}

/** A query may hold a key, and one that works only once must not be spent on a request that is then repeated. */
async function isPersonal(url: URL): Promise<boolean> {
  if (url.search !== '' || hasAddedHeaders(url)) return true;
  // Firefox refuses the question while its first-party isolation is on.
  const cookies = await browser.cookies.getAll({ url: url.href }).catch(() => undefined);
  return cookies?.length !== 0;
}

/**
 * Gives nothing if the server wants credentials, or sets a cookie: the browser drops that from an anonymous answer,
 * and the next redirect or the page's pictures may need it.
 */
async function askAnonymously(hop: Hop, signal: AbortSignal): Promise<Awaited<ReturnType<Transport>> | undefined> {
  const [address] = hop.url.href.split('#');
  let setsCookie = false;
  const onHeaders = ({ url, responseHeaders = [] }: browser.WebRequest.OnHeadersReceivedDetailsType): void => {
    if (url.split('#')[0] === address) setsCookie ||= responseHeaders.some(({ name }) => /^set-cookie$/i.test(name));
  };
  browser.webRequest.onHeadersReceived.addListener(onHeaders, OWN_REQUESTS, RECEIVED_HEADERS);
  try {
    // The cache may hold what the site gave the user while signed in.
    const answer = await webTransport({ ...hop, cookies: 'none', cache: 'no-store' }, signal);
    return setsCookie || WANTS_CREDENTIALS.includes(answer.response.status) ? undefined : answer;
  } catch (error) {
    // A server may also break off the handshake for want of a client certificate.
    if (hop.url.protocol === 'https:' && !signal.aborted) return undefined;
    throw error;
  } finally {
    browser.webRequest.onHeadersReceived.removeListener(onHeaders);
  }
}
