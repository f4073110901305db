import browser from 'webextension-polyfill';
import type { Navigation } from './tab-navigation.ts';

/** Waits until a selector matches in a tab's page, or in the one that it forwards to. False once the tab has failed. */
export async function untilMatched(tabId: number, selector: string, navigation: Navigation): Promise<boolean> {
  const injection = { target: { tabId }, injectImmediately: true, func: matchInPage, args: [selector] };
  while (!navigation.failure()) {
    const [top] = await browser.scripting.executeScript(injection).catch(() => []);
    if (top?.result === true) return true;
    await navigation.ended();
  }
  return false;
}

/** Runs in the page. It also resolves when the page is left, since the caller would otherwise wait for ever. */
function matchInPage(selector: string): Promise<boolean> {
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const check = (): void => {
    if (document.querySelector(selector)) resolve(true);
  };
  const observer = new MutationObserver(check);
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  addEventListener('pagehide', () => resolve(false));
  check();
  return promise.finally(() => observer.disconnect());
}
