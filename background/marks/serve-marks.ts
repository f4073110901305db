import * as v from 'valibot';
import browser from 'webextension-polyfill';
import highlighterScript from '../../content/highlighter.ts?iife';
import { PAINT_CSS } from '../../src/marks/colours.ts';
import { withoutCredentials } from '../../src/model/address/credentials.ts';
import { SaveError } from '../../src/model/failure.ts';
import { MarkEditSchema } from '../../src/model/marks/mark-edit.ts';
import { countMarks } from '../../src/model/marks/marks.ts';
import { isComplete } from '../../src/model/archive/problem.ts';
import type { Sender } from '../../src/platform/channel.ts';
import { highlighterChannel, markingChannel, marksChannel } from '../../src/platform/marks-channel.ts';
import { addressInTab } from '../../src/platform/tab-address.ts';
import { takeFromBin } from '../../src/store/library/bin.ts';
import { editMarksAt, marksAt } from '../../src/store/library/marks.ts';
import { loadPageAt } from '../../src/store/library/pages.ts';
import { planFor } from '../rules/plan-for.ts';
import { contentOfTab } from '../save/obstacle.ts';
import { saveEnded, saveTab } from '../save/tab-saves.ts';
import { marksOfTab } from './marks-of-save.ts';

const MarkingSchema = v.object({
  origin: v.string(),
  page: v.optional(v.object({ url: v.string(), title: v.string() })),
});

/** Where the highlighter is open, and the page of the library that it writes to, if any. */
type Marking = v.InferOutput<typeof MarkingSchema>;

// In session storage, because the worker may stop while the user is reading.
const { session } = browser.storage;
const keyOf = (tabId: number): string => `marking-${tabId}`;

export function serveMarks(): void {
  markingChannel.serve({ open: (tabId) => openHighlighter(tabId, false), count: countInTab });
  marksChannel.serve({
    async edit(edit: unknown, sender) {
      const { page } = await markingOf(sender);
      if (page) await editMarksAt(page, v.parse(MarkEditSchema, edit));
    },
    async save(_, sender) {
      const { tabId, page } = await markingOf(sender);
      await saveEnded(tabId);
      // The panel shows the marks of a page in the bin too, and the save is about to put that page back.
      const marked = page && (await loadPageAt(page.url).catch(() => undefined));
      if (marked?.deletedAt) await takeFromBin([marked.id]);
      const outcome = await saveTab({ tabId, mode: 'page', format: 'html', withMarks: true });
      if (outcome?.status !== 'saved') throw new SaveError(outcome?.status === 'failed' ? outcome : 'cancelled');
      return isComplete(outcome.problems);
    },
  });
}

export async function openHighlighter(tabId: number, takesSelection: boolean): Promise<void> {
  const { url: address = '', title = '', incognito } = await browser.tabs.get(tabId);
  const url = withoutCredentials(await addressInTab(tabId, address));
  // Nothing from the library enters a private window, and nothing from there is stored.
  const isKept = !incognito && (await planFor(url)).settings.recordInLibrary;
  const marking: Marking = { origin: new URL(url).origin, page: isKept ? { url, title } : undefined };
  const target = { tabId };
  await Promise.all([
    session.set({ [keyOf(tabId)]: marking }),
    browser.scripting.insertCSS({ target, css: PAINT_CSS }),
    browser.scripting.executeScript({ target, files: [`/${highlighterScript}`], injectImmediately: true }),
  ]);
  await highlighterChannel
    .inFrame(tabId)
    .call('show', { kept: isKept ? await marksAt(url) : undefined, takesSelection });
}

async function countInTab(tabId: number): Promise<number> {
  const marks = await marksOfTab(tabId);
  // A PDF's file stays as it is.
  return marks && (await contentOfTab(tabId)) === 'page' ? countMarks(marks) : 0;
}

async function markingOf({ tab, url = '' }: Sender): Promise<Marking & { tabId: number }> {
  const tabId = tab?.id ?? browser.tabs.TAB_ID_NONE;
  const marking = (await session.get(keyOf(tabId)))[keyOf(tabId)];
  if (!v.is(MarkingSchema, marking) || marking.origin !== URL.parse(url)?.origin)
    throw new Error('The highlighter is not open in this tab.');
  return { ...marking, tabId };
}
