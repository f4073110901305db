import browser from 'webextension-polyfill';
import suffixesScript from '../content/public-suffixes.ts?iife';

/** The picker and the script that lists links tell sites apart, and need this in the tab before them. */
export async function injectPublicSuffixes(tabId: number): Promise<void> {
  await browser.scripting.executeScript({ target: { tabId }, files: [`/${suffixesScript}`], injectImmediately: true });
}
