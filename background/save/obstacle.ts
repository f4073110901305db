import browser from 'webextension-polyfill';
import type { SaveErrorCode } from '../../src/model/save.ts';
import { isAddonStore } from '../../src/platform/browser-differences.ts';

const READABLE_SCHEMES = ['https:', 'http:', 'file:'];

/** Why a tab cannot be saved, if it cannot. */
export async function obstacleIn(tabId: number): Promise<SaveErrorCode | undefined> {
  const tab = await browser.tabs.get(tabId).catch(() => undefined);
  if (!tab) return 'page-gone';
  // The browser shows us no address for its own pages.
  const url = URL.parse(tab.url ?? '');
  if (!url || !READABLE_SCHEMES.includes(url.protocol)) return 'browser-page';
  if (isAddonStore(url)) return 'web-store';
  if (url.protocol === 'file:' && !(await browser.extension.isAllowedFileSchemeAccess())) return 'file-access';
  try {
    const [top] = await browser.scripting.executeScript({
      target: { tabId },
      injectImmediately: true,
      func: () => document.contentType,
    });
    return top?.result === 'application/pdf' ? 'pdf' : undefined;
  } catch (error) {
    if (/error page/i.test(String(error))) return 'error-page';
    return /\.pdf$/i.test(url.pathname) ? 'pdf' : 'site-access';
  }
}
