/** Which files of a save carry the user's highlights and notes. Unless the user has ticked something, none does. */
import browser from 'webextension-polyfill';
import { withoutCredentials } from '../../src/model/address/credentials.ts';
import { type FileMarks, hasMarks } from '../../src/model/marks/marks.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { highlighterChannel } from '../../src/platform/marks-channel.ts';
import { loadDestinations } from '../../src/store/destinations/destinations.ts';
import { fileMarksAt } from '../../src/store/library/marks.ts';
import { type Profile, profileOf } from '../network/profile.ts';
import { planFor } from '../rules/plan-for.ts';
import { withinFrameLimit } from '../save/inject.ts';
import type { LoadedPage } from '../save/load-page.ts';
import type { Run } from '../save/run.ts';

/** The marks for the file that goes to one destination. */
export type MarksFor = (destinationId: string) => FileMarks | undefined;

type MarkedPage = Pick<LoadedPage, 'url' | 'plan' | 'tabId'>;

/**
 * The order's own tick decides for all its files. Without one, each destination's does. This is called as the save
 * begins, so that the destinations are read while the page loads.
 */
export function marksOfSave({ order: { withMarks }, profile, deadline }: Run): (page: MarkedPage) => Promise<MarksFor> {
  const reading = withMarks === undefined ? tickedDestinations(deadline.due) : Promise.resolve<string[]>([]);
  return async (page) => {
    const ticked = await reading;
    const marks = withMarks || ticked.length > 0 ? await marksOfPage(page, profile) : undefined;
    return (destinationId) => (withMarks || ticked.includes(destinationId) ? marks : undefined);
  };
}

/** What a save of this tab would carry, if it were ticked. */
export async function marksOfTab(tabId: number): Promise<FileMarks | undefined> {
  const tab = await browser.tabs.get(tabId);
  const { url = '' } = tab;
  return marksOfPage({ url, plan: await planFor(url), tabId }, profileOf(tab));
}

async function tickedDestinations(due: AbortSignal): Promise<string[]> {
  // The save goes on without a database. The step that keeps the copy reports that failure.
  const setups = await untilAborted(loadDestinations(), due).catch(() => []);
  return setups.filter(({ takesMarks }) => takesMarks).map(({ id }) => id);
}

/** The library has them, or else only the tab. */
async function marksOfPage({ url, plan, tabId }: MarkedPage, profile: Profile): Promise<FileMarks | undefined> {
  if (profile === 'ordinary' && plan.settings.recordInLibrary)
    return fileMarksAt(withoutCredentials(url)).catch(() => undefined);
  if (tabId === undefined) return undefined;
  // A tab in which the highlighter was never opened does not answer.
  const marks = await withinFrameLimit(highlighterChannel.inFrame(tabId).call('unkeptMarks')).catch(() => undefined);
  return marks && hasMarks(marks) ? marks : undefined;
}
