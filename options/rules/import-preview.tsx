import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Rule } from '../../src/model/rules/rule.ts';
import { count, t } from '../../src/platform/text.ts';
import type { SkippedLine } from '../../src/rules/filter-list.ts';
import { MERGE_WAYS, mergeRules, type MergeWay } from '../../src/rules/merge-rules.ts';
import { bySite, editsBetween } from '../../src/rules/rule-edits.ts';
import { useFocus } from '../../src/ui/use-focus.ts';
import { EditLines, ShowMore } from './edit-lines.tsx';
import { siteName } from './rule-row.tsx';
import type { StoredRules } from './use-rules.ts';
import './rules.css';

export interface RulesImport {
  name: string;
  rules: Rule[];
  skipped: SkippedLine[];
}

interface Props {
  file: RulesImport;
  existing: Rule[];
  /** What to do, until the user chooses otherwise, with the rules that the file has too. */
  suggested: MergeWay;
  change: StoredRules['change'];
  onClose: () => void;
}

/** Shows every change that an import would make, and makes them when asked. */
export function ImportPreview({ file, existing, suggested, change, onClose }: Props): JSX.Element {
  const [way, setWay] = useState(suggested);
  const own = useMemo(() => bySite(existing), [existing]);
  const differing = useMemo(() => mergeRules(existing, file.rules, 'replace').changed, [existing, file]);
  const { rules, added, changed, unchanged } = useMemo(
    () => mergeRules(existing, file.rules, way),
    [existing, file, way],
  );
  const hasNews = added.length + changed.length > 0;

  async function confirm(): Promise<void> {
    if (await change(t('rulesImported', added.length, changed.length), (all) => mergeRules(all, file.rules, way).rules))
      onClose();
  }

  return (
    <section class="card stack import-preview" aria-labelledby="import-title">
      <h2 id="import-title" class="one-line">
        {t('rulesImportTitle', file.name)}
      </h2>
      {differing.length > 0 && (
        <fieldset class="stack">
          <legend>{differenceText(differing)}</legend>
          {MERGE_WAYS.map((choice) => (
            <label key={choice} class="switch">
              <input type="radio" name="way" checked={way === choice} onChange={() => setWay(choice)} />
              {t(`rulesImportWay_${choice}`)}
            </label>
          ))}
        </fieldset>
      )}
      <p role="status">
        <b>
          {t(
            unchanged > 0 ? 'rulesImportCountsUnchanged' : 'rulesImportCounts',
            added.length,
            changed.length,
            unchanged,
          )}
        </b>
      </p>
      {hasNews && (
        <Changes
          label={t('rulesImportChanges')}
          rules={[...changed, ...added]}
          before={own}
          heading={(site) => t(own.has(site) ? 'rulesImportChanged' : 'rulesImportNew', siteName(site))}
        />
      )}
      <Untaken rules={rules} file={file} />
      {file.skipped.length > 0 && <SkippedLines skipped={file.skipped} />}
      <div class="row">
        <button class="primary" ref={useFocus(hasNews)} disabled={!hasNews} onClick={() => void confirm()}>
          {t('rulesImportConfirm')}
        </button>
        <button onClick={onClose}>{t('ruleCancel')}</button>
      </div>
    </section>
  );
}

function differenceText([first, ...others]: Rule[]): string {
  if (first && others.length === 0) return t('rulesImportDifferOne', siteName(first.site));
  return count('rulesImportDiffer', others.length + 1);
}

/** What else would change with the file's values. */
function Untaken({ rules, file }: { rules: Rule[]; file: RulesImport }): JSX.Element | null {
  const kept = useMemo(() => bySite(rules), [rules]);
  const { changed } = useMemo(() => mergeRules(rules, file.rules, 'replace'), [rules, file]);
  if (changed.length === 0) return null;
  return (
    <div class="notice">
      <Changes
        label={t('rulesImportUntaken')}
        rules={changed}
        before={kept}
        heading={(site) => t('rulesImportUntakenFor', siteName(site))}
      />
    </div>
  );
}

interface ChangesProps {
  label: string;
  rules: Rule[];
  before: Map<string, Rule>;
  heading: (site: string) => string;
}

function Changes({ label, rules, before, heading }: ChangesProps): JSX.Element {
  return (
    <div class="stack long" role="group" aria-label={label} tabIndex={0}>
      <ShowMore items={rules} atFirst={20}>
        {(rule) => (
          <div key={rule.site}>
            <p>
              <b>{heading(rule.site)}</b>
            </p>
            <EditLines edits={editsBetween(before.get(rule.site) ?? { site: rule.site }, rule)} />
          </div>
        )}
      </ShowMore>
    </div>
  );
}

function SkippedLines({ skipped }: { skipped: SkippedLine[] }): JSX.Element {
  const byReason = useMemo(() => [...Map.groupBy(skipped, ({ reason }) => reason)], [skipped]);
  return (
    <div>
      <p class="warn">{count('rulesImportSkipped', skipped.length)}</p>
      {byReason.map(([reason, lines]) => {
        const label = t(`rulesSkipped_${reason}`, lines.length);
        return (
          <details key={reason} class="small">
            <summary>{label}</summary>
            <div class="long" role="group" aria-label={label} tabIndex={0}>
              <ShowMore items={lines} atFirst={20}>
                {({ line, text }) => (
                  <p key={line} class="one-line" title={text}>
                    <span class="muted">{t('rulesSkippedLine', line)}</span> <code>{text}</code>
                  </p>
                )}
              </ShowMore>
            </div>
          </details>
        );
      })}
    </div>
  );
}
