import browser from 'webextension-polyfill';
import { withoutCredentials } from '../../src/model/address/credentials.ts';
import type { FailureCode } from '../../src/model/failure.ts';
import type { SaveRequest } from '../../src/model/save.ts';
import { withoutFragment } from '../../src/model/address/fragment.ts';
import { pageChannel } from '../../src/platform/page-channel.ts';
import { noteRefusal } from '../../src/platform/refusals.ts';
import { addressInTab } from '../../src/platform/tab-address.ts';
import { loadPageAt } from '../../src/store/library/pages.ts';
import { planFor } from '../rules/plan-for.ts';
import type { Outcome } from '../save/hand-over.ts';
import { isOwnTab } from '../save/rendered-tab.ts';
import { save, type SaveControl } from '../save/save.ts';
import { lastCopyOfVisit, noteCopyOfVisit } from './copy-of-visit.ts';
import { isShorterThanKnown } from './shorter-copy.ts';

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
  { continuesVisit, ...why }: Pick<SaveRequest, 'trigger' | 'tags'> & { continuesVisit?: boolean },
): Promise<void> {
  const address = await addressInTab(tabId, url);
  // The save reports a database that does not answer.
  if ((await loadPageAt(address).catch(() => undefined))?.deletedAt) return;
  const request: SaveRequest = {
    ...why,
    source: { tabId },
    purpose: 'background',
    mode: 'page',
    formats: ['html'],
    ifChanged: {},
  };
  // Two saves of one page take turns, so that the second is compared with the first.
  const outcome = await navigator.locks.request(`automatic ${address}`, async () => {
    if (why.trigger !== 'visit') return saveWhileAt(tabId, url, request);
    const supersedes = continuesVisit ? await lastCopyOfVisit(tabId, address) : undefined;
    const saved = await saveVisited(tabId, url, address, { ...request, supersedes });
    await noteCopyOfVisit(tabId, address, saved.copy?.kept?.listed?.version.id ?? supersedes);
    return saved;
  });
  if ('failure' in outcome && !NOTHING_LOST.includes(outcome.failure.code))
    await noteRefusal('automatic', { ...outcome.failure, url: withoutCredentials(address) });
}

/** A copy that an earlier one shows to be cut is made again, so that its file says so too. */
async function saveVisited(tabId: number, url: string, address: string, request: SaveRequest): Promise<Outcome> {
  let isShorter = false;
  const outcome = await saveWhileAt(tabId, url, request, async ({ details }) => {
    isShorter = await isShorterThanKnown(details, address).catch(() => false);
    return !isShorter;
  });
  if (!isShorter) return outcome;
  // The next save reports a page that has gone.
  await pageChannel
    .inFrame(tabId)
    .call('expectMore')
    .catch(() => undefined);
  return saveWhileAt(tabId, url, request);
}

async function saveWhileAt(
  tabId: number,
  url: string,
  request: SaveRequest,
  accepts?: SaveControl['accepts'],
): Promise<Outcome> {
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
  // The first progress comes once the page has been read, and from then on the tab may move on.
  return save(request, { cancel: left.signal, onProgress: stopChecking, accepts }).finally(stopChecking);
}
