import browser from 'webextension-polyfill';
import type messages from '../_locales/en/extension.json';
import type { SaveMode } from '../src/model/plan.ts';
import { texts } from '../src/platform/text.ts';
import type { MenuItem } from './menu-item.ts';
import { queueMenuItems } from './queue/menu-items.ts';
import { saveTab } from './save/tab-saves.ts';

const { t } = texts<typeof messages>();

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
  ...queueMenuItems,
];

const COMMANDS: Record<string, SaveMode> = { 'save-page': 'page', 'save-article': 'article' };

export function serveMenusAndCommands(): void {
  browser.runtime.onInstalled.addListener(() => void createMenus());
  browser.contextMenus.onClicked.addListener(
    (info, tab) => void ITEMS.find(({ id }) => id === info.menuItemId)?.run(info, tab),
  );
  browser.commands.onCommand.addListener((command, tab) => {
    const mode = COMMANDS[command];
    if (mode) void save(mode, tab);
  });
}

async function createMenus(): Promise<void> {
  await browser.contextMenus.removeAll();
  for (const { id, title, contexts } of ITEMS) browser.contextMenus.create({ id, title, contexts });
}

async function save(mode: SaveMode, tab: browser.Tabs.Tab | undefined, frameId?: number): Promise<void> {
  if (tab?.id === undefined) return;
  const outcome = await saveTab({ tabId: tab.id, frameId, mode, format: 'html' });
  // A red badge alone would not say why there is no file.
  const needsWords = outcome?.status === 'failed' && outcome.code !== 'cancelled';
  if (needsWords && tab.active) await browser.action.openPopup().catch(() => undefined);
}
