import * as v from 'valibot';
import browser from 'webextension-polyfill';
import type { Rule } from '../model/rules/rule.ts';
import { covering } from '../model/address/site.ts';
import { listedRules, parseRule, serialiseRules } from '../rules/rules-file.ts';
import { watchKey } from './watch-key.ts';

/** Holds the text of a rules file. The browser hands over a long list much faster as text than as objects. */
const KEY = 'rules';
const { local } = browser.storage;
const HasSiteSchema = v.object({ site: v.string() });

/** Rejects with a RulesError if a newer version stored them, so nothing here ever overwrites those. */
export async function loadRules(): Promise<Rule[]> {
  return (await loadUnchecked()).map(parseRule);
}

/** Only the rules that cover an address: a save need not wait while a long imported list is checked. */
export async function loadRulesFor(url: string): Promise<Rule[]> {
  const covers = covering(url);
  return (await loadUnchecked()).filter((rule) => !v.is(HasSiteSchema, rule) || covers(rule.site)).map(parseRule);
}

/** Changes are made one at a time, each to the latest rules, whichever page or worker makes them. */
export function changeRules<Change extends { rules: Rule[] }>(change: (rules: Rule[]) => Change): Promise<Change> {
  return navigator.locks.request(KEY, async () => {
    const changed = change(await loadRules());
    await local.set({ [KEY]: serialiseRules(changed.rules) });
    return changed;
  });
}

/** Calls back after each change, until the returned function is called. */
export function watchRules(onChange: () => void): () => void {
  return watchKey(local, KEY, () => onChange());
}

async function loadUnchecked(): Promise<unknown[]> {
  const stored = await local.get({ [KEY]: '[]' });
  return listedRules(JSON.parse(String(stored[KEY])));
}
