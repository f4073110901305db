import { type AssetRequest, type Downloader, type FetchFailure, isFailure } from '../model/asset.ts';
import { isPrivateHost, isSameSite, isWebUrl } from './addresses.ts';
import { ACCEPT, exchange, type Timeouts } from './exchange.ts';
import { type HostGate, hostGates } from './host-gates.ts';

const MAX_REDIRECTS = 10;

export interface Hop {
  url: URL;
  method: 'GET' | 'HEAD';
  accept: string;
  referrer?: string;
  cookies: boolean;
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
    pageAddress ??= transport({ url: new URL('/', page), method: 'HEAD', accept: '*/*', cookies: false }, signal).then(
      (answer) => answer.address,
      () => (pageAddress = undefined),
    );
    const own = await pageAddress;
    return own !== undefined && isPrivateHost(own);
  }

  async function open(
    request: AssetRequest,
    trusted: boolean,
    gate: HostGate,
    signal: AbortSignal,
  ): Promise<Response | FetchFailure> {
    // A page is saved as it is now, not as the cache remembers it.
    const cache = request.kind === 'page' ? 'no-cache' : 'default';
    let url = URL.parse(request.url);
    let { referrer } = request;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (!url || !isWebUrl(url)) return { reason: 'bad-url' };
      if (!pageLooksPrivate && isPrivateHost(url.hostname)) return { reason: 'private-address' };
      const cookies =
        request.kind === 'page' ? isOwnPage(request) || isOwnSite(url) : isOwnSite(url) || (trusted && !redirects);
      const hop: Hop = { url, method: 'GET', accept: ACCEPT[request.kind], referrer, cookies, cache };
      const { response, location, address } = await transport(hop, signal);
      gate.answered(response);
      if (!(await mayRead(url, address, signal))) return { reason: 'private-address' };
      if (location === undefined) return Object.defineProperty(response, 'url', { value: url.href });
      const next = URL.parse(location, url);
      if (next) next.hash ||= url.hash;
      // As a browser does by default, tell another origin only which origin asked.
      if (next?.origin !== url.origin) referrer &&= URL.parse('/', referrer)?.href;
      url = next;
    }
    return { reason: 'too-many-redirects' };
  }

  const isOwnSite = (url: URL): boolean => page !== null && isSameSite(url, page);
  /** The address that the user asked for is a visit: it takes their cookies wherever it leads, as a click would. */
  const isOwnPage = (request: AssetRequest): boolean => request.url === pageUrl;

  return async (request, signal) => {
    const url = URL.parse(request.url);
    if (!url) return { reason: 'bad-url' };
    const gate = gateFor(url.host);
    const attempt = (variant: AssetRequest, trusted: boolean): ReturnType<Downloader> =>
      gate.run(() => exchange(variant, (limited) => open(variant, trusted, gate, limited), signal, timeouts));
    const isRefusal = (result: Awaited<ReturnType<Downloader>>): boolean =>
      request.loadedByPage === true && isFailure(result) && result.reason === 'refused';

    let result = await attempt(request, false);
    if (isRefusal(result) && !isOwnSite(url)) result = await attempt(request, true);
    // The page may have hidden its address by a Referrer-Policy header, which a snapshot cannot see.
    if (isRefusal(result) && request.referrer) result = await attempt({ ...request, referrer: undefined }, false);
    return result;
  };
}
