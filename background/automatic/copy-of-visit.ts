/** The last copy of each tab's visit. In session storage, because the worker may stop while the user is reading. */
import * as v from 'valibot';
import browser from 'webextension-polyfill';

const CopySchema = v.object({ address: v.string(), id: v.number() });

const { session } = browser.storage;
const keyOf = (tabId: number): string => `visit-${tabId}`;

export async function lastCopyOfVisit(tabId: number, address: string): Promise<number | undefined> {
  const copy = (await session.get(keyOf(tabId)))[keyOf(tabId)];
  return v.is(CopySchema, copy) && copy.address === address ? copy.id : undefined;
}

export function noteCopyOfVisit(tabId: number, address: string, id: number | undefined): Promise<void> {
  return id === undefined ? session.remove(keyOf(tabId)) : session.set({ [keyOf(tabId)]: { address, id } });
}
