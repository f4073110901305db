import browser from 'webextension-polyfill';
import { withoutFragment } from '../../src/model/address/fragment.ts';
import { addressInTab } from '../../src/platform/tab-address.ts';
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
  { frameId = 0, selectionText = '', pageUrl = '', frameUrl = pageUrl }: browser.Menus.OnClickData,
  { id: tabId = -1 }: browser.Tabs.Tab,
): Promise<string[]> {
  const [injection] = await browser.scripting
    .executeScript({ target: { tabId, frameIds: [frameId] }, func: linksInSelection, injectImmediately: true })
    .catch(() => []);
  const page = withoutFragment(frameUrl);
  // A link to a footnote of this page is no page to save, but one to another of its views is.
  const unlessHere = async (link: string): Promise<string[]> =>
    withoutFragment(link) === page && (await addressInTab(tabId, link, { frameId })) === page ? [] : [link];
  const links = (await Promise.all(((injection?.result ?? []) as string[]).map(unlessHere))).flat();
  return links.length > 0 ? links : parseUrlList(selectionText).urls;
}

/** Runs in the page. */
function linksInSelection(): string[] {
  return [...document.links]
    .filter((link) => getSelection()?.containsNode(link, true) && link.checkVisibility())
    .map(({ href }) => href);
}
