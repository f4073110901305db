import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { parseSite } from '../../src/model/address/site.ts';
import { t } from '../../src/platform/text.ts';

interface Props {
  title: string;
  /** The text field's accessible name. */
  label: string;
  help?: string;
  sites: string[];
  onAdd: (site: string) => void;
  onRemove: (site: string) => void;
}

export function SiteList({ title, label, help, sites, onAdd, onRemove }: Props): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState('');
  const [refused, setRefused] = useState<string>();

  function add(event: SubmitEvent): void {
    event.preventDefault();
    const entries = typed.split(/[\s,;]+/).filter(Boolean);
    const wrong = entries.find((entry) => !isSite(entry));
    setRefused(wrong);
    if (wrong !== undefined) return;
    for (const site of entries.flatMap((entry) => parseSite(entry) ?? [])) onAdd(site);
    setTyped('');
  }

  function remove(site: string): void {
    onRemove(site);
    field.current?.focus();
  }

  return (
    <div class="stack">
      <h3>{title}</h3>
      <form class="row" onSubmit={add}>
        <input
          ref={field}
          class="grow"
          dir="ltr"
          aria-label={label}
          aria-invalid={refused !== undefined}
          placeholder={t('automaticSiteExample')}
          spellcheck={false}
          required
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button>{t('automaticSiteAdd')}</button>
      </form>
      {refused !== undefined && (
        <p class="bad small" role="alert">
          {t('automaticNotASite', refused)}
        </p>
      )}
      {sites.length > 0 && (
        <ul class="plain-list row sites">
          {sites.map((site) => (
            <li key={site}>
              <bdi>{site}</bdi>
              <button aria-label={t('automaticSiteRemove', site)} onClick={() => remove(site)}>
                ×
              </button>
            </li>
          ))}
        </ul>
      )}
      {help && <p class="muted small">{help}</p>}
    </div>
  );
}

/** A lone word, as in "my bank", would pass for a host and protect nothing. */
function isSite(typed: string): boolean {
  return /[.:*]|^localhost\b/.test(parseSite(typed) ?? '');
}
