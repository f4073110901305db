import type { Rule } from '../model/rules/rule.ts';
import { isSame, type ListName, LISTS, ruleOf, valuesOf, without } from './rule-parts.ts';

export interface ListEdit {
  list: ListName;
  added: string[];
  removed: string[];
}

/** An absent value is one that the rule does not set. */
export interface ValueEdit {
  name: string;
  from?: unknown;
  to?: unknown;
}

/** Every difference between two states of a rule. */
export interface RuleEdits {
  lists: ListEdit[];
  values: ValueEdit[];
}

export function editsBetween(before: Rule, after: Rule): RuleEdits {
  const [old, current] = [valuesOf(before), valuesOf(after)];
  const lists = LISTS.map((list) => ({
    list,
    added: without(after[list], before[list]),
    removed: without(before[list], after[list]),
  }));
  const names = new Set([...old.keys(), ...current.keys()]);
  const values = Array.from(names, (name) => ({ name, from: old.get(name), to: current.get(name) }));
  return {
    lists: lists.filter(({ added, removed }) => added.length + removed.length > 0),
    values: values.filter(({ from, to }) => !isSame(from, to)),
  };
}

export const isEmpty = ({ lists, values }: RuleEdits): boolean => lists.length + values.length === 0;

/** Makes edits to a rule that may have changed since they were made. What they do not touch stays as it is now. */
export function applyEdits(rule: Rule, edits: RuleEdits): Rule {
  const lists = { delete: rule.delete, filters: rule.filters };
  for (const { list, added, removed } of edits.lists)
    lists[list] = [...without(rule[list], removed), ...without(added, rule[list])];
  const values = valuesOf(rule);
  for (const { name, to } of edits.values) values.set(name, to);
  return ruleOf(rule.site, lists, values);
}

/** The values that were changed elsewhere since the edits were made, and that applying them would replace. */
export function overwrittenBy(rule: Rule, edits: RuleEdits): ValueEdit[] {
  const values = valuesOf(rule);
  return edits.values
    .filter(({ name, from, to }) => !isSame(values.get(name), from) && !isSame(values.get(name), to))
    .map(({ name, to }) => ({ name, from: values.get(name), to }));
}

/** Takes back a change to the rules, but nothing that has been changed since, in the same rule or another. */
export function reversalOf(before: readonly Rule[], after: readonly Rule[]): (rules: Rule[]) => Rule[] {
  const touched = new Set(Array.from(new Set(before).symmetricDifference(new Set(after)), ({ site }) => site));
  const [old, changed] = [bySite(before), bySite(after)];
  return (rules) => {
    const current = bySite(rules);
    for (const site of touched) {
      const now = current.get(site) ?? { site };
      const edits = editsBetween(changed.get(site) ?? { site }, old.get(site) ?? { site });
      const newer = new Set(overwrittenBy(now, edits).map(({ name }) => name));
      const reverted = applyEdits(now, { ...edits, values: edits.values.filter(({ name }) => !newer.has(name)) });
      if (old.has(site) || !isSame(reverted, { site })) current.set(site, reverted);
      else current.delete(site);
    }
    return [...current.values()];
  };
}

export const bySite = (rules: readonly Rule[]): Map<string, Rule> => new Map(rules.map((rule) => [rule.site, rule]));
