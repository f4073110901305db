import { useEffect, useState } from 'preact/hooks';
import type { Rule } from '../../src/model/rules/rule.ts';
import { changeRules, loadRules, watchRules } from '../../src/platform/stored-rules.ts';
import { t } from '../../src/platform/text.ts';
import { reversalOf } from '../../src/rules/rule-edits.ts';
import { RulesError } from '../../src/rules/rules-error.ts';

type Edit = (rules: Rule[]) => Rule[];

export interface StoredRules {
  /** Absent until they are loaded. */
  rules?: Rule[];
  failure?: string;
  /** What was done last. */
  report?: string;
  /** Takes back the latest change that has not been taken back. */
  undo?: () => void;
  /** Resolves with whether the change was stored. */
  change: (report: string, edit: Edit) => Promise<boolean>;
}

/** The stored rules, kept current while the picker or another tab changes them, with undo for this page's changes. */
export function useRules(): StoredRules {
  const [rules, setRules] = useState<Rule[]>();
  const [failure, setFailure] = useState<string>();
  const [report, setReport] = useState<string>();
  const [reversals, setReversals] = useState<Edit[]>([]);
  useEffect(() => {
    const load = (): void => void loadRules().then(setRules, (error: unknown) => setFailure(failureText(error)));
    load();
    return watchRules(load);
  }, []);

  async function store(done: string, edit: Edit, remember: (reversal: Edit) => void): Promise<boolean> {
    try {
      const changed = await changeRules((before) => ({ before, rules: edit(before) }));
      setRules(changed.rules);
      remember(reversalOf(changed.before, changed.rules));
      setReport(done);
      setFailure(undefined);
      return true;
    } catch (error) {
      setFailure(failureText(error));
      return false;
    }
  }

  const latest = reversals.at(-1);
  const forget = (): void => setReversals((all) => all.filter((reversal) => reversal !== latest));
  return {
    rules,
    failure,
    report,
    undo: latest && (() => void store(t('rulesUndone'), latest, forget)),
    change: (done, edit) => store(done, edit, (reversal) => setReversals((all) => [...all, reversal])),
  };
}

export function failureText(error: unknown): string {
  return error instanceof RulesError ? t(error.key, ...error.values) : t('rulesFailed', String(error));
}
