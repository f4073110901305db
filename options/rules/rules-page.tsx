import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type optionsMessages from '../../_locales/en/options.json';
import type messages from '../../_locales/en/rules.json';
import type { Rule } from '../../src/model/rule.ts';
import { texts } from '../../src/platform/text.ts';
import { mergeRules } from '../../src/rules/merge-rules.ts';
import { parseRulesFile } from '../../src/rules/rules-file.ts';
import { exportRules } from './export-rules.ts';
import { ImportPreview, type RulesImport } from './import-preview.tsx';
import { RuleEditor } from './rule-editor.tsx';
import { RuleList } from './rule-list.tsx';
import { siteName } from './rule-row.tsx';
import { failureText, useRules } from './use-rules.ts';
import './rules.css';

const { t } = texts<typeof messages & typeof optionsMessages>();

type Task = { editing: Rule } | { importing: RulesImport };

export function RulesPage(): JSX.Element {
  const { rules, failure, report, undo, change } = useRules();
  const [task, setTask] = useState<Task>();
  const [refusal, setRefusal] = useState<string>();
  const fileInput = useRef<HTMLInputElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);

  // The popup links to `#rules?site=example.com`.
  const linkedSite = new URLSearchParams(location.hash.split('?')[1]).get('site');
  useEffect(() => {
    if (rules && linkedSite)
      setTask({ editing: rules.find(({ site }) => site === linkedSite) ?? { site: linkedSite } });
  }, [linkedSite, rules === undefined]);

  // When the focused control goes, as a deleted row does, the keyboard goes on from the top, where Undo is.
  useLayoutEffect(() => {
    if (document.activeElement === document.body && (report || task)) heading.current?.focus();
  }, [report, task]);

  const begin = (next?: Task): void => {
    setRefusal(undefined);
    setTask(next);
  };
  const finish = (stored: boolean): void => void (stored && begin());

  async function readFile(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    if (!file) return;
    try {
      begin({ importing: { name: file.name, ...parseRulesFile(legacyHookDecode(await file.bytes(), 'utf-8')) } });
    } catch (error) {
      setRefusal(t('rulesImportRefused', file.name, failureText(error)));
    }
    input.value = '';
  }

  function saveRule(rule: Rule, formerSite: string): void {
    const joins = rule.site !== formerSite && rules?.some(({ site }) => site === rule.site);
    const others = (all: Rule[]): Rule[] => all.filter(({ site }) => site !== formerSite);
    const done = t(joins ? 'rulesSavedInto' : 'rulesSaved', siteName(rule.site));
    void change(done, (all) => mergeRules(others(all), [rule]).rules).then(finish);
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
            <button class="primary" onClick={() => begin({ editing: { site: '' } })}>
              {t('rulesAdd')}
            </button>
          </>
        )}
        <input ref={fileInput} type="file" hidden onChange={({ currentTarget }) => void readFile(currentTarget)} />
      </div>
      {(refusal ?? failure) && (
        <p class="notice bad" role="alert">
          {refusal ?? failure}
        </p>
      )}
      <div class="report" role="status">
        {report && !task && (
          <p class="notice row">
            <span class="grow">{report}</span>
            {undo && <button onClick={undo}>{t('rulesUndo')}</button>}
          </p>
        )}
      </div>
      {!rules && !failure && <p class="empty">{t('rulesLoading')}</p>}
      {task && 'editing' in task && (
        <RuleEditor
          key={task.editing.site}
          rule={task.editing}
          onSave={(rule) => saveRule(rule, task.editing.site)}
          onCancel={() => begin()}
        />
      )}
      {rules && task && 'importing' in task && (
        <ImportPreview
          file={task.importing}
          existing={rules}
          onConfirm={(done) => void change(done, (all) => mergeRules(all, task.importing.rules).rules).then(finish)}
          onCancel={() => begin()}
        />
      )}
      {/* Hidden and not removed, so that the search is still there after an edit. */}
      <div class="stack" hidden={Boolean(task)}>
        {rules && <RuleList rules={rules} change={change} onEdit={(editing) => begin({ editing })} />}
      </div>
    </div>
  );
}
