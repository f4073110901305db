import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useMemo, useState } from 'preact/hooks';
import { parseFilter } from '../../src/model/library/filter.ts';
import { splitSelectors } from '../../src/model/rules/selector-list.ts';
import { ALL_SITES, parseSite, splitSite } from '../../src/model/address/site.ts';
import { t } from '../../src/platform/text.ts';
import { isSelector } from '../../src/rules/is-selector.ts';

const FAULTS_SHOWN = 20;

interface Typed {
  value: string | undefined;
  onInput: (value: string) => void;
}

interface FieldTexts {
  label: string;
  example: string;
  /** For a field of several lines. */
  rows?: number;
}

export function SiteField({ required, ...typed }: Typed & { required: boolean }): JSX.Element {
  const site = parseSite(typed.value ?? '');
  const invalid = !site && (required || Boolean(typed.value?.trim()));
  return (
    <Field {...typed} label={t('ruleSite')} example="example.com" invalid={invalid}>
      <p class={invalid ? 'bad' : 'muted'}>{site ? coverage(site) : t('ruleSiteHelp')}</p>
    </Field>
  );
}

function coverage(site: string): string {
  const { host, path } = splitSite(site);
  if (host === ALL_SITES) return t(path ? 'ruleSiteCoversAllPath' : 'ruleSiteCoversAll', path);
  return t(path ? 'ruleSiteCoversPath' : 'ruleSiteCovers', host, path);
}

export function SelectorField({ help, ...field }: Typed & FieldTexts & { help: string }): JSX.Element {
  const { value = '' } = field;
  const invalid = useMemo(() => splitSelectors(value).filter((selector) => !isSelector(selector)), [value]);
  return (
    <Field {...field} invalid={invalid.length > 0}>
      <p class="muted">{help}</p>
      {invalid.slice(0, FAULTS_SHOWN).map((selector) => (
        <p key={selector} class="bad">
          {t('ruleBadSelector')} <code>{selector}</code>
        </p>
      ))}
    </Field>
  );
}

export function FiltersField(typed: Typed): JSX.Element {
  const { value = '' } = typed;
  const invalid = useMemo(() => value.split('\n').filter((line) => line.trim() && !parseFilter(line.trim())), [value]);
  return (
    <Field {...typed} label={t('ruleFilters')} example="example.com##.ad" rows={5} invalid={invalid.length > 0}>
      <p class="muted">{t('ruleFiltersHelp')}</p>
      {invalid.slice(0, FAULTS_SHOWN).map((line) => (
        <p key={line} class="bad">
          {t('ruleBadFilter')} <code>{line}</code>
        </p>
      ))}
    </Field>
  );
}

export function CssField(typed: Typed): JSX.Element {
  const { value = '' } = typed;
  const [warnings, setWarnings] = useState<string[]>([]);
  useEffect(() => void cssWarnings(value).then(setWarnings), [value]);
  return (
    <Field {...typed} label={t('ruleCss')} example="body { font-size: 18px }" rows={3} invalid={false}>
      {warnings.map((warning, index) => (
        <p key={index} class="warn">
          {warning}
        </p>
      ))}
      {warnings.length > 0 && <p class="muted">{t('ruleCssKept')}</p>}
    </Field>
  );
}

/** Only warnings, since the validator also objects to some CSS that is newer than it is. */
async function cssWarnings(css: string): Promise<string[]> {
  const { validate } = await import('csstree-validator');
  return validate(css)
    .slice(0, FAULTS_SHOWN)
    .map(({ line, message }) => t('ruleCssWarning', line, message));
}

function Field(props: Typed & FieldTexts & { invalid: boolean; children: ComponentChildren }): JSX.Element {
  const { label, example, rows, value = '', invalid, onInput, children } = props;
  const id = useId();
  const control = {
    id,
    dir: 'ltr' as const,
    value,
    placeholder: example,
    spellcheck: false,
    'aria-invalid': invalid,
    'aria-describedby': `${id}-notes`,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onInput(currentTarget.value),
  };
  return (
    <div class="stack rule-field">
      <label for={id}>{label}</label>
      {rows ? <textarea rows={rows} {...control} /> : <input {...control} />}
      <div id={`${id}-notes`} class="small" aria-live="polite">
        {children}
      </div>
    </div>
  );
}
