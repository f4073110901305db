import type { JSX } from 'preact';
import { count } from '../../platform/text.ts';

interface Props {
  amount: number;
  isTicked: boolean;
  onChange: (isTicked: boolean) => void;
}

/** Shows that a file will carry the user's highlights and notes, and how many. Nothing where there are none. */
export function MarksTick({ amount, isTicked, onChange }: Props): JSX.Element | null {
  if (amount === 0) return null;
  return (
    <label class="switch marks-tick">
      <input type="checkbox" checked={isTicked} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      {count('marksInclude', amount)}
    </label>
  );
}
