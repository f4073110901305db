import { isPrivateHost } from '../../src/fetch/addresses.ts';
import { decodePage } from '../../src/fetch/decode-page.ts';
import { guardedDownloader, type Transport } from '../../src/fetch/guarded-downloader.ts';
import { withRetries } from '../../src/fetch/with-retries.ts';
import { type Asset, isFailure } from '../../src/model/archive/asset.ts';
import { failureOfFetch, SaveError } from '../../src/model/failure.ts';
import { LIMITS } from '../../src/model/limits.ts';
import type { Link, Markup } from '../../src/model/save.ts';
import { MEGABYTE, type Settings } from '../../src/model/rules/settings.ts';
import { webTransport } from './web-transport.ts';

export interface FetchedPage {
  markup: Markup;
  httpStatus?: number;
}

interface FetchOptions {
  /** The queue asks for none, since it backs off itself. */
  retries?: boolean;
  takesPdf?: boolean;
  via: Transport;
}

export interface Served {
  asset: Asset;
  httpStatus?: number;
  /** Whether it is known that nothing of the user's was sent for it. */
  isAnonymous?: boolean;
}

/** A page as its server sends it to the ordinary profile. Rejects with a SaveError. */
export async function fetchPage(link: Link, settings: Settings, signal: AbortSignal): Promise<FetchedPage> {
  return asPage(await fetchLink(link, settings, signal, { via: webTransport }));
}

export async function asPage({ asset: { url, body, referrerPolicy }, httpStatus }: Served): Promise<FetchedPage> {
  const { html, encoding } = await decodePage(body);
  return { markup: { html: new Blob([html]), url, encoding, referrerPolicy }, httpStatus };
}

export async function fetchLink(
  link: Link,
  { maxPageMegabytes }: Settings,
  signal: AbortSignal,
  { retries = true, takesPdf = false, via }: FetchOptions,
): Promise<Served> {
  refuseInwardLink(link);
  const { url, foundOn } = link;
  let httpStatus: number | undefined;
  const transport: Transport = async (hop, limited) => {
    const answer = await via(hop, limited);
    if (hop.method === 'GET') httpStatus = answer.response.status;
    return answer;
  };
  // A link from a public page gets only that page's reach, also after a redirect.
  const onBehalfOf = foundOn && !isPrivateUrl(foundOn) ? foundOn : url;
  const download = guardedDownloader(onBehalfOf, transport);
  const request = {
    url,
    kind: 'page',
    isVisit: true,
    initiator: foundOn,
    maxBytes: maxPageMegabytes * MEGABYTE,
    maxPdfBytes: takesPdf ? LIMITS.pdf * MEGABYTE : undefined,
  } as const;
  const page = await (retries ? withRetries(download) : download)(request, signal);
  if (isFailure(page)) throw new SaveError(failureOfFetch(page));
  return { asset: page, httpStatus };
}

/** Throws for a link from a public page to a private address or a local file. */
export function refuseInwardLink({ url, foundOn }: Link): void {
  if (foundOn && isPrivateUrl(url) && !isPrivateUrl(foundOn)) throw new SaveError('private-address');
}

function isPrivateUrl(address: string): boolean {
  const url = URL.parse(address);
  return url !== null && (url.protocol === 'file:' || isPrivateHost(url.hostname));
}
