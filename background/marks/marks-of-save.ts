import browser from 'webextension-polyfill';
import { withoutCredentials } from '../../src/model/address/credentials.ts';
import { type FileMarks, hasMarks } from '../../src/model/marks/marks.ts';
import { highlighterChannel } from '../../src/platform/marks-channel.ts';
import { addressInTab } from '../../src/platform/tab-address.ts';
import { fileMarksAt } from '../../src/store/library/marks.ts';
import { planFor } from '../rules/plan-for.ts';
import { withinFrameLimit } from '../save/inject.ts';

/** What a save of this tab would carry, if it were ticked. */
export async function marksOfTab(tabId: number): Promise<FileMarks | undefined> {
  const { url = '', incognito } = await browser.tabs.get(tabId);
  const address = await addressInTab(tabId, url);
  return marksOfPage({ address, tabId }, !incognito && (await planFor(url)).settings.recordInLibrary);
}

/** The library has the user's highlights and notes on a page that it lists, and otherwise only the tab has. */
export async function marksOfPage(
  { address, tabId }: { address: string; tabId?: number },
  isListed: boolean,
): Promise<FileMarks | undefined> {
  if (isListed) return fileMarksAt(withoutCredentials(address)).catch(() => undefined);
  if (tabId === undefined) return undefined;
  // A tab in which the highlighter was never opened does not answer.
  const marks = await withinFrameLimit(highlighterChannel.inFrame(tabId).call('unkeptMarks')).catch(() => undefined);
  return marks && hasMarks(marks) ? marks : undefined;
}
