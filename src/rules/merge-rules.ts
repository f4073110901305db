import { type Rule, tidyRule } from '../model/rule.ts';

export interface MergedRules {
  rules: Rule[];
  added: Rule[];
  changed: Rule[];
  unchanged: number;
}

/** Selectors and CSS add up. Where there is room for one value only, the later rule wins. */
export function addRules(earlier: Rule, later: Rule): Rule {
  return tidyRule({
    ...earlier,
    ...tidyRule(later),
    delete: [...new Set([...(earlier.delete ?? []), ...(later.delete ?? [])])],
    css: addCss(earlier.css, later.css),
    settings: { ...earlier.settings, ...later.settings },
    descriptor: { ...earlier.descriptor, ...later.descriptor },
  });
}

/** Adds each incoming rule to the rule for its site. Merging the same rules again changes nothing. */
export function mergeRules(existing: readonly Rule[], incoming: readonly Rule[]): MergedRules {
  const before = new Map(existing.map((rule) => [rule.site, rule]));
  const after = new Map(before);
  for (const rule of incoming) {
    const earlier = after.get(rule.site);
    after.set(rule.site, earlier ? addRules(earlier, rule) : tidyRule(rule));
  }
  const sites = new Set(incoming.map((rule) => rule.site));
  const touched = [...after.values()].filter(({ site }) => sites.has(site));
  const added = touched.filter(({ site }) => !before.has(site));
  const changed = touched.filter((rule) => before.has(rule.site) && spelling(before.get(rule.site)) !== spelling(rule));
  return { rules: [...after.values()], added, changed, unchanged: touched.length - added.length - changed.length };
}

const spelling = (rule: Rule | undefined): string => JSON.stringify(rule && tidyRule(rule));

function addCss(earlier = '', later = ''): string {
  if (earlier.includes(later)) return earlier;
  return later.includes(earlier) ? later : `${earlier}\n${later}`;
}
