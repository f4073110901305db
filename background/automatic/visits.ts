/** Saves the pages that the user visits, from their tabs as they stand. */
import pLimit from 'p-limit';
import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { savesVisitTo } from '../../src/model/automatic/automatic.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import type { Sender } from '../../src/platform/channel.ts';
import { pageChannel } from '../../src/platform/page-channel.ts';
import { loadAutomatic } from '../../src/platform/stored-automatic.ts';
import { keepAlive } from '../keep-alive.ts';
import { injectCapture } from '../save/inject.ts';
import { watchRequests } from '../save/tab-requests.ts';
import { isSavable, saveOpenTab } from './save-open-tab.ts';

/** How long a page that has come to rest gets for the requests that it still has open. */
const REQUEST_PATIENCE_MS = 5000;

/** The visit that each tab is waiting to have saved. */
const waiting = new Map<number, AbortController>();
/** A restored session brings many tabs at once. */
const inTurn = pLimit(2);

/** An app that changes its address without loading gives this event too. */
export function onTabUpdated(
  _: number,
  { status, url }: { status?: string; url?: string },
  tab: browser.Tabs.Tab,
): void {
  if (status !== undefined || url !== undefined) visit(tab);
}

/** Saves a tab once its page has come to rest, if the user wants that. A later call for the tab takes over. */
export function visit(tab: browser.Tabs.Tab): void {
  const { id: tabId } = tab;
  if (tabId === undefined) return;
  waiting.get(tabId)?.abort();
  const control = new AbortController();
  waiting.set(tabId, control);
  keepAlive(() => saveVisit(tabId, tab, control.signal))
    .catch(console.error)
    .finally(() => {
      if (waiting.get(tabId) === control) waiting.delete(tabId);
    });
}

/** Saves a visited page again, in the place of the visit's last copy if it has all of that. Tells whether the user still wants that. */
export async function readAgain(request: unknown, { tab: sender, frameId }: Sender): Promise<boolean> {
  const { hasAllOfLast } = v.parse(v.object({ hasAllOfLast: v.boolean() }), request);
  const tabId = sender?.id;
  if (tabId === undefined || frameId !== 0) return false;
  const tab = await browser.tabs.get(tabId);
  if (!(await isWanted(tab))) return false;
  await keepAlive(() => inTurn(() => saveIfWanted(tabId, tab, hasAllOfLast)));
  return true;
}

async function saveVisit(tabId: number, tab: browser.Tabs.Tab, superseded: AbortSignal): Promise<void> {
  if (!(await isWanted(tab)) || superseded.aborted) return;
  // This rejects when the user leaves the page, or when the page is closed to extensions.
  if (!(await untilNewPage(tabId).catch(() => false))) return;
  await inTurn(() => (superseded.aborted ? undefined : saveIfWanted(tabId, tab, false)));
}

async function isWanted(tab: browser.Tabs.Tab): Promise<boolean> {
  return savesVisitTo(await loadAutomatic(), tab.url ?? '') && isSavable(tab);
}

/** The user may have switched it off while it waited for its turn. */
async function saveIfWanted(tabId: number, { url = '' }: browser.Tabs.Tab, continuesVisit: boolean): Promise<void> {
  const automatic = await loadAutomatic();
  const tags = automatic.isRecording ? automatic.recordingTags : [];
  if (savesVisitTo(automatic, url)) await saveOpenTab(tabId, url, { trigger: 'visit', tags, continuesVisit });
}

async function untilNewPage(tabId: number): Promise<boolean> {
  const requests = watchRequests(tabId);
  const settle = (): Promise<boolean> => pageChannel.inFrame(tabId).call('untilNewPage');
  try {
    await injectCapture(tabId);
    const isNew = await settle();
    if (!isNew || requests.open().length === 0) return isNew;
    await untilAborted(requests.settled(), AbortSignal.timeout(REQUEST_PATIENCE_MS)).catch(() => undefined);
    return await settle();
  } finally {
    requests.stop();
  }
}
