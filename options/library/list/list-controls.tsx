import { CalendarDays, LayoutGrid, List } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatDate, formatDateRange } from '../../../src/ui/format-time.ts';
import { Icon } from '../../../src/ui/icon.tsx';
import { type FilterProps, type Filters, type Order, ORDERS } from './catalogue.ts';
import { t } from '../../../src/platform/text.ts';

const LAYOUTS = { cards: LayoutGrid, rows: List };
type Layout = keyof typeof LAYOUTS;
const LAYOUT_KEY = 'library-layout';

/** In localStorage, which can be read before the first frame. */
export function useLayout(): [Layout, (layout: Layout) => void] {
  const [layout, setLayout] = useState<Layout>(() => (localStorage.getItem(LAYOUT_KEY) === 'rows' ? 'rows' : 'cards'));
  const choose = (chosen: Layout): void => {
    setLayout(chosen);
    localStorage.setItem(LAYOUT_KEY, chosen);
  };
  return [layout, choose];
}

export function LayoutChoice({
  layout,
  onChoose,
}: {
  layout: Layout;
  onChoose: (layout: Layout) => void;
}): JSX.Element {
  return (
    <div class="segments" role="group" aria-label={t('libraryLayout')}>
      {(Object.keys(LAYOUTS) as Layout[]).map((choice) => (
        <button
          key={choice}
          class="quiet"
          title={t(`libraryLayout_${choice}`)}
          aria-pressed={choice === layout}
          onClick={() => onChoose(choice)}
        >
          <Icon shape={LAYOUTS[choice]} />
        </button>
      ))}
    </div>
  );
}

function usualOrderName({ query, shelf }: Filters): string {
  if (query.trim()) return t('libraryOrder_best');
  if (shelf.kind === 'series') return t('libraryOrder_reading');
  return t(shelf.kind === 'bin' ? 'libraryOrder_deleted' : 'libraryOrder_newest');
}

interface OrderProps {
  order: Order;
  filters: Filters;
  onChoose: (order: Order) => void;
}

export function OrderChoice({ order, filters, onChoose }: OrderProps): JSX.Element {
  const nameOf = (choice: Order): string =>
    choice === 'usual' ? usualOrderName(filters) : t(`libraryOrder_${choice}`);
  const isSameAsUsual = (choice: Order): boolean => choice !== 'usual' && nameOf(choice) === nameOf('usual');
  return (
    <select
      class="quiet"
      aria-label={t('libraryOrder')}
      value={isSameAsUsual(order) ? 'usual' : order}
      onChange={({ currentTarget }) => onChoose(currentTarget.value as Order)}
    >
      {(Object.keys(ORDERS) as Order[])
        .filter((choice) => !isSameAsUsual(choice))
        .map((choice) => (
          <option key={choice} value={choice}>
            {nameOf(choice)}
          </option>
        ))}
    </select>
  );
}

function dateRangeName({ from, to }: Filters): string {
  const [start, end] = [`${from}T00:00`, `${to}T00:00`];
  if (from && to) return formatDateRange(start, end);
  if (from) return t('librarySince', formatDate(start));
  if (to) return t('libraryUntil', formatDate(end));
  return t('libraryAnyTime');
}

export function DateRange({ filters, onFilter }: FilterProps): JSX.Element {
  const isSet = Boolean(filters.from || filters.to);
  return (
    <>
      <button class={`quiet ${isSet ? 'active' : ''}`} popovertarget="dates">
        <Icon shape={CalendarDays} />
        {dateRangeName(filters)}
      </button>
      <div id="dates" class="popover dates" popover="auto">
        {(['from', 'to'] as const).map((end) => (
          <label key={end} class="stack">
            {t(end === 'from' ? 'libraryFrom' : 'libraryTo')}
            <input
              type="date"
              max="9999-12-31"
              value={filters[end]}
              onInput={({ currentTarget }) => onFilter({ ...filters, [end]: currentTarget.value })}
            />
          </label>
        ))}
        <button popovertarget="dates" onClick={() => onFilter({ ...filters, from: '', to: '' })}>
          {t('libraryAnyTime')}
        </button>
      </div>
    </>
  );
}
