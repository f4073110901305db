import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../src/platform/text.ts';
import type { RuleEdits, ValueEdit } from '../../src/rules/rule-edits.ts';
import { settingLabel, type SettingName } from '../settings/setting-field.tsx';

const LABELS: Record<string, string> = {
  delete: t('ruleDelete'),
  filters: t('ruleFilters'),
  article: t('ruleArticle'),
  nextPage: t('ruleNextPage'),
  links: t('ruleLinks'),
  css: t('ruleCss'),
};
/** Each press of "Show more" shows this many times as much, so that the end of any list is a few presses away. */
const GROWTH = 10;

/** Every edit to one rule, in words. */
export function EditLines({ edits: { lists, values } }: { edits: RuleEdits }): JSX.Element {
  return (
    <div class="edits small">
      {values.map((edit) => (
        <ValueLine key={edit.name} edit={edit} />
      ))}
      {lists.map(({ list, added, removed }) => (
        <div key={list}>
          <Entries label={t('ruleEditAdds', labelOf(list))} entries={added} />
          <Entries label={t('ruleEditDrops', labelOf(list))} entries={removed} />
        </div>
      ))}
    </div>
  );
}

function ValueLine({ edit: { name, from, to } }: { edit: ValueEdit }): JSX.Element {
  if (name === 'off') return <p class="warn">{t(to ? 'ruleEditOff' : 'ruleEditOn')}</p>;
  return (
    <p class={from === undefined ? '' : 'warn'}>
      {labelOf(name)}: {from !== undefined && <>{valueText(from)} → </>}
      {valueText(to)}
    </p>
  );
}

function labelOf(name: string): string {
  const [field = name, part = ''] = name.split('.');
  if (field === 'settings') return settingLabel(part as SettingName);
  return LABELS[field] ?? t('ruleEditDescriptor', part);
}

function valueText(value: unknown): ComponentChildren {
  if (value === undefined) return t('ruleEditNothing');
  if (typeof value === 'boolean') return t(value ? 'ruleEditYes' : 'ruleEditNo');
  return <code>{typeof value === 'string' ? value : JSON.stringify(value)}</code>;
}

function Entries({ label, entries }: { label: string; entries: string[] }): JSX.Element | null {
  if (entries.length === 0) return null;
  return (
    <p>
      {label}{' '}
      <ShowMore items={entries} atFirst={6}>
        {(entry) => (
          <>
            <code>{entry}</code>{' '}
          </>
        )}
      </ShowMore>
    </p>
  );
}

interface ShowMoreProps<Item> {
  items: Item[];
  atFirst: number;
  children: (item: Item) => JSX.Element;
}

/** The start of a list that may hold many thousands of items, and a button for more. */
export function ShowMore<Item>({ items, atFirst, children }: ShowMoreProps<Item>): JSX.Element {
  const [limit, setLimit] = useState(atFirst);
  return (
    <>
      {items.slice(0, limit).map((item) => children(item))}
      {items.length > limit && (
        <button type="button" class="link" onClick={() => setLimit(limit * GROWTH)}>
          {t('rulesShowMore', items.length - limit)}
        </button>
      )}
    </>
  );
}
