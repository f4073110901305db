import { parseFilter } from '../model/library/filter.ts';
import { type Rule, tidyRule } from '../model/rules/rule.ts';
import { ALL_SITES } from '../model/address/site.ts';
import { bySite, editsBetween, isEmpty } from './rule-edits.ts';
import { ruleOf, valuesOf, without } from './rule-parts.ts';

/**
 * What an import does where a site has a rule already: leave the rule as it is, add to it and keep its values, or add
 * to it and take the incoming values.
 */
export const MERGE_WAYS = ['leave', 'add', 'replace'] as const;
export type MergeWay = (typeof MERGE_WAYS)[number];

export interface MergedRules {
  rules: Rule[];
  added: Rule[];
  changed: Rule[];
  unchanged: number;
}

/** Selectors, filters and CSS add up. For any other field, the later rule wins. */
export function addRules(earlier: Rule, later: Rule): Rule {
  const lists = { delete: union(earlier.delete, later.delete), filters: union(earlier.filters, later.filters) };
  const values = new Map([...valuesOf(earlier), ...valuesOf(later)]);
  return ruleOf(later.site, lists, values.set('css', addCss(earlier.css, later.css)));
}

/** Adds each incoming rule to the rule for its site. Merging the same rules again changes nothing. */
export function mergeRules(existing: readonly Rule[], incoming: readonly Rule[], way: MergeWay): MergedRules {
  const rules = bySite(existing);
  const merged: MergedRules = { rules: [], added: [], changed: [], unchanged: 0 };
  for (const [site, forSite] of Map.groupBy(incoming, (rule) => rule.site)) {
    const [own, theirs] = [rules.get(site), tidyRule(forSite.reduce(addRules))];
    const rule = own ? mergeRule(own, theirs, way) : theirs;
    if (own && isEmpty(editsBetween(own, rule))) {
      merged.unchanged++;
      continue;
    }
    merged[own ? 'changed' : 'added'].push(rule);
    rules.set(site, rule);
  }
  return { ...merged, rules: [...rules.values()] };
}

function mergeRule(own: Rule, incoming: Rule, way: MergeWay): Rule {
  if (way === 'leave') return own;
  // Format 1 stored a list's selectors in `delete`, where its exceptions do not reach. They become filters again.
  const sum = addRules({ ...own, delete: without(own.delete, newlyHidden(own, incoming)) }, incoming);
  if (way === 'replace') return sum;
  const values = new Map([...valuesOf(sum), ...valuesOf(own), ['css', sum.css], ['off', own.off]]);
  return ruleOf(own.site, { delete: sum.delete, filters: sum.filters }, values);
}

/** The selectors that the incoming filters hide on the whole of the rule's site. */
function newlyHidden(own: Rule, incoming: Rule): string[] {
  return without(incoming.filters, own.filters).flatMap((line) => {
    const filter = parseFilter(line);
    const isForSite = filter?.excluded.length === 0 && (filter.domains[0] ?? ALL_SITES) === own.site;
    return isForSite && filter.type === 'hide' ? [filter.selector] : [];
  });
}

const union = (one: string[] = [], other: string[] = []): string[] => [...new Set([...one, ...other])];

function addCss(earlier = '', later = ''): string {
  if (earlier.includes(later)) return earlier;
  return later.includes(earlier) ? later : `${earlier}\n${later}`;
}
