import browser from 'webextension-polyfill';
import { failureOf } from '../../src/fetch/exchange.ts';
import type { FetchFailure } from '../../src/model/archive/asset.ts';
import { connectionTroubleOf } from '../../src/platform/browser-differences.ts';
import { responseIn } from './tab-response.ts';

const { onBeforeRequest, onResponseStarted, onErrorOccurred } = browser.webRequest;
const { onUpdated, onRemoved } = browser.tabs;

export interface Navigation {
  /** Resolves when the latest page has loaded or failed. */
  ended(): Promise<void>;
  /** What is wrong with the latest page. One that has not answered yet counts as timed out. */
  failure(): FetchFailure | undefined;
  status(): number | undefined;
  /** Loads the latest page anew with all of its parts, unless it came from the server just now. */
  refresh(): Promise<void>;
  stop(): void;
}

/** Follows what a tab's top frame loads from now on. The page itself cannot tell an error from an article. */
export function followNavigation(tabId: number): Navigation {
  let end = Promise.withResolvers<void>();
  let failure: FetchFailure | undefined = { reason: 'timeout' };
  let status: number | undefined;
  let isFromServer = false;

  const onRequest = (): void => {
    const earlier = end;
    end = Promise.withResolvers();
    earlier.resolve(end.promise);
    [failure, status, isFromServer] = [{ reason: 'timeout' }, undefined, false];
  };
  const onResponse = (response: browser.WebRequest.OnResponseStartedDetailsType): void => {
    const { statusCode, responseHeaders = [], fromCache } = response;
    isFromServer = !fromCache && statusCode !== 304;
    const headers = new Headers();
    for (const { name, value = '' } of responseHeaders)
      if (/^(content-type|content-disposition|retry-after)$/i.test(name))
        headers.set(name, value.replace(/[^ -~]/g, ''));
    status = statusCode;
    // "Not modified" means that the browser shows the page from its cache.
    failure = status === 304 ? undefined : failureOf({ status, headers }, 'page');
    // A download leaves the tab blank.
    if (/^attachment/i.test(headers.get('content-disposition') ?? '')) failure ??= { reason: 'wrong-type' };
    if (failure) end.resolve();
    else void endIfLoaded();
  };
  const onError = ({ error }: { error: string }): void => {
    // A page that forwards while it is loading aborts its own request.
    if (/ABORTED/.test(error) && status !== undefined) return;
    if (status === undefined || !failure)
      failure = { reason: /REDIRECT/.test(error) ? 'too-many-redirects' : connectionTroubleOf(error) };
    end.resolve();
  };
  /** What a site's service worker answers, webRequest does not see. */
  const askThePage = async (): Promise<void> => {
    const asked = end;
    const response = await responseIn(tabId).catch(() => undefined);
    if (!response || asked !== end || failure?.reason !== 'timeout' || status !== undefined) return;
    status = response.status;
    failure = failureOf({ status: status ?? 200, headers: new Headers({ 'content-type': response.type }) }, 'page');
    if (failure) end.resolve();
  };
  /** Asks the tab, since events come in no fixed order: a busy Firefox tells of a request after its page has loaded. */
  const endIfLoaded = async (): Promise<void> => {
    const asked = end;
    const tab = await browser.tabs.get(tabId).catch(() => undefined);
    if (!tab?.url?.startsWith('http')) return;
    if (status === undefined) await askThePage();
    if (tab.status === 'complete' && asked === end) end.resolve();
  };
  const onTabChange = (id: number): void => {
    if (id === tabId) void endIfLoaded();
  };
  const onTabClosed = (id: number): void => {
    if (id !== tabId) return;
    failure = { reason: 'skipped' };
    end.resolve();
  };

  const filter: browser.WebRequest.RequestFilter = { urls: ['<all_urls>'], tabId, types: ['main_frame'] };
  onBeforeRequest.addListener(onRequest, filter);
  onResponseStarted.addListener(onResponse, filter, ['responseHeaders']);
  onErrorOccurred.addListener(onError, filter);
  onUpdated.addListener(onTabChange);
  onRemoved.addListener(onTabClosed);
  return {
    ended: () => end.promise,
    failure: () => failure,
    status: () => status,
    async refresh() {
      const isErrorPage = status !== undefined && status >= 400;
      if (isFromServer || (failure && !isErrorPage)) return;
      if (isErrorPage) {
        // The cache may keep an error too. Until the tab shows it, a reload would load the blank page before it.
        end = Promise.withResolvers();
        await endIfLoaded();
        await end.promise;
      }
      await browser.tabs.reload(tabId, { bypassCache: true });
      onRequest();
      await endIfLoaded();
      await end.promise;
    },
    stop() {
      onBeforeRequest.removeListener(onRequest);
      onResponseStarted.removeListener(onResponse);
      onErrorOccurred.removeListener(onError);
      onUpdated.removeListener(onTabChange);
      onRemoved.removeListener(onTabClosed);
      // Ends a wait for the page to fill.
      failure = { reason: 'skipped' };
    },
  };
}
