import type { JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { FILE_NAME_FIELDS, fileName } from '../../src/export/file-name.ts';
import type { PageMeta } from '../../src/model/archive/archive.ts';
import { t } from '../../src/platform/text.ts';

const FIELDS = Object.keys(FILE_NAME_FIELDS).map((field) => `{${field}}`);

const SAMPLE: PageMeta = {
  url: 'https://example.com/',
  title: t('settingsSampleTitle'),
  author: t('settingsSampleAuthor'),
  series: t('settingsSampleSeries'),
  chapter: '12',
  savedAt: new Date().toISOString(),
  encoding: 'UTF-8',
};

interface Props {
  template: string;
  /** The name is for the browser's downloads folder, not for a destination. */
  isForDownloads?: boolean;
  onChange: (template: string) => void;
}

export function FileNameField({ template, isForDownloads, onChange }: Props): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  const atFocus = useRef(template);
  const previewId = useId();
  const shown = typed ?? template;
  const isEmpty = shown.trim() === '';
  const name = fileName(shown, SAMPLE, 'html');
  // The browser's downloads API writes "_" for each "%" of a name.
  const preview = isForDownloads ? name.replaceAll('%', '_') : name;
  const unknown = shown.match(/\{[^{}]*\}/g)?.find((field) => !FIELDS.includes(field));

  const commit = (value: string): void => {
    setTyped(value);
    // A name that is deleted letter by letter must not stay as its first letter.
    onChange(value.trim() ? value : atFocus.current);
  };
  const insert = (field: string): void => {
    const box = input.current;
    if (!box) return;
    box.setRangeText(field, box.selectionStart ?? 0, box.selectionEnd ?? 0, 'end');
    box.focus();
    commit(box.value);
  };

  return (
    <div class="stack file-name">
      <label class="stack">
        {t('setting_fileName')}
        <input
          ref={input}
          dir="ltr"
          value={shown}
          spellcheck={false}
          aria-invalid={isEmpty}
          aria-describedby={previewId}
          onFocus={() => (atFocus.current = template)}
          onInput={({ currentTarget }) => commit(currentTarget.value)}
          onBlur={() => isEmpty || setTyped(undefined)}
        />
      </label>
      <div id={previewId} aria-live="polite">
        {isEmpty ? (
          <p class="bad">{t('settingsNameEmpty', template)}</p>
        ) : (
          <p>
            <span class="muted">{t('settingsNamePreview')}</span> <samp dir="ltr">{preview}</samp>
          </p>
        )}
        {unknown && <p class="warn small">{t('settingsNameUnknown', unknown)}</p>}
      </div>
      <p class="muted small">{t('settingsNameHelp')}</p>
      <p class="row small">
        {FIELDS.map((field) => (
          <button key={field} type="button" dir="ltr" onClick={() => insert(field)}>
            {field}
          </button>
        ))}
      </p>
    </div>
  );
}
