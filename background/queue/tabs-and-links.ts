/** Tabs and links as tasks. Those of a private window are saved at once instead: the queue is on disk. */
import browser from 'webextension-polyfill';
import { isWebUrl } from '../../src/fetch/addresses.ts';
import { withoutCredentials } from '../../src/model/address/credentials.ts';
import type { SaveTaskRequest } from '../../src/model/tasks/task.ts';
import { addSaves } from '../../src/store/tasks/tasks.ts';
import { save } from '../save/save.ts';
import { saveTab } from '../save/tab-saves.ts';
import { advance } from './runner.ts';

const WHOLE_PAGE = { purpose: 'background', mode: 'page', formats: ['html'] } satisfies Partial<SaveTaskRequest>;

/** Gives how many addresses were not in the queue already. */
export function enqueue(requests: SaveTaskRequest[]): Promise<number> {
  return addSaves(requests).finally(advance);
}

/** Gives the number of tabs that show a page, as opposed to one of the browser's own. */
export async function enqueueTabs(tabs: browser.Tabs.Tab[]): Promise<number> {
  const pages = tabs.flatMap(({ id, url = '', title, incognito }) =>
    id !== undefined && /^(https?|file):/.test(url)
      ? [{ tabId: id, url: withoutCredentials(url), title, incognito }]
      : [],
  );
  await enqueue(pages.flatMap(({ incognito, ...page }) => (incognito ? [] : [{ ...page, ...WHOLE_PAGE }])));
  void savePrivateTabs(pages.filter(({ incognito }) => incognito).map(({ tabId }) => tabId));
  return pages.length;
}

async function savePrivateTabs(tabIds: number[]): Promise<void> {
  for (const tabId of tabIds) await saveTab({ tabId, mode: 'page', format: 'html' }, 'background');
}

/** Queues the web addresses among a tab's links. Its badge shows how many there were, or that saving them failed. */
export async function enqueueLinks(links: string[], tab: browser.Tabs.Tab): Promise<void> {
  const urls = [...new Set(links)].filter((link) => URL.canParse(link) && isWebUrl(new URL(link)));
  const foundOn = tab.url && withoutCredentials(tab.url);
  const requests = urls.map((url) => ({ url: withoutCredentials(url), ...WHOLE_PAGE, foundOn }));
  const accept = tab.incognito ? savePrivateLinks(urls, tab) : enqueue(requests);
  const accepted = await accept.then(
    () => urls.length > 0,
    () => false,
  );
  await Promise.allSettled([
    browser.action.setBadgeBackgroundColor({ tabId: tab.id, color: accepted ? '#14625c' : '#a52a22' }),
    browser.action.setBadgeText({ tabId: tab.id, text: accepted ? `+${urls.length}` : '✕' }),
  ]);
}

/** In a tab of the private window, since the worker's own requests would carry the ordinary profile's cookies. */
async function savePrivateLinks(urls: string[], { windowId, url: foundOn }: browser.Tabs.Tab): Promise<void> {
  let failed = 0;
  for (const url of urls) {
    const source = { url, foundOn, windowId, render: 'always' } as const;
    const outcome = await save({ source, ...WHOLE_PAGE });
    if ('failure' in outcome) failed++;
  }
  if (failed > 0) throw new Error(`${failed} links could not be saved.`);
}
