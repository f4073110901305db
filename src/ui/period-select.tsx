import type { JSX } from 'preact';
import { type Period, PERIODS } from '../model/automatic/watch.ts';
import { t } from '../platform/text.ts';

interface Props {
  period: Period | undefined;
  /** Whether not watching is one of the choices. */
  canBeOff?: boolean;
  /** For a select that stands in no label. */
  label?: string;
  onChange: (period: Period | undefined) => void;
}

export function PeriodSelect({ period, canBeOff, label, onChange }: Props): JSX.Element {
  return (
    <select
      aria-label={label}
      value={period ?? ''}
      onChange={({ currentTarget }) => onChange(PERIODS.find((known) => known === currentTarget.value))}
    >
      {canBeOff && <option value="">{t('watchPeriod_off')}</option>}
      {PERIODS.map((choice) => (
        <option key={choice} value={choice}>
          {t(`watchPeriod_${choice}`)}
        </option>
      ))}
    </select>
  );
}
