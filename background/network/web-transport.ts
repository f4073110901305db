import type { Transport } from '../../src/fetch/guarded-downloader.ts';
import { cookieHeaderFor } from './cookie-header.ts';
import { withOwnHeaders } from './header-rules.ts';
import { observedFetch } from './observed-fetch.ts';

export const webTransport: Transport = async ({ url, method, accept, referrer, cookies, cache }, signal) => {
  const cookie = await cookieHeaderFor(url, cookies);
  const request = {
    method,
    headers: { accept },
    credentials: cookies === 'none' ? 'omit' : 'include',
    // The cache may hold the answer that was given to all the cookies, when that site itself was saved.
    cache: cookie === undefined ? cache : 'no-store',
    signal,
  } as const;
  const headers = { referer: referrer, cookie: cookies === 'none' ? undefined : cookie };
  return withOwnHeaders(headers, (ruleTag) => observedFetch(url, request, ruleTag));
};
