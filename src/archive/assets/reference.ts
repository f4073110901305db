import { DEFAULT_REFERRER_POLICY, referrerFor, referrerPolicyIn } from '../../fetch/referrer.ts';
import type { AssetKind, AssetRequest, FetchFailure } from '../../model/archive/asset.ts';
import type { Problem } from '../../model/archive/problem.ts';
import { withoutTokens } from '../../model/address/address-tokens.ts';
import type { Snapshot } from '../../model/archive/snapshot.ts';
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
  /** The element's attribute. */
  referrerPolicy?: string | null;
  /** For a font: the live page had set no text in it, and so never asked for it. */
  unused?: boolean;
  /** For an image: the pixels that this place needs. All of them when absent. */
  needed?: Size;
  /** For an image: every pixel shows, so none may change. */
  exact?: boolean;
  /** For a font: what this place sets in it. */
  text?: TextNeeds;
  /** Nobody would miss it: a tracking pixel, for one. `optional` is not even reported. `essential` is always missed. */
  importance?: 'essential' | 'minor' | 'optional';
}

const LONGEST_REPORTED_URL = 500;

/** Why an asset is not there. */
export type Lack = Pick<Problem, 'reason' | 'status'> & Pick<FetchFailure, 'usedByPage'>;

/** The request that the page would make. `sheetPolicies` holds the referrer policy of each sheet that was downloaded. */
export function requestFor(
  reference: Reference,
  sheetPolicies: Map<string, ReferrerPolicy | undefined>,
  maxBytes: number,
): AssetRequest {
  const { url, kind, from, namedBy } = reference;
  const { live } = from;
  const address = from.url.startsWith('about:') ? from.baseUrl : from.url;
  const [target, initiator] = [URL.parse(url), address.replace(/^blob:/, '')];
  const sheet = [from.baseUrl, ...(live?.earlierBases ?? [])].includes(namedBy ?? '') ? undefined : namedBy;
  // A sheet's files go by its own header, or else by the browser's default, and never by the page's policy.
  const referrerPolicy = sheet
    ? (sheetPolicies.get(sheet) ?? policyOfLiveSheet(sheet, from) ?? DEFAULT_REFERRER_POLICY)
    : (referrerPolicyIn(reference.referrerPolicy) ?? from.referrerPolicy);
  // A font is always fetched with CORS, so the page can read whichever ones it got.
  const readableByPage =
    target?.origin === URL.parse(initiator)?.origin ||
    target?.protocol === 'blob:' ||
    live?.fromServiceWorker.has(url) ||
    (kind === 'font' && live?.requests.has(url));
  return {
    url,
    kind,
    maxBytes,
    initiator,
    referrer: target ? referrerFor(target, sheet ?? address, referrerPolicy) : undefined,
    referrerPolicy,
    loadedByPage: live?.requests.get(url),
    frameId: live?.frameId,
    readableByPage,
  };
}

function policyOfLiveSheet(sheet: string, { live }: Snapshot): ReferrerPolicy | undefined {
  const file = live?.sheetFiles.get(sheet) ?? live?.sheetFiles.values().find(({ finalUrl }) => finalUrl === sheet);
  return file?.referrerPolicy;
}

/** Tells what the copy lost from what the page never had. */
export function problemFor(reference: Reference, lack: Lack): Problem {
  const { url, kind } = reference;
  const { reason, status } = lack;
  const weight = weightOf(reference, lack);
  return {
    subject: kind,
    reason,
    weight,
    url: withoutTokens(url).slice(0, url.startsWith('data:') ? 40 : LONGEST_REPORTED_URL),
    ...(status && { status }),
  };
}

function weightOf(reference: Reference, lack: Lack): Problem['weight'] {
  if (reference.importance === 'essential') return 'lost';
  if (reference.importance) return 'note';
  return wasBrokenOnPage(reference, lack) ? 'broken' : 'lost';
}

/** Only on evidence. That a file is gone now does not show that it was when the page asked for it. */
function wasBrokenOnPage({ url, kind, from, unused }: Reference, { reason, usedByPage }: Lack): boolean {
  const { live } = from;
  const arrived = live?.requests.get(url);
  if (arrived !== undefined) return !arrived;
  if (reason === 'not-in-file' && usedByPage === false) return true;
  // No browser lets a web page load a local file.
  if (url.startsWith('file:') && /^https?:/.test(from.url)) return true;
  const isGone =
    reason === 'not-found' ||
    reason === 'wrong-type' ||
    reason === 'too-many-redirects' ||
    (reason === 'bad-url' && !from.url.startsWith('file:'));
  // A frame is downloaded only if the page had not loaded it, and a data: URL is the same for everyone.
  const hadNoEarlierAnswer = !live || unused === true || kind === 'page' || url.startsWith('data:');
  return isGone && (hadNoEarlierAnswer || usedByPage === false);
}
