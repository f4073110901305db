import type { JSX } from 'preact';

export function QueuePage(): JSX.Element | null {
  return null;
}
