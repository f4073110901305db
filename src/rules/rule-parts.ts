import { type Rule, tidyRule } from '../model/rules/rule.ts';

/** The fields that hold a list, whose entries are added and removed one by one. */
export const LISTS = ['delete', 'filters'] as const;
export type ListName = (typeof LISTS)[number];

/** The fields that hold several values, each with a name. */
const GROUPS = new Set(['settings', 'descriptor']);

/** A rule's fields that are not lists, by names such as `article` and `settings.fileName`. */
export type Values = Map<string, unknown>;

export function valuesOf(rule: Rule): Values {
  const { site: _site, delete: _delete, filters: _filters, ...fields } = tidyRule(rule);
  const entries = Object.entries(fields).flatMap(([field, value]): [string, unknown][] =>
    GROUPS.has(field) ? Object.entries(value).map(([name, inner]) => [`${field}.${name}`, inner]) : [[field, value]],
  );
  return new Map(entries.filter(([, value]) => value !== undefined));
}

export function ruleOf(site: string, lists: Pick<Rule, ListName>, values: Values): Rule {
  const fields: Record<string, unknown> = {};
  for (const [path, value] of values) {
    const [field = path, name] = path.split('.');
    fields[field] = name ? { ...(fields[field] as object), [name]: value } : value;
  }
  return tidyRule({ site, ...lists, ...fields });
}

export const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** The entries of a list that another lacks. */
export function without(list: readonly string[] = [], others: readonly string[] = []): string[] {
  const known = new Set(others);
  return list.filter((entry) => !known.has(entry));
}
