import browser from 'webextension-polyfill';
import type { SaveMode } from '../src/model/rules/plan.ts';
import { t } from '../src/platform/text.ts';
import { openHighlighter } from './marks/serve-marks.ts';
import type { MenuItem } from './menu-item.ts';
import { queueMenuItems } from './queue/menu-items.ts';
import { saveTab } from './save/tab-saves.ts';

const ON_PAGE: MenuItem['contexts'] = ['page', 'frame', 'image', 'video', 'audio'];

const ITEMS: MenuItem[] = [
  { id: 'save-page', title: t('savePage'), contexts: ON_PAGE, run: (_, tab) => save('page', tab) },
  { id: 'save-article', title: t('saveArticle'), contexts: ON_PAGE, run: (_, tab) => save('article', tab) },
  {
    id: 'save-selection',
    title: t('saveSelection'),
    contexts: ['selection'],
    run: (info, tab) => save('selection', tab, info.frameId),
  },
  { id: 'highlight', title: t('marksMenu'), contexts: ['selection'], run: (_, tab) => highlight(tab) },
  ...queueMenuItems,
];

const COMMANDS: Record<string, (tab: browser.Tabs.Tab | undefined) => Promise<void>> = {
  'save-page': (tab) => save('page', tab),
  'save-article': (tab) => save('article', tab),
  highlight,
};

export function serveMenusAndCommands(): void {
  browser.runtime.onInstalled.addListener(() => void createMenus());
  browser.contextMenus.onClicked.addListener(
    (info, tab) => void ITEMS.find(({ id }) => id === info.menuItemId)?.run(info, tab),
  );
  browser.commands.onCommand.addListener((command, tab) => void COMMANDS[command]?.(tab));
}

async function createMenus(): Promise<void> {
  await browser.contextMenus.removeAll();
  for (const { id, title, contexts } of ITEMS) browser.contextMenus.create({ id, title, contexts });
}

async function save(mode: SaveMode, tab: browser.Tabs.Tab | undefined, frameId?: number): Promise<void> {
  if (tab?.id === undefined) return;
  const outcome = await saveTab({ tabId: tab.id, frameId, mode, format: 'html' });
  // A red badge alone would not say why there is no file.
  const needsExplaining = outcome?.status === 'failed' && outcome.code !== 'cancelled';
  if (needsExplaining && tab.active) await browser.action.openPopup().catch(() => undefined);
}

async function highlight(tab: browser.Tabs.Tab | undefined): Promise<void> {
  if (tab?.id === undefined) return;
  // The popup says why a page is closed to extensions.
  await openHighlighter(tab.id, true).catch(() => browser.action.openPopup().catch(() => undefined));
}
