import type { JSX } from 'preact';
import type { Rule } from '../../src/model/rules/rule.ts';
import { ALL_SITES } from '../../src/model/address/site.ts';
import { count, t } from '../../src/platform/text.ts';
import { isSelector } from '../../src/rules/is-selector.ts';
import { exportRules } from './export-rules.ts';

/** More would not fit on the line. */
const SELECTORS_SHOWN = 20;

export const siteName = (site: string): string => (site === ALL_SITES ? t('rulesAllSites') : site);

interface Props {
  rule: Rule;
  onSwitch: (on: boolean) => void;
  onEdit: () => void;
  onDelete: () => void;
}

export function RuleRow({ rule, onSwitch, onEdit, onDelete }: Props): JSX.Element {
  const name = siteName(rule.site);
  const selectors = [...(rule.delete ?? []), rule.article, rule.nextPage];
  const invalid = selectors.filter((selector) => selector && !isSelector(selector)).length;
  // After Delete, the second click of a double click falls on the row that has moved up.
  const action = (key: 'rulesEdit' | 'rulesExport' | 'rulesDelete', onClick: () => void): JSX.Element => (
    <button aria-label={t(`${key}One`, name)} onClick={({ detail: clicks }) => clicks <= 1 && onClick()}>
      {t(key)}
    </button>
  );
  return (
    <li class="row" data-site={rule.site}>
      <input
        type="checkbox"
        checked={!rule.off}
        aria-label={t('rulesOn', name)}
        onChange={({ currentTarget }) => onSwitch(currentTarget.checked)}
      />
      <div class="grow">
        <p class="one-line">
          <b class={rule.off ? 'muted' : ''}>
            <bdi>{name}</bdi>
          </b>
          {rule.off && <span class="tag small">{t('rulesOff')}</span>}
          {invalid > 0 && <span class="tag small bad">{count('rulesInvalid', invalid)}</span>}
        </p>
        <p class="one-line muted small">{ruleSummary(rule)}</p>
      </div>
      {action('rulesEdit', onEdit)}
      {action('rulesExport', () => exportRules([rule], name))}
      {action('rulesDelete', onDelete)}
    </li>
  );
}

function ruleSummary(rule: Rule): string {
  const { delete: selectors, filters, article, nextPage, links, css, settings, descriptor } = rule;
  const parts = [
    selectors && t('rulesSummaryDelete', selectors.slice(0, SELECTORS_SHOWN).join(', ')),
    filters && count('rulesSummaryFilters', filters.length),
    article && t('rulesSummaryArticle', article),
    nextPage && t('rulesSummaryNextPage', nextPage),
    links === 'text' && t('rulesSummaryLinks'),
    links === 'absolute' && t('rulesSummaryLinksAbsolute'),
    css && t('rulesSummaryCss'),
    settings && count('rulesSummarySettings', Object.keys(settings).length),
    descriptor && t('rulesSummaryDescriptor'),
  ];
  return parts.filter(Boolean).join(' · ') || t('rulesSummaryNothing');
}
