/** The saves that a user asks of a tab, and their state, which the popup and the badge show. */
import browser from 'webextension-polyfill';
import type { PackedArchive } from '../../src/model/archive/packed-archive.ts';
import { withStandInAccepted } from '../../src/model/archive/problem.ts';
import type { SaveProgress, SaveRequest, SaveState, TabCopy, TabRequest } from '../../src/model/save.ts';
import { isFileFault } from '../../src/model/tasks/back-off.ts';
import { loadSaveState, loadSaveStates, storeSaveState } from '../../src/platform/save-states.ts';
import { acceptVersion } from '../../src/store/library/accept-version.ts';
import { loadTasks, removeTasks } from '../../src/store/tasks/tasks.ts';
import { showStandingBadge } from '../automatic/standing-badge.ts';
import { downloadWritten, type Receipt } from '../deliver/downloads/download-copy.ts';
import { keptArchive, writeFile } from '../deliver/write-file.ts';
import { marksOfTab } from '../marks/marks-of-save.ts';
import { profileOf } from '../network/profile.ts';
import { drain } from '../queue/runner.ts';
import { planFor } from '../rules/plan-for.ts';
import { setBadge, showBadge } from './badge.ts';
import { leaveFrames } from './capture-tab.ts';
import type { Outcome } from './hand-over.ts';
import type { Copy } from './keep-copy.ts';
import { save } from './save.ts';

const PROGRESS_INTERVAL_MS = 150;

export interface RunningSave {
  cancel: AbortController;
  skipSlowHost?: () => void;
  ended: Promise<void>;
}

type About = Pick<SaveState, 'url' | 'request'>;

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
export async function saveTab(
  request: TabRequest,
  purpose: SaveRequest['purpose'] = 'button',
): Promise<SaveState | undefined> {
  const { tabId, format, ...choices } = request;
  if (running.has(tabId)) return undefined;
  const { promise: ended, resolve: end } = Promise.withResolvers<void>();
  const control: RunningSave = { cancel: new AbortController(), ended };
  running.set(tabId, control);
  unstored.delete(tabId);
  const about = { url: (await browser.tabs.get(tabId).catch(() => undefined))?.url ?? '', request };
  let progress: SaveProgress = { stage: 'reading' };
  let shown: SaveProgress = progress;
  void publish(tabId, { ...about, status: 'saving', progress });
  const ticker = setInterval(() => {
    if (progress !== shown) void storeSaveState(tabId, { ...about, status: 'saving', progress });
    shown = progress;
  }, PROGRESS_INTERVAL_MS);

  const outcome = await save(
    { ...choices, source: { tabId }, purpose, formats: [format] },
    {
      cancel: control.cancel.signal,
      onProgress(latest, skipSlowHost) {
        progress = latest;
        control.skipSlowHost = skipSlowHost;
      },
    },
  );
  clearInterval(ticker);
  const { copy } = outcome;
  if (copy && !copy.kept?.listed) unstored.set(tabId, copy.packed);
  const state = stateAfter(outcome, about);
  running.delete(tabId);
  await publish(tabId, state).finally(end);
  const uploadIds = copy?.kept?.deliveries.filter(({ pool }) => pool === 'uploads').map(({ id }) => id) ?? [];
  if (uploadIds.length > 0 && state.status === 'saved') void warnIfWaiting(tabId, uploadIds);
  return state;
}

/** The tick on the button must not stand for a file that has not arrived. */
async function warnIfWaiting(tabId: number, deliveryIds: number[]): Promise<void> {
  await drain('uploads');
  const { intact: waiting } = await loadTasks('deliver', deliveryIds);
  if (waiting.length > 0 && !running.has(tabId)) await setBadge(tabId, 'incomplete');
}

function stateAfter(outcome: Outcome, about: About): SaveState {
  if (!('failure' in outcome)) return savedState(about, tabCopyOf(outcome.copy), outcome.receipt);
  const { failure, copy } = outcome;
  const isGivenUp = isFileFault(failure) || (failure.code === 'cancelled' && !copy?.kept?.listed);
  return { ...about, ...failure, status: 'failed', undelivered: copy && !isGivenUp ? tabCopyOf(copy) : undefined };
}

function tabCopyOf({ problems, isChecked, summary, timings, kept }: Copy): TabCopy {
  const deliveryId = kept?.deliveries.find(({ pool }) => pool === 'downloads')?.id;
  return {
    problems,
    isChecked,
    summary,
    timings,
    archiveId: kept?.archiveId,
    isListed: kept?.listed !== undefined,
    deliveryId,
  };
}

function savedState(about: About, copy: TabCopy, receipt: Receipt | undefined): SaveState {
  const { downloadId = -1, path: fileName = '', file } = receipt ?? {};
  const archiveId = copy.isListed ? copy.archiveId : undefined;
  return {
    ...copy,
    ...about,
    status: 'saved',
    archiveId,
    deliveryId: undefined,
    downloadId,
    fileName,
    bytes: file?.size ?? 0,
  };
}

/** Writes the file of a tab's latest copy once more. Never a new copy of the page. */
export async function downloadAgain({ tabId, withMarks }: Pick<TabRequest, 'tabId' | 'withMarks'>): Promise<void> {
  const state = await loadSaveState(tabId);
  if (!state || state.status === 'saving') return;
  const copy = state.status === 'saved' ? state : state.undelivered;
  if (!copy) return;
  const about = { url: state.url, request: { ...state.request, withMarks } };
  const [packed, marks, { settings }, tab] = await Promise.all([
    unstored.get(tabId) ?? keptArchive(copy.archiveId),
    withMarks ? marksOfTab(tabId) : undefined,
    planFor(state.url),
    browser.tabs.get(tabId),
  ]);
  const writing = writeFile(packed, state.request.format, settings, marks);
  const receipt = await downloadWritten(writing, { settings, isAttended: true, profile: profileOf(tab) });
  if (copy.deliveryId !== undefined) await removeTasks([copy.deliveryId]).then(showStandingBadge, console.error);
  // A delivered copy has the problems of its format already.
  const problems = state.status === 'saved' ? copy.problems : [...copy.problems, ...receipt.problems];
  if (!running.has(tabId)) await publish(tabId, savedState(about, { ...copy, problems }, receipt));
}

export async function acceptCopy(tabId: number): Promise<void> {
  const state = await loadSaveState(tabId);
  if (state?.status !== 'saved' || state.archiveId === undefined) return;
  await acceptVersion(state.archiveId);
  if (!running.has(tabId)) await publish(tabId, { ...state, problems: withStandInAccepted(state.problems) });
}

/** For a worker that has just started: a save that it does not know ended with the one before it. */
export async function failInterruptedSaves(): Promise<void> {
  for (const [tabId, { status, url, request }] of await loadSaveStates()) {
    if (status !== 'saving' || running.has(tabId)) continue;
    leaveFrames(tabId, [0]);
    await publish(tabId, { url, request, status: 'failed', code: 'interrupted' });
  }
}

export function forgetTab(tabId: number): void {
  unstored.delete(tabId);
  void storeSaveState(tabId, undefined);
}

async function publish(tabId: number, state: SaveState): Promise<void> {
  await Promise.all([storeSaveState(tabId, state), showBadge(tabId, state)]);
}
