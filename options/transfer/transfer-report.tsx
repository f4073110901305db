import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { changesInWords, reasonInWords } from '../../src/import/reason-text.ts';
import type { ImportedItem } from '../../src/model/library/imported.ts';
import { failureInWords } from '../../src/ui/failure-text.ts';
import { RestoredRules } from '../rules/restored-rules.tsx';
import type { Report } from './transfer-state.ts';
import { count, t } from '../../src/platform/text.ts';

const GROUPS = ['refused', 'remarked', 'changed', 'added', 'known'] as const;
type Group = (typeof GROUPS)[number];

const ROWS_AT_ONCE = 100;

function groupOf({ status, reason, effect }: ImportedItem): Group {
  if (reason && status !== 'refused') return 'remarked';
  return effect?.changes?.length ? 'changed' : status;
}

export function TransferReport({ report, onClose }: { report: Report; onClose: () => void }): JSX.Element {
  const { summary, faults, items, queued, rulesToReview } = report;
  const groups = useMemo(() => Map.groupBy(items ?? [], groupOf), [items]);
  const isFlawless = faults.length === 0 && !groups.has('refused') && !groups.has('remarked');
  return (
    <>
      <section class="card transfer-outcome">
        <div class={`row notice ${isFlawless ? 'good' : 'warn'}`}>
          <div class="grow" role="alert">
            <b>{summary}</b>
            {faults.map((fault, place) => (
              <p key={place}>{fault}</p>
            ))}
            {!!queued && (
              <p>
                {count('transferQueued', queued)} <a href="#queue">{t('transferSeeQueue')}</a>
              </p>
            )}
          </div>
          <button onClick={onClose}>{t('transferClose')}</button>
        </div>
        {GROUPS.filter((group) => groups.has(group)).map((group) => (
          <ItemGroup key={group} group={group} items={groups.get(group) ?? []} />
        ))}
      </section>
      {rulesToReview && <RestoredRules file={rulesToReview} />}
    </>
  );
}

function ItemGroup({ group, items }: { group: Group; items: ImportedItem[] }): JSX.Element {
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const name = t(`transferGroup_${group}`);
  return (
    <details open={group !== 'added' && group !== 'known'}>
      <summary>
        {name} <span class="muted">{items.length.toLocaleString()}</span>
      </summary>
      <div class="imported-items" role="group" aria-label={name} tabIndex={0}>
        <ul class="plain-list">
          {items.slice(0, limit).map((item, place) => (
            <ItemRow key={place} item={item} />
          ))}
        </ul>
        {items.length > limit && <button onClick={() => setLimit(limit * 2)}>{t('transferMore')}</button>}
      </div>
    </details>
  );
}

function ItemRow({ item }: { item: ImportedItem }): JSX.Element {
  const { file, title, url, status } = item;
  const [name, ...more] = [title, url, file].filter(Boolean);
  const changes = changesInWords(item, t);
  return (
    <li>
      <div>
        <p class="one-line" dir="auto" title={name}>
          {name}
        </p>
        <p class="one-line small muted" dir="ltr">
          {more.toReversed().join(' · ')}
        </p>
      </div>
      {(item.reason || changes) && (
        <div class="small">
          {item.reason && <p class={status === 'refused' ? 'bad' : 'warn'}>{reasonInWords(item, t, failureInWords)}</p>}
          {changes && <p>{changes}</p>}
        </div>
      )}
    </li>
  );
}
