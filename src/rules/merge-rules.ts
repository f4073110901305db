import { type Rule, tidyRule } from '../model/rule.ts';

export interface MergedRules {
  rules: Rule[];
  added: number;
  changed: number;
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
    descriptor: later.descriptor ? { ...earlier.descriptor, ...later.descriptor } : earlier.descriptor,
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
  const counts = { added: 0, changed: 0, unchanged: 0 };
  for (const site of new Set(incoming.map((rule) => rule.site))) {
    const earlier = before.get(site);
    if (!earlier) counts.added++;
    else counts[JSON.stringify(tidyRule(earlier)) === JSON.stringify(after.get(site)) ? 'unchanged' : 'changed']++;
  }
  return { rules: [...after.values()], ...counts };
}

function addCss(earlier = '', later = ''): string {
  if (earlier.includes(later)) return earlier;
  return later.includes(earlier) ? later : `${earlier}\n${later}`;
}
