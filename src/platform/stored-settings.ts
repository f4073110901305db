import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { DEFAULT_SETTINGS, type Settings, SettingsSchema } from '../model/rules/settings.ts';
import { watchKey } from './watch-key.ts';

const KEY = 'settings';
const VERSION = 1;
const StoredSchema = v.object({ version: v.literal(VERSION), changed: v.record(v.string(), v.unknown()) });

export async function loadSettings(): Promise<Settings> {
  const stored = (await browser.storage.local.get(KEY))[KEY];
  const changed = v.is(StoredSchema, stored) ? Object.entries(stored.changed) : [];
  // One bad value costs only itself.
  const valid = changed.filter(([name, value]) => v.is(SettingsSchema, { [name]: value }));
  return v.parse(SettingsSchema, Object.fromEntries(valid));
}

/** Calls back after each change, until the returned function is called. */
export function watchSettings(onChange: () => void): () => void {
  return watchKey(browser.storage.local, KEY, () => onChange());
}

/** Stores only what differs from the defaults, so that a better default reaches everyone. */
export async function changeSettings(changes: Partial<Settings>): Promise<Settings> {
  return navigator.locks.request(KEY, async () => {
    const settings = v.parse(SettingsSchema, { ...(await loadSettings()), ...changes });
    const changed = Object.entries(settings).filter(
      ([name, value]) => value !== DEFAULT_SETTINGS[name as keyof Settings],
    );
    await browser.storage.local.set({ [KEY]: { version: VERSION, changed: Object.fromEntries(changed) } });
    return settings;
  });
}
