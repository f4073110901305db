import browser from 'webextension-polyfill';
import { saveChannel } from '../../src/platform/save-channel.ts';
import { planFor } from '../rules/plan-for.ts';
import { obstacleIn } from './obstacle.ts';
import {
  acceptCopy,
  downloadAgain,
  failInterruptedSaves,
  forgetTab,
  runningSave,
  saveEnded,
  saveTab,
} from './tab-saves.ts';

export function serveTabSaves(): void {
  const recovered = failInterruptedSaves();
  saveChannel.serve({
    obstacle: (tabId) => obstacleIn(tabId),
    keepsOriginalImages: async (url) => (await planFor(url)).settings.keepOriginalImages,
    start: (request) => void saveTab(request),
    untilEnded: (tabId) => recovered.then(() => saveEnded(tabId)),
    cancel: (tabId) => runningSave(tabId)?.cancel.abort(),
    skipSlowHost: (tabId) => runningSave(tabId)?.skipSlowHost?.(),
    accept: acceptCopy,
    downloadAgain,
  });
  browser.tabs.onRemoved.addListener(forgetTab);
}
