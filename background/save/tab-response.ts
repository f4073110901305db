import browser from 'webextension-polyfill';

export interface TabResponse {
  type: string;
  /** Absent where the page has since gone to another route, or did not come from the web. */
  status?: number;
  /** A page knows only of redirects within its own origin, and not from where. */
  isRedirected?: boolean;
}

/** What a tab's page knows of the answer that it came in. Rejects where the page cannot be read. */
export async function responseIn(tabId: number): Promise<TabResponse | undefined> {
  const [top] = await browser.scripting.executeScript({
    target: { tabId },
    injectImmediately: true,
    func: ownResponse,
  });
  return (top?.result ?? undefined) as TabResponse | undefined;
}

/** Runs in the page. */
function ownResponse(): TabResponse | undefined {
  if (document.URL === 'about:blank') return undefined;
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const type = document.contentType;
  if (!navigation || navigation.name.split('#')[0] !== document.URL.split('#')[0]) return { type };
  return { type, status: navigation.responseStatus || undefined, isRedirected: navigation.redirectCount > 0 };
}
