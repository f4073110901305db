import type { AssetKind, AssetRequest, FetchFailure } from '../../model/asset.ts';
import type { Problem } from '../../model/problem.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import type { Size, TextNeeds } from './shrinker.ts';

/** One place where a document names an asset. */
export interface Reference {
  url: string;
  kind: AssetKind;
  from: Snapshot;
  /** Addresses to try in turn if `url` fails. */
  alternatives?: string[];
  /** The sheet that names it, where it is not the document. */
  namedBy?: string;
  referrerPolicy?: string | null;
  /** For an image: the pixels that this place needs. All of them when absent. */
  needed?: Size;
  /** For a font: what this place sets in it. */
  text?: TextNeeds;
  /** Nobody would miss it: a tracking pixel, for one. `optional` is not even reported. `essential` is always missed. */
  importance?: 'essential' | 'minor' | 'optional';
}

const LONGEST_REPORTED_URL = 500;

/** The request that the page would make. */
export function requestFor({ url, kind, from, namedBy, referrerPolicy }: Reference, maxBytes: number): AssetRequest {
  const { live } = from;
  const [target, page] = [URL.parse(url), URL.parse(from.url.startsWith('about:') ? from.baseUrl : from.url)];
  // A font is always fetched with CORS, so the page can read whichever ones it got.
  const pageCanRead =
    target?.origin === page?.origin || target?.protocol === 'blob:' || (kind === 'font' && live?.requests.has(url));
  return {
    url,
    kind,
    maxBytes,
    referrer:
      referrerPolicy === 'no-referrer'
        ? undefined
        : referrerFor(target, URL.parse(namedBy ?? '') ?? page, referrerPolicy),
    loadedByPage: live?.requests.get(url) ?? (live?.requests.has(url) || undefined),
    frameId: pageCanRead ? live?.frameId : undefined,
  };
}

function referrerFor(target: URL | null, source: URL | null, policy: Reference['referrerPolicy']): string | undefined {
  if (!source?.protocol.startsWith('http') || (source.protocol === 'https:' && target?.protocol === 'http:'))
    return undefined;
  const whole = target?.origin === source.origin || policy === 'unsafe-url' || policy === 'no-referrer-when-downgrade';
  return source.origin + (whole ? source.pathname + source.search : '/');
}

/** Tells what the copy lost from what the page never had. */
export function problemFor(
  { url, kind, from, importance }: Reference,
  { reason, status }: FetchFailure | Pick<Problem, 'reason' | 'status'>,
): Problem {
  const arrived = from.live?.requests.get(url);
  const isGone =
    reason === 'not-found' ||
    reason === 'wrong-type' ||
    reason === 'too-many-redirects' ||
    (reason === 'bad-url' && !from.url.startsWith('file:'));
  const wasBroken = arrived === undefined ? isGone : !arrived;
  const weight = importance === 'essential' ? 'lost' : importance ? 'note' : wasBroken ? 'broken' : 'lost';
  return {
    subject: kind,
    reason,
    weight,
    url: url.slice(0, url.startsWith('data:') ? 40 : LONGEST_REPORTED_URL),
    ...(status && { status }),
  };
}
