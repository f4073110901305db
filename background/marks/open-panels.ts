/** Where the highlighter has been opened. In session storage, because the worker may stop while the user is reading. */
import * as v from 'valibot';
import browser from 'webextension-polyfill';
import type { Sender } from '../../src/platform/channel.ts';
import { panelChannel } from '../../src/platform/marks-channel.ts';
import { libraryKey } from '../../src/store/library/page-keys.ts';

const PanelSchema = v.object({ tabId: v.number(), url: v.string(), title: v.string(), isKept: v.boolean() });

export type Panel = v.InferOutput<typeof PanelSchema>;

const { session } = browser.storage;
const PREFIX = 'marking-';
// By address too, since Back may bring back a page with its panel open.
const keyOf = ({ tabId, url }: Pick<Panel, 'tabId' | 'url'>): string => `${PREFIX}${tabId} ${url}`;

export function notePanel(panel: Panel): Promise<void> {
  return session.set({ [keyOf(panel)]: panel });
}

/** The panel that a request names, if the user opened it in the sender's tab and on the sender's origin. */
export async function panelOf({ tab, frameId, url: from = '' }: Sender, url: string): Promise<Panel> {
  const key = keyOf({ tabId: tab?.id ?? browser.tabs.TAB_ID_NONE, url });
  const panel = (await session.get(key))[key];
  if (!v.is(PanelSchema, panel) || frameId !== 0 || new URL(url).origin !== URL.parse(from)?.origin)
    throw new Error('The highlighter is not open in this tab.');
  return panel;
}

/** Has the panels on a page of the library ask for its marks again, but for the one in the tab that changed them. */
export async function syncPanels(addresses: string[], editedInTab?: number): Promise<void> {
  const keys = (await session.getKeys()).filter((key) => key.startsWith(PREFIX));
  const panels = Object.values(await session.get(keys)).filter((panel) => v.is(PanelSchema, panel));
  const pageKeys = addresses.map(libraryKey);
  const sync = async (panel: Panel): Promise<void> => {
    const tab = await browser.tabs.get(panel.tabId).catch(() => undefined);
    await (tab ? panelChannel.inFrame(panel.tabId).call('sync') : session.remove(keyOf(panel)));
  };
  const others = panels.filter(
    ({ tabId, url, isKept }) => isKept && tabId !== editedInTab && pageKeys.includes(libraryKey(url)),
  );
  // A panel that has been closed does not answer.
  await Promise.allSettled(others.map(sync));
}
