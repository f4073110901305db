import pRetry from 'p-retry';
import browser from 'webextension-polyfill';
import captureScript from '../../content/capture.ts?iife';
import timersScript from '../../content/page-timers.ts?iife';
import { SaveError } from '../../src/model/save.ts';
import type { Snapshot } from '../../src/model/snapshot.ts';
import type { Stopwatch } from '../../src/model/stopwatch.ts';
import { type FrameCapture, pageChannel, tabChannel } from '../../src/platform/page-channel.ts';
import { untilAborted } from '../until-aborted.ts';
import { type TabRequests, watchRequests } from './tab-requests.ts';

/** A frame that is busy or half loaded costs the save no more than this, beyond the page's own time. */
const FRAME_PATIENCE_MS = 5000;

const capturing = new Map<number, TabRequests>();

export function serveCaptureScripts(): void {
  tabChannel.serve({
    requestsSettled: async (_, { tab }) => (await capturing.get(tab?.id ?? -1)?.settled()) ?? false,
    screenshot: (_, { tab }) => (tab?.id !== undefined && capturing.has(tab.id) ? screenshotOf(tab.id) : undefined),
  });
}

/** Wakes a tab's lazy content and observes it, with all of its frames; or only the selection in the given frame. */
export function captureTab(
  tabId: number,
  { forReading, selectionFrameId }: { forReading: boolean; selectionFrameId?: number },
  lap: Stopwatch['lap'],
): Promise<Snapshot> {
  return navigator.locks.request(`capture-${tabId}`, async () => {
    const requests = watchRequests(tabId);
    capturing.set(tabId, requests);
    try {
      const wakes = selectionFrameId === undefined;
      let [frameIds] = await Promise.all([inject(tabId), wakes && watchTimers(tabId)]);
      lap('inject');
      // A frame that arrived meanwhile must be listening before its parent gives it a key.
      if (wakes && (await wake(tabId, frameIds)).hasFrames) frameIds = await injectIntoNewFrames(tabId, frameIds);
      requests.stop();
      lap('wake');
      return await captureFrames(tabId, frameIds, forReading, selectionFrameId).finally(() => lap('capture'));
    } catch (error) {
      throw error instanceof SaveError ? error : new SaveError('page-gone');
    } finally {
      requests.stop();
      capturing.delete(tabId);
    }
  });
}

async function inject(tabId: number): Promise<number[]> {
  // Without injectImmediately, Chromium waits for ever on a lazy frame that has not loaded.
  const into = (allFrames: boolean): Promise<browser.Scripting.InjectionResult[]> =>
    browser.scripting.executeScript({
      target: { tabId, allFrames },
      files: [`/${captureScript}`],
      injectImmediately: true,
    });
  const results = await patiently(into(true)).catch(() => into(false));
  return results.map(({ frameId }) => frameId);
}

async function injectIntoNewFrames(tabId: number, known: number[]): Promise<number[]> {
  const asked = browser.scripting.executeScript({
    target: { tabId, allFrames: true },
    func: () => 'stillpageListening' in globalThis,
    injectImmediately: true,
  });
  const answers = await patiently(asked).catch(() => undefined);
  if (!answers) return known;
  return answers.every(({ result }) => result) ? answers.map(({ frameId }) => frameId) : inject(tabId);
}

function watchTimers(tabId: number): Promise<unknown> {
  return browser.scripting.executeScript({
    target: { tabId },
    files: [`/${timersScript}`],
    world: 'MAIN',
    injectImmediately: true,
  });
}

async function wake(tabId: number, frameIds: number[]): Promise<{ hasFrames: boolean }> {
  const wakeFrame = (frameId: number): Promise<{ hasFrames: boolean }> =>
    pageChannel.inFrame(tabId, frameId).call('wake');
  const frames = Promise.allSettled(frameIds.filter((frameId) => frameId !== 0).map((id) => patiently(wakeFrame(id))));
  const [top] = await Promise.all([wakeFrame(0), frames]);
  return top;
}

async function captureFrames(
  tabId: number,
  frameIds: number[],
  forReading: boolean,
  selectionFrameId?: number,
): Promise<Snapshot> {
  const topId = selectionFrameId ?? 0;
  const request = { frameId: topId, forReading, role: selectionFrameId === undefined ? 'page' : 'selection' } as const;
  const top = await pageChannel.inFrame(tabId, topId).call('capture', request);
  const captures = new Map<string | undefined, FrameCapture>();
  const { promise: complete, resolve: onComplete } = Promise.withResolvers<void>();
  const isWhole = ({ childKeys }: FrameCapture): boolean =>
    childKeys.every((key) => {
      const child = captures.get(key);
      return child !== undefined && isWhole(child);
    });
  const captureFrame = async (frameId: number): Promise<void> => {
    const capture = await pageChannel.inFrame(tabId, frameId).call('capture', { role: 'frame', frameId, forReading });
    captures.set(capture.key, capture);
    if (isWhole(top)) onComplete();
  };
  if (!isWhole(top)) {
    const all = Promise.allSettled(frameIds.filter((frameId) => frameId !== 0 && frameId !== topId).map(captureFrame));
    await patiently(Promise.race([all, complete])).catch(() => undefined);
  }
  const assemble = ({ snapshot, childKeys }: FrameCapture): Snapshot => {
    for (const key of childKeys) {
      const child = captures.get(key);
      if (child) snapshot.frames.set(key, assemble(child));
    }
    return snapshot;
  };
  return assemble(top);
}

function patiently<Result>(work: Promise<Result>): Promise<Result> {
  return untilAborted(work, AbortSignal.timeout(FRAME_PATIENCE_MS));
}

async function screenshotOf(tabId: number): Promise<Blob | undefined> {
  const shoot = async (): Promise<Blob | undefined> => {
    const { active, windowId } = await browser.tabs.get(tabId);
    // Only the front tab can be photographed, and another tab's pixels must never reach this copy.
    if (!active) return undefined;
    return (await fetch(await browser.tabs.captureVisibleTab(windowId, { format: 'png' }))).blob();
  };
  // The browser allows two screenshots a second.
  return pRetry(shoot, { retries: 5, minTimeout: 250, factor: 1 }).catch(() => undefined);
}
