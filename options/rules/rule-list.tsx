import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { type Rule, tidyRule } from '../../src/model/rules/rule.ts';
import { ALL_SITES, covering, parseSite } from '../../src/model/address/site.ts';
import { t } from '../../src/platform/text.ts';
import { RuleRow, siteName } from './rule-row.tsx';
import type { StoredRules } from './use-rules.ts';

/** An imported list may hold many thousands of sites. */
const ROWS_AT_A_TIME = 50;

interface Props {
  rules: Rule[];
  change: StoredRules['change'];
  onEdit: (site: string) => void;
}

export function RuleList({ rules, change, onEdit }: Props): JSX.Element {
  const [query, setQuery] = useState('');
  const [limit, setLimit] = useState(ROWS_AT_A_TIME);
  const sorted = useMemo(() => rules.toSorted((a, b) => (a.site < b.site ? -1 : 1)), [rules]);
  const found = useMemo(() => search(sorted, query.trim().toLowerCase()), [sorted, query]);
  if (rules.length === 0) return <p class="card empty">{t('rulesEmpty')}</p>;

  const switchRule = (site: string, on: boolean): void =>
    void change(t(on ? 'rulesSwitchedOn' : 'rulesSwitchedOff', siteName(site)), (all) =>
      all.map((rule) => (rule.site === site ? tidyRule({ ...rule, off: !on }) : rule)),
    );
  const deleteRule = (site: string): void =>
    void change(t('rulesDeleted', siteName(site)), (all) => all.filter((rule) => rule.site !== site));

  return (
    <>
      <input
        type="search"
        value={query}
        placeholder={t('rulesSearch')}
        aria-label={t('rulesSearch')}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
      />
      {found.length === 0 ? (
        <p class="card empty">{t('rulesNoMatch', query)}</p>
      ) : (
        <ul class="plain-list card rule-list">
          {found.slice(0, limit).map((rule) => (
            <RuleRow
              key={rule.site}
              rule={rule}
              onSwitch={(on) => switchRule(rule.site, on)}
              onEdit={() => onEdit(rule.site)}
              onDelete={() => deleteRule(rule.site)}
            />
          ))}
        </ul>
      )}
      {found.length > limit && (
        <button onClick={() => setLimit(limit + ROWS_AT_A_TIME)}>{t('rulesShowMore', found.length - limit)}</button>
      )}
    </>
  );
}

/** By any text in a rule. A pasted address finds the rules for its site. */
function search(rules: Rule[], query: string): Rule[] {
  if (!query) return rules;
  const covers = covering(`https://${parseSite(query) ?? ''}`);
  const holdsQuery = (rule: Rule): boolean =>
    [siteName(rule.site), rule.delete, rule.filters, rule.article, rule.nextPage, rule.css]
      .join('\n')
      .toLowerCase()
      .includes(query);
  return rules.filter((rule) => holdsQuery(rule) || (!rule.site.startsWith(ALL_SITES) && covers(rule.site)));
}
