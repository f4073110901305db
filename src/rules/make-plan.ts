import type { Plan } from '../model/plan.ts';
import type { Rule } from '../model/rule.ts';
import type { SaveOrder } from '../model/save.ts';
import type { Settings } from '../model/settings.ts';
import { ALL_SITES, covering, splitSite } from '../model/site.ts';
import { addRules } from './merge-rules.ts';

export type PlanOrder = Pick<SaveOrder, 'mode' | 'format' | 'unattended' | 'deletions' | 'rules'>;

/** Adds up the settings and every rule that covers the address. The more specific rule has the last word. */
export function makePlan(url: string, rules: readonly Rule[], globalSettings: Settings, order: PlanOrder): Plan {
  const covers = covering(url);
  const matching = [...rules, ...(order.rules ?? [])]
    .filter((rule) => !rule.off && covers(rule.site))
    .sort(generalFirst);
  const sum = matching.reduce(addRules, { site: ALL_SITES });
  const settings = { ...globalSettings, ...sum.settings };
  if (order.format !== 'html') settings.keepOriginalImages = true;
  const once = order.deletions ?? [];
  const forThisSite = matching.filter(({ site }) => splitSite(site).host !== ALL_SITES);
  const expected = new Set([...forThisSite.flatMap((rule) => rule.delete ?? []), ...once]);
  const selectors = new Set([...(sum.delete ?? []), ...once]);
  return {
    mode: order.mode,
    settings,
    deletions: Array.from(selectors, (selector) => ({ selector, expected: expected.has(selector) })),
    removeCookieBanners: order.unattended ? settings.removeCookieBannersUnattended : settings.removeCookieBanners,
    articleSelector: sum.article,
    nextPageSelector: sum.nextPage,
    links: sum.links ?? 'absolute',
    css: sum.css ?? '',
    descriptor: sum.descriptor,
  };
}

function generalFirst(one: Rule, other: Rule): number {
  const [a, b] = [splitSite(one.site), splitSite(other.site)];
  return a.host.length - b.host.length || a.path.length - b.path.length;
}
