import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import * as v from 'valibot';
import type messages from '../../_locales/en/rules.json';
import { type Rule, RuleSchema } from '../../src/model/rule.ts';
import { texts } from '../../src/platform/text.ts';
import { DescriptorEditor } from '../descriptors/descriptor-editor.tsx';
import { CssField, SelectorField, SiteField } from './rule-fields.tsx';
import { siteName } from './rule-row.tsx';
import { SettingOverrides } from './setting-overrides.tsx';

const { t } = texts<typeof messages>();

interface Props {
  /** With an empty site for a new rule. */
  rule: Rule;
  onSave: (rule: Rule) => void;
  onCancel: () => void;
}

export function RuleEditor({ rule, onSave, onCancel }: Props): JSX.Element {
  const [typed, setTyped] = useState({ ...rule, delete: rule.delete?.join('\n') });
  const [refused, setRefused] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const change = (changes: Partial<typeof typed>): void => setTyped((current) => ({ ...current, ...changes }));
  useLayoutEffect(() => form.current?.querySelector(rule.site ? 'textarea' : 'input')?.focus(), []);
  const result = v.safeParse(RuleSchema, typed);

  function submit(event: Event): void {
    event.preventDefault();
    if (result.success) return onSave(result.output);
    setRefused(true);
  }

  return (
    <form ref={form} class="card stack rule-editor" aria-labelledby="rule-title" onSubmit={submit}>
      <h2 id="rule-title" class="one-line">
        {rule.site ? t('ruleFor', siteName(rule.site)) : t('ruleNew')}
      </h2>
      <SiteField value={typed.site} required={refused} onInput={(site) => change({ site })} />
      <SelectorField
        label={t('ruleDelete')}
        help={t('ruleDeleteHelp')}
        example={'nav\n.comments'}
        rows={5}
        value={typed.delete}
        onInput={(selectors) => change({ delete: selectors })}
      />
      <div class="side-by-side">
        <SelectorField
          label={t('ruleArticle')}
          help={t('ruleArticleHelp')}
          example=".story-body"
          value={typed.article}
          onInput={(article) => change({ article })}
        />
        <SelectorField
          label={t('ruleNextPage')}
          help={t('ruleNextPageHelp')}
          example="a.next-page"
          value={typed.nextPage}
          onInput={(nextPage) => change({ nextPage })}
        />
      </div>
      <label class="setting-value">
        <b>{t('ruleLinks')}</b>
        <select
          value={typed.links ?? ''}
          onChange={({ currentTarget }) => change({ links: (currentTarget.value || undefined) as Rule['links'] })}
        >
          <option value="">{t('ruleLinksInherit')}</option>
          <option value="absolute">{t('ruleLinksAbsolute')}</option>
          <option value="text">{t('ruleLinksText')}</option>
        </select>
      </label>
      <CssField value={typed.css} onInput={(css) => change({ css })} />
      <SettingOverrides overrides={typed.settings} onChange={(settings) => change({ settings })} />
      <details open={rule.descriptor !== undefined}>
        <summary>{t('ruleDescriptor')}</summary>
        <DescriptorEditor
          descriptor={typed.descriptor}
          site={typed.site}
          onChange={(descriptor) => change({ descriptor })}
        />
      </details>
      {refused && !result.success && (
        <p class="notice bad" role="alert">
          {v.getDotPath(result.issues[0]) === 'site' ? t('ruleSiteInvalid') : result.issues[0].message}
        </p>
      )}
      <div class="row">
        <button class="primary">{t('ruleSave')}</button>
        <button type="button" onClick={onCancel}>
          {t('ruleCancel')}
        </button>
      </div>
    </form>
  );
}
