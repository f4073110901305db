import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { DAYS_IN_BIN } from '../../../src/store/library/bin.ts';
import { EraseDialog } from '../actions/action-dialogs.tsx';
import type { Catalogue, FilterProps, Order } from './catalogue.ts';
import { count, t } from '../../../src/platform/text.ts';
import { DateRange, LayoutChoice, OrderChoice, useLayout } from './list-controls.tsx';
import { NothingHere } from './nothing-here.tsx';
import { PageCard } from './page-card.tsx';
import { reportFailure, useScreen } from '../screen.ts';
import { SelectionBar } from './selection-bar.tsx';
import { shelfName } from './sidebar.tsx';
import { useUnfinishedSaves } from './use-unfinished-saves.ts';
import { useSearch } from './use-search.ts';
import { useSelection } from './use-selection.ts';

export function Results({ catalogue, filters, onFilter }: FilterProps & { catalogue: Catalogue }): JSX.Element {
  const { notify } = useScreen();
  const [order, setOrder] = useState<Order>('usual');
  const [layout, setLayout] = useLayout();
  const { answer, showMore, allResults } = useSearch(catalogue, filters, order);
  const selection = useSelection(catalogue, filters);
  const saves = useUnfinishedSaves(catalogue.unsaved.length > 0);
  if (!answer) return <p class="empty">{t('libraryLoading')}</p>;

  const { hits, total, exact } = answer;
  const shown = hits.map(({ page }) => page);
  const selectAll = (): void => reportFailure(allResults().then(selection.set), notify);
  return (
    <section class="stack results" aria-busy={answer.filters !== filters}>
      <div class="row results-heading">
        <h1 class="one-line" dir="auto">
          {shelfName(filters.shelf)}
        </h1>
        <p class="grow muted" role="status">
          {exact ? count('libraryPages', total) : count('libraryPagesUpTo', total)}
        </p>
        {total > 0 && (
          <button class="quiet" onClick={selectAll}>
            {t('librarySelectAll')}
          </button>
        )}
        <DateRange filters={filters} onFilter={onFilter} />
        <OrderChoice order={order} filters={filters} onChoose={setOrder} />
        <LayoutChoice layout={layout} onChoose={setLayout} />
      </div>
      {selection.pages.length > 0 && (
        <SelectionBar
          pages={selection.pages}
          onSelectAll={selection.pages.length < total ? selectAll : undefined}
          onClear={() => selection.set([])}
        />
      )}
      {filters.shelf.kind === 'bin' && catalogue.bin.length > 0 && <BinNotice catalogue={catalogue} />}
      {total === 0 && <NothingHere filters={answer.filters} onFilter={onFilter} />}
      <ul class={`plain-list pages ${layout} ${selection.pages.length > 0 ? 'selecting' : ''}`}>
        {hits.map((hit) => (
          <PageCard
            key={hit.page.id}
            hit={hit}
            query={hit.snippet ? answer.filters.query : ''}
            save={saves.get(hit.page.url)}
            isSelected={selection.has(hit.page)}
            onSelect={(isRange) => selection.toggle(hit.page, isRange ? shown : [])}
            onTag={(name) => onFilter({ ...filters, shelf: { kind: 'tag', name } })}
          />
        ))}
      </ul>
      {total > hits.length && <MoreButton shown={hits.length} onWanted={showMore} />}
    </section>
  );
}

function BinNotice({ catalogue: { bin } }: { catalogue: Catalogue }): JSX.Element {
  const { showDialog } = useScreen();
  return (
    <div class="notice row">
      <p class="grow">{count('libraryBinKeeps', DAYS_IN_BIN)}</p>
      <button onClick={() => showDialog(<EraseDialog pages={bin} />)}>{t('libraryEmptyBin')}</button>
    </div>
  );
}

/** Clicks itself when it is scrolled near the window, so the list grows as the user scrolls. */
function MoreButton({ shown, onWanted }: { shown: number; onWanted: () => void }): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const clickIfNear = ([entry]: IntersectionObserverEntry[]): void => {
      if (entry?.isIntersecting) button.current?.click();
    };
    const observer = new IntersectionObserver(clickIfNear, { rootMargin: '300px' });
    if (button.current) observer.observe(button.current);
    return () => observer.disconnect();
  }, [shown]);
  return (
    <button ref={button} class="more-pages" onClick={onWanted}>
      {t('libraryMore')}
    </button>
  );
}
