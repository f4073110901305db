/** In milliseconds. Retry-After holds either seconds or a date. */
export function waitAskedFor(headers: Headers): number | undefined {
  const retryAfter = headers.get('retry-after') ?? '';
  const ms = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(ms, 0);
}
