import browser from 'webextension-polyfill';
import { followsVisits } from '../../src/model/automatic/automatic.ts';
import { WAKES_FOR_LATE_LISTENERS } from '../../src/platform/browser-differences.ts';
import { visitChannel } from '../../src/platform/page-channel.ts';
import { loadAutomatic, watchAutomatic } from '../../src/platform/stored-automatic.ts';
import { planChore } from '../queue/chores.ts';
import { onBookmarkCreated } from './bookmarks.ts';
import { showStandingBadge } from './standing-badge.ts';
import { onTabUpdated, readAgain, visit } from './visits.ts';

export function serveAutomatic(): void {
  const refresh = (): void => void Promise.all([followSwitches(), showStandingBadge()]).catch(console.error);
  // The event that woke this worker is only given to a listener that is added at once.
  browser.tabs.onUpdated.addListener(onTabUpdated);
  visitChannel.serve({ readAgain });
  listenForBookmarks();
  // An extension that is disabled and enabled again has lost its badge, and gets neither onStartup nor onInstalled.
  refresh();
  browser.permissions.onAdded.addListener(listenForBookmarks);
  watchAutomatic(() => {
    refresh();
    void planChore('thinning');
    // The page on which a switch is turned on counts as visited.
    void browser.tabs.query({ active: true, lastFocusedWindow: true }).then((tabs) => tabs.forEach(visit));
  });
}

/** `browser.bookmarks` is undefined without its permission, which we hold only while the switch is on. */
function listenForBookmarks(): void {
  (browser.bookmarks as typeof browser.bookmarks | undefined)?.onCreated.addListener(onBookmarkCreated);
}

/** Keeps only the listeners of what is switched on, so that nothing else wakes the worker. */
async function followSwitches(): Promise<void> {
  const automatic = await loadAutomatic();
  if (followsVisits(automatic)) browser.tabs.onUpdated.addListener(onTabUpdated);
  else if (WAKES_FOR_LATE_LISTENERS) browser.tabs.onUpdated.removeListener(onTabUpdated);
}
