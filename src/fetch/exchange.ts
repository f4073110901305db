import type { Asset, AssetKind, AssetRequest, FetchFailure } from '../model/archive/asset.ts';
import { ConnectionError } from './connection-error.ts';
import { referrerPolicyIn } from './referrer.ts';
import { waitAskedFor } from './retry-after.ts';

export interface Timeouts {
  headersMs: number;
  totalMs: number;
}

export const TIMEOUTS: Timeouts = { headersMs: 10_000, totalMs: 30_000 };

/** What a browser sends for each kind, so that a server that negotiates gives us what it gave the page. */
export const ACCEPT: Record<AssetKind, string> = {
  page: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
  stylesheet: 'text/css,*/*;q=0.1',
  image: 'image/avif,image/webp,image/apng,image/svg+xml,image/*,*/*;q=0.8',
  font: '*/*',
  media: '*/*',
};

/** A page may also come without a type, if its body starts as HTML: https://mimesniff.spec.whatwg.org/#identifying-a-resource-with-an-unknown-mime-type */
const PAGE_TYPE = /^(text\/html|application\/xhtml\+xml|)\s*(;|$)/i;
const STARTS_AS_HTML =
  /^\s*<(!--|(!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p)[\s>])/i;
const SNIFFED_BYTES = 1445;
/** Many servers send a PDF as a mere download, so its first bytes decide. */
const PDF_TYPE = /^(application\/(x-)?pdf|(application|binary)\/(octet-stream|(force-|x-)?download))\s*(;|$)/i;

/** Gets as far as the headers of the final response, or to the outcome itself. */
export type Open = (signal: AbortSignal) => Promise<Response | Asset | FetchFailure>;

/** One attempt at a request, under the time and size limits. */
export async function exchange(
  request: AssetRequest,
  open: Open,
  outer: AbortSignal,
  { headersMs, totalMs }: Timeouts = TIMEOUTS,
): Promise<Asset | FetchFailure> {
  const own = new AbortController();
  const [headersTimer, totalTimer] = [headersMs, totalMs].map((ms) => setTimeout(() => own.abort(), ms));
  try {
    const response = await open(AbortSignal.any([outer, own.signal]));
    clearTimeout(headersTimer);
    if (!('headers' in response)) return response;
    const failure = failureOf(response, request.kind);
    const mayBePdf = request.maxPdfBytes !== undefined && PDF_TYPE.test(response.headers.get('content-type') ?? '');
    if (failure?.reason === 'wrong-type' && mayBePdf) return await readPdf(response, request);
    return failure ?? (await readBody(response, request));
  } catch (error) {
    if (outer.aborted) return abortedBy(outer);
    if (own.signal.aborted) return { reason: 'timeout' };
    return { reason: error instanceof ConnectionError ? error.reason : 'network' };
  } finally {
    clearTimeout(headersTimer);
    clearTimeout(totalTimer);
    // Frees the connection where a body was left unread.
    own.abort();
  }
}

/** A signal aborted with the reason `skipped` is the user's choice; any other means that time is up. */
export function abortedBy(signal: AbortSignal): FetchFailure {
  return { reason: signal.reason === 'skipped' ? 'skipped' : 'deadline' };
}

/** What is wrong with a final response, as far as its headers show. */
export function failureOf(
  { status, headers }: Pick<Response, 'status' | 'headers'>,
  kind: AssetKind,
): FetchFailure | undefined {
  const hasContent = status >= 200 && status < 300 && status !== 204;
  const isWrongType = kind === 'page' && !PAGE_TYPE.test(headers.get('content-type') ?? '');
  if (hasContent) return isWrongType ? { reason: 'wrong-type' } : undefined;
  if (status === 408) return { reason: 'timeout', status };
  if (status === 404 || status === 410) return { reason: 'not-found', status };
  if (status !== 429 && status < 500) return { reason: 'refused', status };
  const retryAfterMs = waitAskedFor(headers);
  return { reason: status === 429 ? 'rate-limited' : 'server-error', status, retryAfterMs };
}

/** A file that is no PDF is given up after its first bytes. */
async function readPdf(response: Response, { url, maxPdfBytes }: AssetRequest): Promise<Asset | FetchFailure> {
  const reader = response.clone().body?.pipeThrough(new TextDecoderStream('latin1')).getReader();
  let start = '';
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    start += next.value;
    if (start.length >= SNIFFED_BYTES) break;
  }
  reader?.cancel().catch(() => undefined);
  if (!start.slice(0, SNIFFED_BYTES).includes('%PDF-')) return { reason: 'wrong-type' };
  const read = await readBody(response, { url, kind: 'media', maxBytes: maxPdfBytes });
  return 'body' in read
    ? { ...read, body: read.body.slice(0, read.body.size, 'application/pdf') }
    : { ...read, isPdf: true };
}

async function readBody(
  response: Response,
  { url, kind, maxBytes = Infinity }: AssetRequest,
): Promise<Asset | FetchFailure> {
  if (Number(response.headers.get('content-length')) > maxBytes) return { reason: 'too-large' };
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const reader = response.body?.getReader();
  let size = 0;
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    size += next.value.length;
    if (size > maxBytes) return { reason: 'too-large' };
    chunks.push(next.value);
  }
  const { headers } = response;
  const body = new Blob(chunks, { type: headers.get('content-type') || (kind === 'page' ? 'text/html' : '') });
  const isUntypedPage = kind === 'page' && !headers.get('content-type');
  if (isUntypedPage && !STARTS_AS_HTML.test(await body.slice(0, SNIFFED_BYTES).text())) return { reason: 'wrong-type' };
  return {
    url: response.url || url,
    body,
    referrerPolicy: referrerPolicyIn(headers.get('referrer-policy')),
  };
}
