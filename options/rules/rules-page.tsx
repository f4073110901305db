import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Rule } from '../../src/model/rules/rule.ts';
import { LIMITS } from '../../src/model/limits.ts';
import { MEGABYTE } from '../../src/model/rules/settings.ts';
import { RulesError } from '../../src/rules/rules-error.ts';
import { BROWSER } from '../../src/platform/browser-differences.ts';
import { t } from '../../src/platform/text.ts';
import { isSelector } from '../../src/rules/is-selector.ts';
import { mergeRules } from '../../src/rules/merge-rules.ts';
import { applyEdits, type RuleEdits } from '../../src/rules/rule-edits.ts';
import { parseRulesFile } from '../../src/rules/rules-file.ts';
import { Trouble } from '../../src/ui/trouble.tsx';
import { exportRules } from './export-rules.ts';
import { ImportPreview, type RulesImport } from './import-preview.tsx';
import { RuleEditor } from './rule-editor.tsx';
import { RuleList } from './rule-list.tsx';
import { siteName } from './rule-row.tsx';
import { newEdit, type UnsavedEdit, unsavedEdits } from './unsaved-edits.ts';
import { failureText, useRules } from './use-rules.ts';
import './rules.css';

type Task = { editing: UnsavedEdit } | { importing: RulesImport };

export function RulesPage(): JSX.Element {
  const { rules, failure, report, undo, change } = useRules();
  const [task, setTask] = useState<Task>();
  const [refusal, setRefusal] = useState<string>();
  const fileInput = useRef<HTMLInputElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);

  // The popup links to `#rules?site=example.com`.
  const linkedSite = new URLSearchParams(location.hash.split('?')[1]).get('site');
  useEffect(() => {
    if (rules && linkedSite) edit(linkedSite);
  }, [linkedSite, rules === undefined]);

  // When the focused control goes, as a deleted row does, the keyboard goes on from the top, where Undo is.
  useLayoutEffect(() => {
    if (document.activeElement === document.body && (report || task)) heading.current?.focus();
  }, [report, task]);

  const begin = (next?: Task): void => {
    setRefusal(undefined);
    setTask(next);
  };

  /** Goes on with the site's unsaved edit, if there is one. */
  function edit(site: string): void {
    begin({ editing: unsavedEdits().find((unsaved) => unsaved.site === site) ?? newEdit(site) });
  }

  async function readFile(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    if (!file) return;
    try {
      if (file.size > LIMITS.textFile * MEGABYTE) throw new RulesError('rulesFileTooLarge', String(LIMITS.textFile));
      const text = legacyHookDecode(await file.bytes(), 'utf-8');
      begin({ importing: { name: file.name, ...parseRulesFile(text, { browser: BROWSER, isSelector }) } });
    } catch (error) {
      setRefusal(t('rulesImportRefused', file.name, failureText(error)));
    }
    input.value = '';
  }

  function saveRule(formerSite: string, site: string, edits: RuleEdits): Promise<boolean> {
    const joins = site !== formerSite && rules?.some((rule) => rule.site === site);
    return change(t(joins ? 'rulesSavedInto' : 'rulesSaved', siteName(site)), (all) => {
      const others = all.filter((rule) => rule.site !== formerSite);
      return mergeRules(others, [applyEdits({ ...ruleFor(formerSite, all), site }, edits)], 'replace').rules;
    });
  }

  return (
    <div class="stack rules">
      <div class="row">
        <div class="grow">
          <h1 ref={heading} tabIndex={-1}>
            {t('navRules')}
          </h1>
          <p class="muted">{t('rulesIntro')}</p>
        </div>
        {rules && !task && (
          <>
            <button onClick={() => fileInput.current?.click()}>{t('rulesImport')}</button>
            <button disabled={rules.length === 0} onClick={() => exportRules(rules)}>
              {t('rulesExportAll')}
            </button>
            <button class="primary" onClick={() => edit('')}>
              {t('rulesAdd')}
            </button>
          </>
        )}
        <input ref={fileInput} type="file" hidden onChange={({ currentTarget }) => void readFile(currentTarget)} />
      </div>
      <Trouble text={refusal ?? failure} />
      <div class="report" role="status">
        {report && !task && (
          <p class="notice row">
            <span class="grow">{report}</span>
            {undo && <button onClick={undo}>{t('rulesUndo')}</button>}
          </p>
        )}
      </div>
      {!rules && !failure && <p class="empty">{t('rulesLoading')}</p>}
      {rules &&
        !task &&
        unsavedEdits().map((unsaved) => (
          <p key={unsaved.id} class="notice warn row">
            <span class="grow">{unsaved.site ? t('rulesUnsaved', siteName(unsaved.site)) : t('rulesUnsavedNew')}</span>
            <button onClick={() => begin({ editing: unsaved })}>{t('rulesContinue')}</button>
          </p>
        ))}
      {rules && task && 'editing' in task && (
        <RuleEditor
          key={task.editing.id}
          rule={ruleFor(task.editing.site, rules)}
          start={task.editing}
          onSave={(site, edits) => saveRule(task.editing.site, site, edits)}
          onClose={() => begin()}
        />
      )}
      {rules && task && 'importing' in task && (
        <ImportPreview file={task.importing} existing={rules} suggested="add" change={change} onClose={() => begin()} />
      )}
      {/* Hidden and not removed, so that the search is still there after an edit. */}
      <div class="stack" hidden={Boolean(task)}>
        {rules && <RuleList rules={rules} change={change} onEdit={edit} />}
      </div>
    </div>
  );
}

const ruleFor = (site: string, rules: Rule[]): Rule => rules.find((rule) => rule.site === site) ?? { site };
