import browser from 'webextension-polyfill';
import { followsVisits } from '../../src/model/automatic/automatic.ts';
import { WAKES_FOR_LATE_LISTENERS } from '../../src/platform/browser-differences.ts';
import { loadAutomatic, watchAutomatic } from '../../src/platform/stored-automatic.ts';
import { thinVersions } from '../../src/store/library/thin-versions.ts';
import { keepAlive } from '../keep-alive.ts';
import { onBookmarkCreated } from './bookmarks.ts';
import { showStandingBadge } from './standing-badge.ts';
import { onTabUpdated, visit } from './visits.ts';

const THINNING_ALARM = 'thinning';
/** The first hour lets a user take the choice back before anything is deleted. */
const THINNING = { delayInMinutes: 60, periodInMinutes: 24 * 60 };

export function serveAutomatic(): void {
  const refresh = (): void => void Promise.all([followSwitches(), showStandingBadge()]).catch(console.error);
  // The event that woke this worker is only given to a listener that is added at once.
  browser.tabs.onUpdated.addListener(onTabUpdated);
  listenForBookmarks();
  followSwitches().catch(console.error);
  browser.permissions.onAdded.addListener(listenForBookmarks);
  browser.runtime.onStartup.addListener(refresh);
  browser.runtime.onInstalled.addListener(refresh);
  browser.alarms.onAlarm.addListener(({ name }) => {
    if (name === THINNING_ALARM) keepAlive(thin).catch(console.error);
  });
  watchAutomatic(() => {
    refresh();
    // The page on which a switch is turned on counts as visited.
    void browser.tabs.query({ active: true, lastFocusedWindow: true }).then((tabs) => tabs.forEach(visit));
  });
}

/** `browser.bookmarks` is undefined without its permission, which we hold only while the switch is on. */
function listenForBookmarks(): void {
  (browser.bookmarks as typeof browser.bookmarks | undefined)?.onCreated.addListener(onBookmarkCreated);
}

/** Keeps only the listeners and alarms of what is switched on, so that nothing else wakes the worker. */
async function followSwitches(): Promise<void> {
  const automatic = await loadAutomatic();
  if (followsVisits(automatic)) browser.tabs.onUpdated.addListener(onTabUpdated);
  else if (WAKES_FOR_LATE_LISTENERS) browser.tabs.onUpdated.removeListener(onTabUpdated);
  // An extension that is disabled and enabled again has lost its badge, and gets neither onStartup nor onInstalled.
  if (automatic.isRecording) await showStandingBadge();
  if (automatic.thinAfterDays === undefined) await browser.alarms.clear(THINNING_ALARM);
  else if (!(await browser.alarms.get(THINNING_ALARM))) await browser.alarms.create(THINNING_ALARM, THINNING);
}

async function thin(): Promise<void> {
  const { thinAfterDays } = await loadAutomatic();
  if (thinAfterDays !== undefined) await thinVersions(thinAfterDays);
}
