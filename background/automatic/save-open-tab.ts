import browser from 'webextension-polyfill';
import { withoutCredentials } from '../../src/model/address/credentials.ts';
import type { FailureCode } from '../../src/model/failure.ts';
import type { SaveRequest } from '../../src/model/save.ts';
import { withoutFragment } from '../../src/model/address/fragment.ts';
import { noteRefusal } from '../../src/platform/refusals.ts';
import { addressInTab } from '../../src/platform/tab-address.ts';
import { loadPageAt } from '../../src/store/library/pages.ts';
import { planFor } from '../rules/plan-for.ts';
import { isOwnTab } from '../save/rendered-tab.ts';
import { save } from '../save/save.ts';

/** The user has moved on, or there was no page to keep. */
const NOTHING_LOST: FailureCode[] = ['cancelled', 'page-gone', 'error-page', 'not-found', 'browser-page', 'web-store'];

/** A site whose rule keeps it out of the library is not saved unasked either. */
export async function isSavable({ id = -1, url = '', incognito }: browser.Tabs.Tab): Promise<boolean> {
  return !incognito && !(await isOwnTab(id)) && (await planFor(url)).settings.recordInLibrary;
}

/** Saves a tab without touching it, unless its page is in the bin. It gives up if the tab leaves `url` before it is read. */
export async function saveOpenTab(
  tabId: number,
  url: string,
  why: Pick<SaveRequest, 'trigger' | 'tags'>,
): Promise<void> {
  const address = await addressInTab(tabId, url);
  // The save reports a database that does not answer.
  if ((await loadPageAt(address).catch(() => undefined))?.deletedAt) return;
  const left = new AbortController();
  // If only the fragment changes, the copy is listed under the page that the tab shows by then.
  const checkAddress = (id: number, _: unknown, tab: browser.Tabs.Tab): void => {
    if (id === tabId && withoutFragment(tab.url ?? '') !== withoutFragment(url)) left.abort();
  };
  const stopChecking = (): void => browser.tabs.onUpdated.removeListener(checkAddress);
  browser.tabs.onUpdated.addListener(checkAddress);
  await browser.tabs.get(tabId).then(
    (tab) => checkAddress(tabId, {}, tab),
    () => left.abort(),
  );
  const request: SaveRequest = {
    ...why,
    source: { tabId },
    purpose: 'background',
    mode: 'page',
    formats: ['html'],
    ifChanged: {},
  };
  // Two saves of one page take turns, so that the second is compared with the first. The first progress comes once
  // the page has been read, and from then on the tab may move on.
  const outcome = await navigator.locks.request(`automatic ${address}`, () =>
    save(request, { cancel: left.signal, onProgress: stopChecking }),
  );
  stopChecking();

  if ('failure' in outcome && !NOTHING_LOST.includes(outcome.failure.code))
    await noteRefusal('automatic', { ...outcome.failure, url: withoutCredentials(address) });
}
