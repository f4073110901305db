import type { JSX } from 'preact';

export function LibraryPage(): JSX.Element | null {
  return null;
}
