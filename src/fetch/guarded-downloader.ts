import { type AssetRequest, type Downloader, type FetchFailure, isFailure } from '../model/archive/asset.ts';
import { isPrivateHost, isSameSite, isWebUrl } from './addresses.ts';
import { ACCEPT, exchange, type Timeouts } from './exchange.ts';
import { type HostGate, hostGates } from './host-gates.ts';
import { referrerFor } from './referrer.ts';

const MAX_REDIRECTS = 10;

/** Which cookies go: all, those that a link from another site gets, those that another site's image gets, or none. */
export type CookieShare = 'all' | 'link' | 'embedded' | 'none';

export interface Hop {
  url: URL;
  method: 'GET' | 'HEAD';
  accept: string;
  referrer?: string;
  /** The live frame whose policy decides the Referer, in place of `referrer`. */
  frame?: { id: number; origin?: string };
  cookies: CookieShare;
  cache?: RequestCache;
}

/** Sends one request and follows no redirect. `address` is the IP address that answered. */
export type Transport = (
  hop: Hop,
  signal: AbortSignal,
) => Promise<{ response: Response; location?: string; address?: string }>;

/**
 * Downloads on behalf of one page, with no more reach than that page should have: http(s) only, no private address
 * for a public page, and cookies for another site only where the page loaded that very address and it is refused
 * without them. Every hop of a redirect is held to the same.
 */
export function guardedDownloader(pageUrl: string, transport: Transport, timeouts?: Timeouts): Downloader {
  const page = URL.parse(pageUrl);
  const gateFor = hostGates();
  const pageLooksPrivate = page !== null && isWebUrl(page) && isPrivateHost(page.hostname);
  let pageAddress: Promise<string | undefined> | undefined;

  /** A public name may lead to a private address. That is in order only where the page's own name does too. */
  async function mayRead(url: URL, address: string | undefined, signal: AbortSignal): Promise<boolean> {
    if (pageLooksPrivate || !address || !isPrivateHost(address) || url.hostname === page?.hostname) return true;
    if (!page || !isWebUrl(page)) return false;
    pageAddress ??= transport({ url: new URL('/', page), method: 'HEAD', accept: '*/*', cookies: 'none' }, signal).then(
      (answer) => answer.address,
      () => (pageAddress = undefined),
    );
    const own = await pageAddress;
    return own !== undefined && isPrivateHost(own);
  }

  const isOwnSite = (url: URL | null): boolean => page !== null && url !== null && isSameSite(url, page);

  function cookiesFor(url: URL, { initiator, isVisit }: AssetRequest, pageSentCookies: boolean): CookieShare {
    const asker = URL.parse(initiator ?? pageUrl);
    if (isVisit) return initiator === undefined || (asker && isSameSite(url, asker)) ? 'all' : 'link';
    if (isOwnSite(url) && isOwnSite(asker)) return 'all';
    return pageSentCookies ? 'embedded' : 'none';
  }

  async function open(
    request: AssetRequest,
    pageSentCookies: boolean,
    gate: HostGate,
    signal: AbortSignal,
  ): Promise<Response | FetchFailure> {
    // A page is saved as it is now, not as the cache remembers it.
    const cache = request.kind === 'page' ? 'no-cache' : 'default';
    let url = URL.parse(request.url);
    let { referrer } = request;
    const { referrerPolicy } = request;
    const frame = referrerPolicy ? undefined : frameOf(request);
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (!url || !isWebUrl(url)) return { reason: 'bad-url' };
      // fetch() refuses an address with credentials in it, and the final one goes into the copy.
      url.username = url.password = '';
      if (!pageLooksPrivate && isPrivateHost(url.hostname)) return { reason: 'private-address' };
      const cookies = cookiesFor(url, request, pageSentCookies && redirects === 0);
      const hop: Hop = { url, method: 'GET', accept: ACCEPT[request.kind], referrer, frame, cookies, cache };
      const { response, location, address } = await transport(hop, signal);
      gate.answered();
      // HTTP/2 and HTTP/3 have no status text.
      if (response.ok && response.statusText === '') gate.widen();
      if (!(await mayRead(url, address, signal))) return { reason: 'private-address' };
      if (location === undefined) return Object.defineProperty(response, 'url', { value: url.href });
      const { hash } = url;
      url = URL.parse(location, url);
      if (!url) return { reason: 'bad-url' };
      url.hash ||= hash;
      referrer = referrerFor(url, referrer, referrerPolicy);
    }
    return { reason: 'too-many-redirects' };
  }

  return async (request, signal) => {
    const url = URL.parse(request.url);
    if (!url) return { reason: 'bad-url' };
    const gate = gateFor(url.host);
    const attempt = (pageSentCookies: boolean): ReturnType<Downloader> =>
      gate.run(() => exchange(request, (limited) => open(request, pageSentCookies, gate, limited), signal, timeouts));
    const result = await attempt(false);
    // The page got what we are refused, so the page's request had cookies.
    const pageSentCookies = request.loadedByPage === true && isFailure(result) && result.reason === 'refused';
    return pageSentCookies && cookiesFor(url, request, false) === 'none' ? attempt(true) : result;
  };
}

function frameOf({ frameId, initiator = '' }: AssetRequest): Hop['frame'] {
  return frameId === undefined ? undefined : { id: frameId, origin: URL.parse(initiator)?.origin };
}
