import pLimit from 'p-limit';
import * as v from 'valibot';
import browser from 'webextension-polyfill';
import highlighterScript from '../../content/highlighter.ts?iife';
import { PAINT_CSS } from '../../src/marks/colours.ts';
import { withoutCredentials } from '../../src/model/address/credentials.ts';
import { SaveError } from '../../src/model/failure.ts';
import { MarkEditSchema } from '../../src/model/marks/mark-edit.ts';
import { PDF_TYPE } from '../../src/model/archive/pdf.ts';
import { countMarks, type Marks } from '../../src/model/marks/marks.ts';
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
import { notePanel, panelOf, syncPanels } from './open-panels.ts';

const PanelRequestSchema = v.object({ url: v.string() });
const ExchangeSchema = v.object({ url: v.string(), edits: v.array(MarkEditSchema) });

/** Edits are stored in the order in which they were sent. */
const inTurn = pLimit(1);

export function serveMarks(): void {
  markingChannel.serve({
    open: (tabId) => openHighlighter(tabId, false),
    count: countInTab,
    edited: (addresses) => syncPanels(addresses),
  });
  marksChannel.serve({
    exchange: (request: unknown, sender) => inTurn(exchange, v.parse(ExchangeSchema, request), sender),
    async save(request: unknown, sender) {
      const { tabId, url, isKept } = await panelOf(sender, v.parse(PanelRequestSchema, request).url);
      await saveEnded(tabId);
      // The panel shows the marks of a page in the bin too, and the save is about to put that page back.
      const marked = isKept ? await loadPageAt(url).catch(() => undefined) : undefined;
      if (marked?.deletedAt) await takeFromBin([marked.id]);
      const outcome = await saveTab({ tabId, mode: 'page', format: 'html', withMarks: true });
      if (outcome?.status !== 'saved') throw new SaveError(outcome?.status === 'failed' ? outcome : 'cancelled');
      return isComplete(outcome.problems);
    },
  });
}

async function exchange({ url, edits }: v.InferOutput<typeof ExchangeSchema>, sender: Sender): Promise<Marks> {
  const panel = await panelOf(sender, url);
  if (!panel.isKept) throw new Error('This page is not kept in the library.');
  if (edits.length === 0) return marksAt(url);
  const { marks, addresses } = await editMarksAt(panel, ...edits);
  syncPanels(addresses, panel.tabId).catch(console.error);
  return marks;
}

export async function openHighlighter(tabId: number, takesSelection: boolean): Promise<void> {
  const { url: address = '', title = '', incognito } = await browser.tabs.get(tabId);
  const url = withoutCredentials(await addressInTab(tabId, address));
  // Nothing from the library enters a private window, and nothing from there is stored.
  const isKept = !incognito && (await planFor(url)).settings.recordInLibrary;
  const target = { tabId };
  await Promise.all([
    notePanel({ tabId, url, title, isKept }),
    browser.scripting.insertCSS({ target, css: PAINT_CSS }),
    browser.scripting.executeScript({ target, files: [`/${highlighterScript}`], injectImmediately: true }),
  ]);
  await highlighterChannel.inFrame(tabId).call('show', { url, isKept, takesSelection });
}

async function countInTab(tabId: number): Promise<number> {
  const marks = await marksOfTab(tabId);
  if (!marks) return 0;
  const content = await contentOfTab(tabId);
  // A PDF's file stays as it is.
  return 'type' in content && content.type !== PDF_TYPE ? countMarks(marks) : 0;
}
