import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type messages from '../../_locales/en/library.json';
import { texts } from '../../src/platform/text.ts';
import { type Catalogue, type Filters, NO_FILTERS } from './catalogue.ts';

const { t } = texts<typeof messages>();

interface Props {
  catalogue: Catalogue;
  filters: Filters;
  onChange: (filters: Filters) => void;
}

export function FilterBar({ catalogue: { sites, tags }, filters, onChange }: Props): JSX.Element {
  const field = (name: keyof Filters): { value: string; onInput: (event: Event) => void } => ({
    value: filters[name],
    onInput: ({ currentTarget }) => onChange({ ...filters, [name]: (currentTarget as HTMLInputElement).value }),
  });
  return (
    <div class="stack" role="search">
      <input type="search" aria-label={t('librarySearch')} placeholder={t('librarySearchHint')} {...field('query')} />
      <div class="row small">
        <select aria-label={t('librarySite')} {...field('site')}>
          <option value="">{t('libraryAnySite')}</option>
          {useOptions(sites, filters.site)}
        </select>
        <select aria-label={t('libraryTag')} {...field('tag')}>
          <option value="">{t('libraryAnyTag')}</option>
          {useOptions(tags, filters.tag)}
        </select>
        <label class="row">
          {t('libraryFrom')} <input type="date" {...field('from')} />
        </label>
        <label class="row">
          {t('libraryTo')} <input type="date" {...field('to')} />
        </label>
        {Object.values(filters).some(Boolean) && (
          <button class="link" onClick={() => onChange(NO_FILTERS)}>
            {t('libraryClearFilters')}
          </button>
        )}
      </div>
    </div>
  );
}

/** Not drawn again on each keystroke: there may be thousands. The chosen one stays after its last page has gone. */
function useOptions(names: string[], chosen: string): JSX.Element[] {
  return useMemo(
    () =>
      [...new Set([...names, chosen])].filter(Boolean).map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      )),
    [names, chosen],
  );
}
