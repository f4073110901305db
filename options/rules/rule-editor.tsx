import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import * as v from 'valibot';
import { type Rule, RuleSchema } from '../../src/model/rules/rule.ts';
import { ALL_SITES } from '../../src/model/address/site.ts';
import { t } from '../../src/platform/text.ts';
import { editsBetween, overwrittenBy, type RuleEdits } from '../../src/rules/rule-edits.ts';
import { Trouble } from '../../src/ui/trouble.tsx';
import { DescriptorEditor } from '../descriptors/descriptor-editor.tsx';
import { EditLines } from './edit-lines.tsx';
import { CssField, FiltersField, SelectorField, SiteField } from './rule-fields.tsx';
import { siteName } from './rule-row.tsx';
import { SettingOverrides } from './setting-overrides.tsx';
import { forgetEdit, keepEdit, typedOf, type TypedRule, type UnsavedEdit } from './unsaved-edits.ts';

interface Props {
  /** As it is stored now, with whatever the picker or another tab has changed. With an empty site for a new rule. */
  rule: Rule;
  start: UnsavedEdit;
  /** Resolves with whether the edits were stored. */
  onSave: (site: string, edits: RuleEdits) => Promise<boolean>;
  onClose: () => void;
}

export function RuleEditor({ rule, start, onSave, onClose }: Props): JSX.Element {
  const [edit, setEdit] = useState(() => ({ ...start, id: crypto.randomUUID() }));
  const [refused, setRefused] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector(rule.site ? 'textarea' : 'input')?.focus(), []);
  // The edit is stored under a new id, since the editor that began it may still be open in another tab.
  useLayoutEffect(() => {
    if (Object.keys(edit.typed).length > 0) keepEdit(edit);
  }, [edit]);
  useLayoutEffect(() => forgetEdit(start), []);

  const stored = useMemo(() => typedOf(rule), [rule]);
  const typed = { ...stored, ...edit.typed };
  const result = v.safeParse(RuleSchema, typed);
  const before = v.safeParse(RuleSchema, { ...stored, ...edit.before, site: ALL_SITES });
  const edits = result.success && editsBetween(before.success ? before.output : rule, result.output);
  const overwritten = edits ? overwrittenBy(rule, edits) : [];

  function change(changes: Partial<TypedRule>): void {
    const touched = Object.keys(changes).map((field) => [field, stored[field as keyof TypedRule]] as const);
    setEdit((current) => ({
      ...current,
      typed: { ...current.typed, ...changes },
      before: { ...Object.fromEntries(touched), ...current.before },
    }));
  }

  function close(): void {
    forgetEdit(edit);
    onClose();
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (edits) void onSave(result.output.site, edits).then((isStored) => isStored && close());
    else setRefused(true);
  }

  return (
    <form ref={form} class="card stack rule-editor" aria-labelledby="rule-title" onSubmit={submit}>
      <h2 id="rule-title" class="one-line">
        {rule.site ? t('ruleFor', siteName(rule.site)) : t('ruleNew')}
      </h2>
      {Object.keys(start.typed).length > 0 && <p class="notice">{t('ruleResumed')}</p>}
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
      {typed.filters !== undefined && <FiltersField value={typed.filters} onInput={(filters) => change({ filters })} />}
      <details open={(rule.descriptor ?? start.typed.descriptor) !== undefined}>
        <summary>{t('ruleDescriptor')}</summary>
        <DescriptorEditor
          descriptor={typed.descriptor}
          site={typed.site}
          onChange={(descriptor) => change({ descriptor })}
        />
      </details>
      {overwritten.length > 0 && (
        <div class="notice warn" role="alert">
          <p>{t('ruleChangedElsewhere')}</p>
          <EditLines edits={{ lists: [], values: overwritten }} />
        </div>
      )}
      {refused && !result.success && (
        <Trouble text={v.getDotPath(result.issues[0]) === 'site' ? t('ruleSiteInvalid') : result.issues[0].message} />
      )}
      <div class="row">
        <button class="primary">{t('ruleSave')}</button>
        <button type="button" onClick={close}>
          {t('ruleCancel')}
        </button>
      </div>
    </form>
  );
}
