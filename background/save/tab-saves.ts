/** The orders that a user gives for a tab, and their state, which the popup and the badge show. */
import browser from 'webextension-polyfill';
import { SaveError } from '../../src/model/failure.ts';
import type { PackedArchive } from '../../src/model/archive/packed-archive.ts';
import type { SaveOrder, SaveProgress, SaveState, TabCopy } from '../../src/model/save.ts';
import type { TabOrder } from '../../src/platform/save-channel.ts';
import { loadSaveState, loadSaveStates, storeSaveState } from '../../src/platform/save-states.ts';
import { loadDeliveries } from '../../src/store/deliveries.ts';
import { removeJob } from '../../src/store/leases.ts';
import { deliver, type Receipt } from '../deliver/deliver.ts';
import { writeFile } from '../deliver/write-file.ts';
import { marksOfTab } from '../marks/marks-of-save.ts';
import { profileOf } from '../network/profile.ts';
import { planFor } from '../rules/plan-for.ts';
import { setBadge, showBadge } from './badge.ts';
import { leaveFrames } from './capture-tab.ts';
import { type Copy, deliverKept, type Outcome, save } from './save.ts';

const PROGRESS_INTERVAL_MS = 150;

export interface RunningSave {
  cancel: AbortController;
  skipSlowHost?: () => void;
  ended: Promise<void>;
}

type About = Pick<SaveState, 'url' | 'order'>;

const running = new Map<number, RunningSave>();
/** The latest archive of each tab whose copy is not in the library. Gone when the worker stops. */
const unstored = new Map<number, PackedArchive>();

export function runningSave(tabId: number): RunningSave | undefined {
  return running.get(tabId);
}

/** Resolves once the tab has no save under way. */
export async function saveEnded(tabId: number): Promise<void> {
  while (running.has(tabId)) await running.get(tabId)?.ended;
}

/** Saves a tab to the user's destinations, showing each step in its popup and badge. Resolves with the outcome. */
export async function saveTab({ tabId, unattended = false, ...choices }: TabOrder): Promise<SaveState | undefined> {
  if (running.has(tabId)) return undefined;
  const { promise: ended, resolve: end } = Promise.withResolvers<void>();
  const control: RunningSave = { cancel: new AbortController(), ended };
  running.set(tabId, control);
  unstored.delete(tabId);
  const order: SaveOrder = { ...choices, source: { tabId }, destination: 'chosen', unattended };
  const about = { url: (await browser.tabs.get(tabId).catch(() => undefined))?.url ?? '', order };
  let progress: SaveProgress = { stage: 'reading' };
  let shown: SaveProgress = progress;
  void publish(tabId, { ...about, status: 'saving', progress });
  const ticker = setInterval(() => {
    if (progress !== shown) void storeSaveState(tabId, { ...about, status: 'saving', progress });
    shown = progress;
  }, PROGRESS_INTERVAL_MS);

  const outcome = await save(order, {
    cancel: control.cancel.signal,
    onProgress(latest, skipSlowHost) {
      progress = latest;
      control.skipSlowHost = skipSlowHost;
    },
  });
  clearInterval(ticker);
  const { copy } = outcome;
  const written = await copy?.writing?.catch(() => undefined);
  if (copy && written && !copy.listed) unstored.set(tabId, copy.packed);
  const state = stateAfter(outcome, about, written !== undefined);
  running.delete(tabId);
  await publish(tabId, state).finally(end);
  if (copy?.sending && state.status === 'saved') void warnIfWaiting(tabId, copy);
  return state;
}

/** The tick on the button must not stand for a file that has not arrived. */
async function warnIfWaiting(tabId: number, { sending, deliveryIds }: Copy): Promise<void> {
  await sending;
  const { intact: waiting } = await loadDeliveries(deliveryIds);
  if (waiting.length > 0 && !running.has(tabId)) await setBadge(tabId, 'incomplete');
}

function stateAfter(outcome: Outcome, about: About, isWritten: boolean): SaveState {
  if (!('failure' in outcome)) return savedState(about, tabCopyOf(outcome.copy), outcome.receipt);
  const { failure, copy } = outcome;
  return { ...about, ...failure, status: 'failed', undelivered: copy && isWritten ? tabCopyOf(copy) : undefined };
}

function tabCopyOf({ problems, isChecked, summary, timings, listed, job }: Copy): TabCopy {
  return { problems, isChecked, summary, timings, archiveId: listed?.version.id ?? job?.copy?.id, jobId: job?.id };
}

function savedState({ url, order }: About, copy: TabCopy, receipt: Receipt | undefined): SaveState {
  const { downloadId = -1, path: fileName = '', file } = receipt ?? {};
  return { ...copy, url, order, status: 'saved', jobId: undefined, downloadId, fileName, bytes: file?.size ?? 0 };
}

/** Writes the file of a tab's latest copy once more. Never a new copy of the page. */
export async function downloadAgain({ tabId, withMarks }: Pick<TabOrder, 'tabId' | 'withMarks'>): Promise<void> {
  const state = await loadSaveState(tabId);
  if (!state || state.status === 'saving') return;
  const copy = state.status === 'saved' ? state : state.undelivered;
  if (!copy) return;
  const about = { url: state.url, order: { ...state.order, withMarks } };
  const receipt = await deliverAgain(tabId, copy, about);
  if (copy.jobId !== undefined) await removeJob(copy.jobId).catch(console.error);
  // A delivered copy has the problems of its format already.
  const problems = state.status === 'saved' ? copy.problems : [...copy.problems, ...receipt.problems];
  if (!running.has(tabId)) await publish(tabId, savedState(about, { ...copy, problems }, receipt));
}

async function deliverAgain(tabId: number, { archiveId }: TabCopy, { url, order }: About): Promise<Receipt> {
  const delivery = { format: order.format, destination: 'downloads', unattended: false } as const;
  const marks = order.withMarks ? await marksOfTab(tabId) : undefined;
  const packed = unstored.get(tabId);
  if (packed) {
    const [{ settings }, tab] = await Promise.all([planFor(url), browser.tabs.get(tabId)]);
    return deliver(writeFile(packed, order.format, settings, marks), delivery, { settings, profile: profileOf(tab) });
  }
  if (archiveId === undefined) throw new SaveError('not-kept');
  return deliverKept(archiveId, { ...delivery, marks });
}

/** For a worker that has just started: a save that it does not know ended with the one before it. */
export async function failInterruptedSaves(): Promise<void> {
  for (const [tabId, { status, url, order }] of await loadSaveStates()) {
    if (status !== 'saving' || running.has(tabId)) continue;
    leaveFrames(tabId, [0]);
    await publish(tabId, { url, order, status: 'failed', code: 'interrupted' });
  }
}

export function forgetTab(tabId: number): void {
  unstored.delete(tabId);
  void storeSaveState(tabId, undefined);
}

async function publish(tabId: number, state: SaveState): Promise<void> {
  await Promise.all([storeSaveState(tabId, state), showBadge(tabId, state)]);
}
