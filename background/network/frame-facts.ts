import browser from 'webextension-polyfill';
import { SENT_HEADERS } from '../../src/platform/browser-differences.ts';
import { pageChannel } from '../../src/platform/page-channel.ts';

/** What only a tab's frames know about their own requests. Each answer is `undefined` where the frame cannot tell. */
export interface FrameFacts {
  usesImage(frameId: number, url: string): Promise<boolean | undefined>;
  usesSheet(frameId: number, url: string): Promise<boolean | undefined>;
  /** Whether the frame came over a protocol that carries many requests on one connection. */
  isMultiplexed(frameId: number): Promise<boolean | undefined>;
  /** The Referer that the frame sends to an address. Empty for none. */
  referrerSent(frameId: number, url: URL): Promise<string | undefined>;
}

let testRequests = 0;

export function frameFacts(tabId: number): FrameFacts {
  const imagesInUse = new Map<number, Promise<string[] | undefined>>();

  async function ask<Answer>(
    frameId: number,
    func: (url: string) => Answer | Promise<Answer>,
    url = '',
  ): Promise<Answer | undefined> {
    const [injection] = await browser.scripting
      .executeScript({ target: { tabId, frameIds: [frameId] }, func, args: [url], injectImmediately: true })
      .catch(() => []);
    return (injection?.result ?? undefined) as Answer | undefined;
  }

  /** No script can read a policy that came in a header, so the frame starts a request and we look at what it sends. */
  async function referrerSent(frameId: number, url: URL): Promise<string | undefined> {
    const testUrl = new URL(`#stillpage-trial-${++testRequests}`, url);
    const { promise: seen, resolve } = Promise.withResolvers<string>();
    const onSend = (details: browser.WebRequest.OnSendHeadersDetailsType): void => {
      if (!details.url.endsWith(testUrl.hash)) return;
      resolve(details.requestHeaders?.find(({ name }) => name.toLowerCase() === 'referer')?.value ?? '');
    };
    const { onSendHeaders } = browser.webRequest;
    onSendHeaders.addListener(onSend, { urls: [`*://${url.hostname}/*`], tabId }, SENT_HEADERS);
    const sentBy = (start: (url: string) => Promise<void>): Promise<string | undefined> =>
      Promise.race([seen, ask(frameId, start, testUrl.href).then(() => undefined)]);
    try {
      // In Firefox the page's Content-Security-Policy binds us too, and one that forbids fetch() often allows images.
      return (await sentBy(tryFetch)) ?? (await sentBy(tryImage));
    } finally {
      onSendHeaders.removeListener(onSend);
    }
  }

  async function usesImage(frameId: number, url: string): Promise<boolean | undefined> {
    const list = imagesInUse.getOrInsertComputed(frameId, () =>
      pageChannel
        .inFrame(tabId, frameId)
        .call('imagesInUse')
        .catch(() => undefined),
    );
    return (await list)?.includes(url);
  }

  const usesSheet: FrameFacts['usesSheet'] = (frameId, url) =>
    pageChannel
      .inFrame(tabId, frameId)
      .call('isSheetInUse', url)
      .catch(() => undefined);

  return { usesImage, usesSheet, isMultiplexed: (frameId) => ask(frameId, usesHttp2Or3), referrerSent };
}

/** Runs in the page. */
function usesHttp2Or3(): boolean {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return /^h[23]/.test(navigation?.nextHopProtocol ?? '');
}

/** Runs in the page. The request has no cookies and follows no redirect, and the cache usually answers it. */
async function tryFetch(url: string): Promise<void> {
  const init = { method: 'HEAD', credentials: 'omit', redirect: 'manual', cache: 'force-cache' } as const;
  await fetch(url, init).catch(() => undefined);
}

/** Runs in the page. */
async function tryImage(url: string): Promise<void> {
  const image = Object.assign(document.createElement('img'), { crossOrigin: 'anonymous', src: url });
  await image.decode().catch(() => undefined);
}
