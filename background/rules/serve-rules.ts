import * as v from 'valibot';
import browser from 'webextension-polyfill';
import pickerScript from '../../content/picker.ts?iife';
import suffixesScript from '../../content/public-suffixes.ts?iife';
import type { Trial } from '../../src/model/rules/picker.ts';
import { siteOf } from '../../src/model/address/site.ts';
import type { Sender } from '../../src/platform/channel.ts';
import { pickerChannel, picksChannel } from '../../src/platform/picker-channel.ts';
import { changeRules, loadRulesFor } from '../../src/platform/stored-rules.ts';
import { mergeRules } from '../../src/rules/merge-rules.ts';
import { saveEnded, saveTab } from '../save/tab-saves.ts';
import { callOffscreen } from '../offscreen-document.ts';

const PicksSchema = v.object({
  selectors: v.array(v.string()),
  stored: v.array(v.string()),
  switchOn: v.optional(v.boolean()),
});

// Which tabs have a picker open is kept in session storage, since picking can take longer than the worker lives.
const { session } = browser.storage;
const keyOf = (tabId: number): string => `picker-${tabId}`;

export function serveRules(): void {
  pickerChannel.serve({ open: openPicker });
  picksChannel.serve({ trial: tryOnLibrary, finish: savePicks });
}

async function openPicker(tabId: number): Promise<void> {
  await session.set({ [keyOf(tabId)]: true });
  await browser.scripting.executeScript({
    target: { tabId },
    files: [`/${suffixesScript}`, `/${pickerScript}`],
    injectImmediately: true,
  });
}

/** The tab that sent a message, if the picker is open in it. */
async function pickingTab({ tab }: Sender): Promise<{ tabId: number; url: string; incognito: boolean }> {
  if (tab?.id === undefined || !(keyOf(tab.id) in (await session.get(keyOf(tab.id)))))
    throw new Error('The picker is not open in this tab.');
  return { tabId: tab.id, url: tab.url ?? '', incognito: tab.incognito };
}

async function tryOnLibrary(selector: unknown, sender: Sender): Promise<Trial> {
  const { url, incognito } = await pickingTab(sender);
  // Nothing from the library enters a private window.
  if (incognito) return { tried: 0, pages: [] };
  return callOffscreen('trial', { selector: v.parse(v.string(), selector), url });
}

async function savePicks(picks: unknown, sender: Sender): Promise<{ ruleIsOff: string[] } | undefined> {
  const { selectors, stored, switchOn } = v.parse(PicksSchema, picks);
  const { tabId, url } = await pickingTab(sender);
  const site = siteOf(url);
  if (site && stored.length > 0) {
    const off = (await loadRulesFor(url)).find((rule) => rule.site === site && rule.off);
    if (off && switchOn === undefined) return { ruleIsOff: off.delete ?? [] };
    await changeRules((rules) => {
      const switched = rules.map((rule) => (switchOn && rule.site === site ? { ...rule, off: false } : rule));
      return mergeRules(switched, [{ site, delete: stored }], 'add');
    });
  }
  await session.remove(keyOf(tabId));
  void saveWhenFree(tabId, selectors);
  return undefined;
}

/** A tab has one save at a time. */
async function saveWhenFree(tabId: number, deletions: string[]): Promise<void> {
  await saveEnded(tabId);
  await saveTab({ tabId, mode: 'page', format: 'html', deletions });
}
