import type browser from 'webextension-polyfill';

export interface MenuItem {
  id: string;
  title: string;
  contexts: browser.Menus.ContextType[];
  run(info: browser.Menus.OnClickData, tab: browser.Tabs.Tab | undefined): Promise<unknown>;
}
