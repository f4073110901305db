import type { JSX } from 'preact';

export function SettingsPage(): JSX.Element | null {
  return null;
}
