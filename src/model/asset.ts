/** What a request expects. `page` is an HTML document; `media` is video or audio. */
export type AssetKind = 'stylesheet' | 'image' | 'font' | 'media' | 'page';

export interface AssetRequest {
  url: string;
  kind: AssetKind;
  /** The Referer header that the page would send; none when absent. */
  referrer?: string;
  /** Whether the live page got this address when it asked. Absent where it never asked. */
  loadedByPage?: boolean;
  /** The frame whose cache may hold the bytes. */
  frameId?: number;
  /** The most that the body may hold after decompression; no limit when absent. */
  maxBytes?: number;
}

export interface Asset {
  /** The address after redirects. */
  url: string;
  /** The bytes. The Blob's type is their media type, with the charset where the server named one. */
  body: Blob;
}

const RETRYABLE_REASONS = ['network', 'timeout', 'server-error', 'rate-limited'] as const;

export type FailureReason =
  | (typeof RETRYABLE_REASONS)[number]
  | 'bad-url'
  | 'private-address'
  | 'not-found'
  | 'refused'
  | 'too-many-redirects'
  | 'wrong-type'
  | 'too-large'
  | 'skipped'
  | 'deadline';

export interface FetchFailure {
  reason: FailureReason;
  /** The HTTP status, where the server answered. */
  status?: number;
  /** How long the server asked us to wait (Retry-After). */
  retryAfterMs?: number;
}

/** Never rejects: a request that fails, or whose signal aborts, answers with a failure. */
export type Downloader = (request: AssetRequest, signal: AbortSignal) => Promise<Asset | FetchFailure>;

export function isFailure(result: Asset | FetchFailure): result is FetchFailure {
  return 'reason' in result;
}

export function isRetryable({ reason }: FetchFailure): boolean {
  return RETRYABLE_REASONS.some((retryable) => retryable === reason);
}
