import * as v from 'valibot';
import type { Rule } from '../../src/model/rules/rule.ts';

/** A rule as its editor shows it. */
export type TypedRule = Omit<Rule, 'delete' | 'filters'> & { delete?: string; filters?: string };

/** What has been typed in one editor and not saved yet. */
export interface UnsavedEdit {
  id: string;
  /** Of the rule being edited. Empty for a new rule. */
  site: string;
  /** Only the fields that were touched. */
  typed: Partial<TypedRule>;
  /** Those fields as they were when first touched. */
  before: Partial<TypedRule>;
}

const PREFIX = 'unsaved-rule-';
const EditSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ id: v.string(), site: v.string(), typed: v.looseObject({}), before: v.looseObject({}) }),
);

export const typedOf = (rule: Rule): TypedRule => ({
  ...rule,
  delete: rule.delete?.join('\n'),
  filters: rule.filters?.join('\n'),
});

/** localStorage writes at once, so the last keystroke is kept even if the tab closes right after it. */
export function keepEdit(edit: UnsavedEdit): void {
  // JSON would drop a field that was cleared.
  const json = JSON.stringify(edit, (_, value: unknown) => value ?? null);
  localStorage.setItem(PREFIX + edit.id, json);
}

export function forgetEdit({ id }: UnsavedEdit): void {
  localStorage.removeItem(PREFIX + id);
}

export function unsavedEdits(): UnsavedEdit[] {
  return Object.entries(localStorage).flatMap(([key, stored]) => {
    const result = key.startsWith(PREFIX) ? v.safeParse(EditSchema, stored) : undefined;
    return result?.success ? [withoutNulls(result.output) as UnsavedEdit] : [];
  });
}

function withoutNulls(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, withoutNulls(inner)]));
}

export const newEdit = (site: string): UnsavedEdit => ({ id: crypto.randomUUID(), site, typed: {}, before: {} });
