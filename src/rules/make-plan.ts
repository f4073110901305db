import type { Plan } from '../model/rules/plan.ts';
import type { Rule } from '../model/rules/rule.ts';
import type { SaveRequest } from '../model/save.ts';
import type { Settings } from '../model/rules/settings.ts';
import { ALL_SITES, covering, siteOf, splitSite } from '../model/address/site.ts';
import { hiddenSelectors } from './hidden-selectors.ts';
import { addRules } from './merge-rules.ts';

export type PlanRequest = Omit<SaveRequest, 'source' | 'formats'>;

/** Adds up the settings and every rule that covers the address. The more specific rule has the last word. */
export function makePlan(url: string, rules: readonly Rule[], globalSettings: Settings, request: PlanRequest): Plan {
  const covers = covering(url);
  const matching = [...rules, ...(request.rules ?? [])]
    .filter((rule) => !rule.off && covers(rule.site))
    .sort(generalFirst);
  const sum = matching.reduce(addRules, { site: ALL_SITES });
  const settings = { ...globalSettings, ...sum.settings };
  settings.keepOriginalImages = request.keepOriginalImages ?? settings.keepOriginalImages;
  settings.deadlineSeconds = request.deadlineSeconds ?? settings.deadlineSeconds;
  settings.recordInLibrary = request.recordInLibrary ?? settings.recordInLibrary;
  const forThisSite = matching.filter(({ site }) => splitSite(site).host !== ALL_SITES);
  const expected = new Set(forThisSite.flatMap((rule) => rule.delete ?? []));
  const selectors = new Set([...(sum.delete ?? []), ...hiddenSelectors(sum.filters ?? [], url)]);
  for (const selector of request.spared ?? []) selectors.delete(selector);
  return {
    mode: request.mode,
    settings,
    deletions: Array.from(selectors, (selector) => ({ selector, expected: expected.has(selector) })),
    picks: request.deletions ?? [],
    removeCookieBanners:
      request.purpose === 'button' ? settings.removeCookieBanners : settings.removeCookieBannersUnattended,
    articleSelector: sum.article,
    nextPageSelector: sum.nextPage,
    links: sum.links ?? 'absolute',
    css: sum.css ?? '',
    descriptor: sum.descriptor,
    chapter: request.chapter,
  };
}

/** The site whose rule "this site's rule" means: the most specific that the user wrote for the page, or a new one. */
export function siteOfRule(url: string, rules: readonly Rule[]): string | undefined {
  const covers = covering(url);
  const isOnlyImported = ({ site: _site, filters, ...others }: Rule): boolean =>
    filters !== undefined && Object.keys(others).length === 0;
  const isOwn = (rule: Rule): boolean =>
    splitSite(rule.site).host !== ALL_SITES && covers(rule.site) && !isOnlyImported(rule);
  return rules.filter(isOwn).sort(generalFirst).at(-1)?.site ?? siteOf(url);
}

function generalFirst(one: Rule, other: Rule): number {
  const [a, b] = [splitSite(one.site), splitSite(other.site)];
  return a.host.length - b.host.length || a.path.length - b.path.length;
}
