import browser from 'webextension-polyfill';
import { withoutCredentials } from '../../src/model/address/credentials.ts';
import type { FailureCode } from '../../src/model/failure.ts';
import { addressKey } from '../../src/model/library/library-page.ts';
import type { SaveRequest } from '../../src/model/save.ts';
import { noteRefusal } from '../../src/platform/refusals.ts';
import { retag } from '../../src/store/library/page-edits.ts';
import { read } from '../../src/store/database.ts';
import { pagesAt } from '../../src/store/library/pages.ts';
import { planFor } from '../rules/plan-for.ts';
import { isOwnTab } from '../save/rendered-tab.ts';
import { save } from '../save/save.ts';

/** The user has moved on, or there was no page to keep. */
const NOTHING_LOST: FailureCode[] = ['cancelled', 'page-gone', 'error-page', 'not-found', 'browser-page', 'web-store'];

/** A site whose rule keeps it out of the library is not saved unasked either. */
export async function isSavable({ id = -1, url = '', incognito }: browser.Tabs.Tab): Promise<boolean> {
  return !incognito && !(await isOwnTab(id)) && (await planFor(url)).settings.recordInLibrary;
}

/** Saves a tab without touching it, if its page has changed. It gives up if the tab leaves `address` before it is read. */
export async function saveOpenTab(
  tabId: number,
  address: string,
  why: Pick<SaveRequest, 'trigger' | 'tags'>,
): Promise<void> {
  const left = new AbortController();
  const checkAddress = (id: number, _: unknown, { url = '' }: browser.Tabs.Tab): void => {
    if (id === tabId && addressKey(url) !== address) left.abort();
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

  if ('failure' in outcome) {
    const { failure } = outcome;
    if (!NOTHING_LOST.includes(failure.code))
      await noteRefusal('automatic', { ...failure, url: withoutCredentials(address) });
  } else if (!outcome.copy.kept) await addTags(outcome.copy.meta.url, why.tags);
}

/** A page that was seen during a recording belongs to it, even if it gave no new version. */
async function addTags(url: string, tags: string[] = []): Promise<void> {
  const pages = await read(['pages'], (stores) => pagesAt(stores, url));
  const ids = pages.filter((page) => tags.some((tag) => !page.tags.includes(tag))).map(({ id }) => id);
  if (ids.length > 0) await retag(ids, { add: tags });
}
