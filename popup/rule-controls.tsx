import type { JSX } from 'preact';
import type { PopupTab } from './popup-tab.ts';

export function RuleControls(_: { tab: PopupTab }): JSX.Element | null {
  return null;
}
