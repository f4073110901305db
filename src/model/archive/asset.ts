/** What a request expects. `page` is an HTML document; `media` is video or audio. */
export type AssetKind = 'stylesheet' | 'image' | 'font' | 'media' | 'page';

export interface AssetRequest {
  url: string;
  kind: AssetKind;
  /** The Referer header that the page would send; none when absent. */
  referrer?: string;
  /** Decides the Referer after a redirect. Absent for a live frame's own policy, which only that frame knows. */
  referrerPolicy?: ReferrerPolicy;
  /** The document that names the address, or links to it. */
  initiator?: string;
  /** The user chose this page: by a link on the initiator, or else by its address. */
  isVisit?: boolean;
  /** Whether the live page got this address. Absent where it never asked, or cannot tell. */
  loadedByPage?: boolean;
  /** The live frame that names the address. */
  frameId?: number;
  /** That frame may read the bytes, which its cache may hold. */
  readableByPage?: boolean;
  /** The most that the body may hold after decompression; no limit when absent. */
  maxBytes?: number;
  /** For a page that may turn out to be a PDF: the most that one may hold. */
  maxPdfBytes?: number;
}

interface Witnessed {
  /** For an image or a sheet that did not come as one: whether anything on the live page is drawn with it. */
  usedByPage?: boolean;
}

export interface Asset extends Witnessed {
  /** The address after redirects. */
  url: string;
  /** The bytes. The Blob's type is their media type, with the charset where the server named one. */
  body: Blob;
  /** The bytes as they came, where `body` is a smaller picture made from them. */
  served?: Blob;
  /** What its header asks for the files that it names in turn. */
  referrerPolicy?: ReferrerPolicy;
}

/** Why no server answered. `network` stands for any cause that has no name of its own. */
export type ConnectionTrouble = 'network' | 'unknown-host' | 'bad-certificate';

/** A name server that is out of reach looks like an unknown host. */
export const RETRYABLE_REASONS = ['network', 'unknown-host', 'timeout', 'server-error', 'rate-limited'] as const;

export type FailureReason =
  | (typeof RETRYABLE_REASONS)[number]
  | ConnectionTrouble
  | 'bad-url'
  | 'private-address'
  | 'not-found'
  | 'refused'
  | 'too-many-redirects'
  | 'wrong-type'
  | 'too-large'
  | 'unreadable'
  | 'not-in-file'
  | 'skipped'
  | 'deadline';

export interface FetchFailure extends Witnessed {
  reason: FailureReason;
  /** The HTTP status, where the server answered. */
  status?: number;
  /** How long the server asked us to wait (Retry-After). */
  retryAfterMs?: number;
  /** Whether the answer was a PDF, whose size limit is not the one in the settings. */
  isPdf?: boolean;
}

/** Never rejects: a request that fails, or whose signal aborts, answers with a failure. */
export type Downloader = (request: AssetRequest, signal: AbortSignal) => Promise<Asset | FetchFailure>;

export function isFailure(result: Asset | FetchFailure): result is FetchFailure {
  return 'reason' in result;
}

export function isRetryable({ reason }: FetchFailure): boolean {
  return RETRYABLE_REASONS.some((retryable) => retryable === reason);
}
