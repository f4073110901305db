import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { type Automatic, AutomaticSchema } from '../model/automatic/automatic.ts';
import { watchKey } from './watch-key.ts';

const KEY = 'automatic';
const VERSION = 1;
const StoredSchema = v.looseObject({ version: v.literal(VERSION) });

/** Whatever cannot be read is off. */
export async function loadAutomatic(): Promise<Automatic> {
  const stored = (await browser.storage.local.get(KEY))[KEY];
  return v.parse(AutomaticSchema, v.is(StoredSchema, stored) ? stored : {});
}

export function changeAutomatic(change: (current: Automatic) => Partial<Automatic>): Promise<void> {
  return navigator.locks.request(KEY, async () => {
    const current = await loadAutomatic();
    await browser.storage.local.set({ [KEY]: { ...current, ...change(current), version: VERSION } });
  });
}

/** Calls back after each change, until the returned function is called. */
export function watchAutomatic(onChange: () => void): () => void {
  return watchKey(browser.storage.local, KEY, () => onChange());
}
