import type { JSX } from 'preact';
import type { PopupTab } from './popup-tab.ts';

export function SaveLinks(_: { tab: PopupTab; onClose: () => void }): JSX.Element | null {
  return null;
}
