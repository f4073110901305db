import browser from 'webextension-polyfill';
import { t } from '../../src/platform/text.ts';
import { parseUrlList } from '../../src/extract/url-list.ts';
import type { MenuItem } from '../menu-item.ts';
import { enqueueLinks, enqueueTabs } from './tabs-and-links.ts';

export const queueMenuItems: MenuItem[] = [
  {
    id: 'save-link',
    title: t('queueSaveLink'),
    contexts: ['link'],
    run: async ({ linkUrl = '' }, tab) => tab && enqueueLinks([linkUrl], tab),
  },
  {
    id: 'save-selected-links',
    title: t('queueSaveSelectedLinks'),
    contexts: ['selection'],
    run: async (click, tab) => tab && enqueueLinks(await selectedLinks(click, tab), tab),
  },
  {
    id: 'save-all-tabs',
    title: t('queueSaveAllTabs'),
    contexts: ['action'],
    run: async (_, tab) => enqueueTabs(await browser.tabs.query({ windowId: tab?.windowId })),
  },
  {
    id: 'save-selected-tabs',
    title: t('queueSaveSelectedTabs'),
    contexts: ['action'],
    run: async (_, tab) => enqueueTabs(await browser.tabs.query({ windowId: tab?.windowId, highlighted: true })),
  },
];

/** The links that the selection touches; where it has none, the addresses written out in its text. */
async function selectedLinks(
  { frameId = 0, selectionText = '' }: browser.Menus.OnClickData,
  { id: tabId = -1 }: browser.Tabs.Tab,
): Promise<string[]> {
  const [injection] = await browser.scripting
    .executeScript({ target: { tabId, frameIds: [frameId] }, func: linksInSelection, injectImmediately: true })
    .catch(() => []);
  const links = (injection?.result ?? []) as string[];
  return links.length > 0 ? links : parseUrlList(selectionText).urls;
}

/** Runs in the page. */
function linksInSelection(): string[] {
  // A fragment that starts with / or ! is an app's route, and so another page.
  const page = (url: string): string => url.replace(/#(?![/!]).*/, '');
  return [...document.links]
    .filter((link) => getSelection()?.containsNode(link, true) && link.checkVisibility())
    .map(({ href }) => href)
    .filter((href) => page(href) !== page(location.href));
}
