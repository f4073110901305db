import browser from 'webextension-polyfill';
import { isComplete } from '../../src/model/archive/problem.ts';
import type { SaveState } from '../../src/model/save.ts';

const BADGES = {
  // Without a text of its own, a tab shows the badge that all tabs share.
  none: { text: null, color: '#5a6266' },
  saving: { text: '…', color: '#5a6266' },
  complete: { text: '✓', color: '#1a6b39' },
  incomplete: { text: '!', color: '#e8a33d' },
  failed: { text: '✕', color: '#a52a22' },
};

export function showBadge(tabId: number, state: SaveState): Promise<void> {
  return setBadge(tabId, badgeFor(state));
}

export async function setBadge(tabId: number, badge: keyof typeof BADGES): Promise<void> {
  const { text, color } = BADGES[badge];
  const shown = [
    browser.action.setBadgeBackgroundColor({ tabId, color }),
    browser.action.setBadgeText({ tabId, text }),
  ];
  // The tab may have closed.
  await Promise.allSettled(shown);
}

function badgeFor(state: SaveState): keyof typeof BADGES {
  if (state.status === 'saved') return isComplete(state.problems) ? 'complete' : 'incomplete';
  return state.status === 'failed' && state.code === 'cancelled' ? 'none' : state.status;
}
