import type { JSX } from 'preact';

export function RulesPage(): JSX.Element | null {
  return null;
}
