import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type messages from '../../_locales/en/rules.json';
import type { Rule } from '../../src/model/rule.ts';
import { texts } from '../../src/platform/text.ts';
import { mergeRules } from '../../src/rules/merge-rules.ts';
import { useFocus } from '../../src/ui/use-focus.ts';
import { ruleSummary, siteName } from './rule-row.tsx';

const { t, count } = texts<typeof messages>();

const RULES_SHOWN = 8;

export interface RulesImport {
  name: string;
  rules: Rule[];
  skipped: number;
}

interface Props {
  file: RulesImport;
  existing: Rule[];
  onConfirm: (report: string) => void;
  onCancel: () => void;
}

export function ImportPreview({ file, existing, onConfirm, onCancel }: Props): JSX.Element {
  const { added, changed, unchanged } = useMemo(() => mergeRules(existing, file.rules), [existing, file]);
  const counts = t('rulesImportCounts', added.length, changed.length);
  const differences = [
    ...changed.map((rule) => ({ rule, label: t('rulesImportChanged') })),
    ...added.map((rule) => ({ rule, label: t('rulesImportNew') })),
  ];
  const hasNews = differences.length > 0;
  return (
    <section class="card stack" aria-labelledby="import-title">
      <h2 id="import-title" class="one-line">
        {t('rulesImportTitle', file.name)}
      </h2>
      <p>
        <b>{counts}</b>
        {unchanged > 0 && `, ${t('rulesImportUnchanged', unchanged)}`}
      </p>
      {file.skipped > 0 && <p class="warn">{count('rulesImportSkipped', file.skipped)}</p>}
      <ul class="plain-list small">
        {differences.slice(0, RULES_SHOWN).map(({ rule, label }) => (
          <li key={rule.site} class="one-line">
            {label}: <b>{siteName(rule.site)}</b> <span class="muted">{ruleSummary(rule)}</span>
          </li>
        ))}
        {differences.length > RULES_SHOWN && <li>{t('rulesImportMore', differences.length - RULES_SHOWN)}</li>}
      </ul>
      <div class="row">
        <button
          class="primary"
          ref={useFocus(hasNews)}
          disabled={!hasNews}
          onClick={() => onConfirm(t('rulesImported', counts))}
        >
          {t('rulesImportConfirm')}
        </button>
        <button ref={useFocus(!hasNews)} onClick={onCancel}>
          {t('ruleCancel')}
        </button>
      </div>
    </section>
  );
}
