/** Saves the open tab when the user bookmarks it. */
import browser from 'webextension-polyfill';
import { mayBeSaved } from '../../src/model/automatic/automatic.ts';
import { withoutFragment } from '../../src/model/address/fragment.ts';
import { loadAutomatic } from '../../src/platform/stored-automatic.ts';
import { keepAlive } from '../keep-alive.ts';
import { isSavable, saveOpenTab } from './save-open-tab.ts';

type Bookmark = browser.Bookmarks.BookmarkTreeNode;

/** A bookmark from a file or from another device keeps the time at which it was first made. */
const OLDEST_FRESH_MS = 10_000;
/** No user makes two bookmarks within this time. An import and a sync do, and no event tells of a sync. */
const BURST_MS = 500;

let burst: Bookmark[] = [];
let burstEnd: ReturnType<typeof setTimeout> | undefined;

export function onBookmarkCreated(_: string, bookmark: Bookmark): void {
  if (bookmark.url === undefined) return;
  burst.push(bookmark);
  clearTimeout(burstEnd);
  burstEnd = setTimeout(() => {
    const isAlone = burst.length === 1;
    burst = [];
    if (isAlone) keepAlive(() => saveBookmarked(bookmark)).catch(console.error);
  }, BURST_MS);
}

async function saveBookmarked({ url = '', dateAdded = 0 }: Bookmark): Promise<void> {
  const automatic = await loadAutomatic();
  if (!automatic.savesBookmarked || !mayBeSaved(automatic, url) || Date.now() - dateAdded > OLDEST_FRESH_MS) return;
  const [tab] = await browser.tabs.query({ active: true, lastFocusedWindow: true });
  if (tab?.id === undefined || withoutFragment(tab.url ?? '') !== withoutFragment(url) || !(await isSavable(tab)))
    return;
  await saveOpenTab(tab.id, url, { trigger: 'bookmark' });
}
