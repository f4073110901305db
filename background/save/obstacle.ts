import browser from 'webextension-polyfill';
import { failureOf } from '../../src/fetch/exchange.ts';
import { PDF_TYPE } from '../../src/model/archive/pdf.ts';
import { type Failure, failureOfFetch } from '../../src/model/failure.ts';
import { isAddonStore } from '../../src/platform/browser-differences.ts';
import { hasSiteAccess } from '../../src/platform/site-access.ts';
import { responseIn, type TabResponse } from './tab-response.ts';

const READABLE_SCHEMES = ['https:', 'http:', 'file:'];

/** Why a tab cannot be saved, if it cannot. */
export async function obstacleIn(tabId: number): Promise<Failure | undefined> {
  const content = await contentOfTab(tabId);
  return 'code' in content ? content : undefined;
}

/** What a tab has to save, or why it has nothing. Someone who is looking at a server's error page may want to keep it. */
export async function contentOfTab(tabId: number, { unattended = false } = {}): Promise<TabResponse | Failure> {
  const tab = await browser.tabs.get(tabId).catch(() => undefined);
  if (!tab) return { code: 'page-gone' };
  // The browser shows us no address for its own pages, nor for a site that we may not read.
  const url = URL.parse(tab.url ?? '');
  if (!url && !(await hasSiteAccess())) return { code: 'site-access' };
  if (!url || !READABLE_SCHEMES.includes(url.protocol)) return { code: 'browser-page' };
  if (isAddonStore(url)) return { code: 'web-store' };
  if (url.protocol === 'file:' && !(await browser.extension.isAllowedFileSchemeAccess()))
    return { code: 'file-access' };
  // A PDF has to be fetched again.
  const pdf = url.protocol === 'file:' ? ({ code: 'pdf' } as const) : { type: PDF_TYPE };
  try {
    const response = (await responseIn(tabId)) ?? { type: 'text/html' };
    const { type, status = 200 } = response;
    if (type === PDF_TYPE) return pdf;
    const failure = unattended && status >= 400 ? failureOf({ status, headers: new Headers() }, 'page') : undefined;
    return failure ? failureOfFetch(failure) : response;
  } catch (error) {
    if (/error page/i.test(String(error))) return { code: 'error-page' };
    // Firefox lets no script into its viewer.
    return /[./]pdf($|\/)/i.test(url.pathname) ? pdf : { code: 'site-access' };
  }
}
