import type { BrowserContext, Page } from 'playwright-core';
import type { TypedAddress } from '../src/model/save.ts';
import type { Call } from './call.ts';

/** Sites refuse a browser that calls itself headless. Its own name is known only once it runs, too late for a flag. */
export async function usualUserAgent(blankPage: Page): Promise<string> {
  return (await blankPage.evaluate(() => navigator.userAgent)).replace('HeadlessChrome', 'Chrome');
}

/** What scripts read. This fails if a tab closes meanwhile, so it comes before the extension and its welcome page. */
export async function showUserAgent(context: BrowserContext, userAgent: string): Promise<void> {
  await context.addInitScript((name) => {
    Object.defineProperties(Navigator.prototype, {
      userAgent: { get: () => name },
      appVersion: { get: () => name.replace('Mozilla/', '') },
    });
  }, userAgent);
}

/**
 * Sends headers with every request to a page's own origin, until the work is done. They may hold a secret, so only
 * without any may the work be given `http` for an address that was typed with no scheme.
 */
export async function withHeaders<Result>(
  call: Call,
  { address, headers }: { address: TypedAddress; headers: Record<string, string> },
  work: (url: string) => Promise<Result>,
): Promise<Result> {
  if (Object.keys(headers).length === 0) return work(await call('workingAddress', address));
  const rule = await call('setHeaders', { headers, origin: new URL(address.url).origin });
  return work(address.url).finally(() => call('unsetHeaders', rule));
}
