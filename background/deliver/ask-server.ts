/** The only way by which a secret leaves the browser. */
import * as v from 'valibot';
import { ConnectionError } from '../../src/fetch/connection-error.ts';
import { waitAskedFor } from '../../src/fetch/retry-after.ts';
import { type DeliveryTrouble, SaveError } from '../../src/model/failure.ts';
import { observedFetch } from '../network/observed-fetch.ts';
import type { Connection } from './destination.ts';

export type Troubles = Record<number, DeliveryTrouble>;
/** What a redirect means, by a header that it has. */
export type Redirects = Record<string, DeliveryTrouble>;

const TROUBLES: Troubles = {
  400: 'file-refused',
  401: 'sign-in',
  403: 'not-allowed',
  408: 'server-trouble',
  413: 'file-too-large',
  414: 'file-refused',
  415: 'file-refused',
  422: 'file-refused',
  423: 'server-trouble',
  429: 'server-trouble',
  507: 'no-room',
};

export type Ask = (
  path: string,
  request?: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> },
) => Promise<Response>;

/** Sends no cookie and follows no redirect. The browser's own error is dropped, since it may quote a header. */
export async function askServer(
  url: URL,
  request: RequestInit,
  signal: AbortSignal,
  redirects: Redirects = {},
): Promise<Response> {
  const guarded = { ...request, signal, credentials: 'omit', cache: 'no-store' } as const;
  const { response, headerNames = [] } = await observedFetch(url, guarded).catch(unreachable);
  if (response.type !== 'opaqueredirect') return response;
  const [, code = 'redirected'] = Object.entries(redirects).find(([name]) => headerNames.includes(name)) ?? [];
  throw new SaveError(code);
}

/** Asks for paths below a destination's address, with its sign-in. */
export function signedIn({ setup, signal }: Connection, authorization: string | undefined): Ask {
  return (path, request = {}) => {
    const headers = { ...request.headers, ...(authorization && { authorization }) };
    return askServer(new URL(path, setup.address), { ...request, headers }, signal);
  };
}

/** Gives the response if its status is wanted. Otherwise throws what the status means: on this server, or in general. */
export function expectStatus(response: Response, wanted: number[], meanings: Troubles = {}): Response {
  const { status: httpStatus, headers } = response;
  if (wanted.includes(httpStatus)) return response;
  const fallback = httpStatus >= 500 ? 'server-trouble' : 'wrong-service';
  const code = meanings[httpStatus] ?? TROUBLES[httpStatus] ?? fallback;
  const retryAfterMs = waitAskedFor(headers) || undefined;
  throw new SaveError({ code, httpStatus, retryAfterMs });
}

export function bodyOf(response: Response): Promise<Blob> {
  return response.blob().catch(unreachable);
}

export async function jsonOf<Value>(
  response: Response,
  schema: v.GenericSchema<unknown, Value>,
  statuses = [200],
): Promise<Value> {
  const text = await (await bodyOf(expectStatus(response, statuses))).text();
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
  if (!parsed.success) throw new SaveError('wrong-service');
  return parsed.output;
}

export function encodePath(name: string): string {
  return name.split('/').map(encodeURIComponent).join('/');
}

export function formOf(fields: Record<string, string | File>): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return form;
}

function unreachable(error: unknown): never {
  throw new SaveError(error instanceof ConnectionError && error.reason !== 'network' ? error.reason : 'unreachable');
}
