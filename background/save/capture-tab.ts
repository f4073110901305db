import { SaveError } from '../../src/model/failure.ts';
import type { Snapshot } from '../../src/model/archive/snapshot.ts';
import type { Stopwatch } from '../../src/model/stopwatch.ts';
import { type CaptureRequest, type FrameCapture, pageChannel } from '../../src/platform/page-channel.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import type { Deadline } from './deadline.ts';
import { injectActivityWatch, injectCapture, injectIntoNewFrames, withinFrameLimit } from './inject.ts';
import { servingTab } from './serve-capture-scripts.ts';

/** The longest walk through one frame. */
const FRAME_WALK_MS = 4000;

export interface TabCapture {
  forReading: boolean;
  /** To take only the selection in this frame. */
  selectionFrameId?: number;
  /** The user is reading the page, so it is taken as it stands. */
  isStill: boolean;
  /** How long the page may be walked. */
  walkMs: number;
  deadline: Deadline;
}

/** Goes through a tab as a reader would and observes it, with all of its frames; or only a selection. */
export async function captureTab(tabId: number, capture: TabCapture, lap: Stopwatch['lap']): Promise<Snapshot> {
  const { selectionFrameId, isStill, deadline } = capture;
  const walks = selectionFrameId === undefined && !isStill;
  let frameIds = [0];
  const walk = async (): Promise<void> => {
    [frameIds] = await Promise.all([injectCapture(tabId), walks && injectActivityWatch(tabId)]);
    lap('inject');
    deadline.due.throwIfAborted();
    if (walks) await walkFrames(tabId, frameIds, capture);
    // A frame that arrived meanwhile must be listening before its parent gives it a key.
    if (walks) frameIds = await injectIntoNewFrames(tabId, frameIds);
    lap('walk');
  };
  const observe = async (): Promise<Snapshot> => {
    try {
      // A walk ends by itself long before this, unless the page has stopped answering.
      await untilAborted(walk(), deadline.due);
      return await untilAborted(captureFrames(tabId, frameIds, capture), deadline.overdue);
    } finally {
      lap('capture');
      leaveFrames(tabId, frameIds);
    }
  };
  try {
    return await navigator.locks.request(`capture-${tabId}`, { signal: deadline.due }, () =>
      servingTab(tabId, observe),
    );
  } catch (error) {
    if (deadline.due.aborted) throw new SaveError('page-frozen');
    throw error instanceof SaveError ? error : new SaveError('page-gone');
  }
}

/** Stops each walk where it is, and scrolls back. A frame that has gone has nothing to put back. */
export function leaveFrames(tabId: number, frameIds: number[]): void {
  void Promise.allSettled(frameIds.map((frameId) => pageChannel.inFrame(tabId, frameId).call('leave')));
}

/** Frames first and one at a time, since each must be in view. The page ends at its top, ready for the snapshot. */
async function walkFrames(
  tabId: number,
  frameIds: number[],
  { forReading, walkMs, deadline }: TabCapture,
): Promise<void> {
  const stop = deadline.due;
  const end = performance.now() + walkMs;
  const prepare = (frameId: number): Promise<boolean> =>
    pageChannel.inFrame(tabId, frameId).call('prepare', { forReading });
  const walk = (frameId: number, limitMs: number): Promise<void> =>
    pageChannel.inFrame(tabId, frameId).call('walk', { limitMs, followsGrowth: !forReading });
  const inner = frameIds.filter((frameId) => frameId !== 0);
  const [needed] = await Promise.all([
    Promise.all(inner.map((frameId) => withinFrameLimit(prepare(frameId)).catch(() => false))),
    prepare(0),
  ]);
  for (const frameId of inner.filter((_, index) => needed[index])) {
    // Half of the time is kept for the page itself.
    const limitMs = Math.min(FRAME_WALK_MS, end - performance.now() - walkMs / 2);
    if (limitMs > 0 && !stop.aborted) await withinFrameLimit(walk(frameId, limitMs)).catch(() => undefined);
  }
  stop.throwIfAborted();
  await walk(0, Math.max(end - performance.now(), 0));
}

async function captureFrames(
  tabId: number,
  frameIds: number[],
  { forReading, selectionFrameId, isStill }: TabCapture,
): Promise<Snapshot> {
  const topId = selectionFrameId ?? 0;
  const captureAs = (role: CaptureRequest['role'], frameId: number): Promise<FrameCapture> =>
    pageChannel.inFrame(tabId, frameId).call('capture', { role, frameId, forReading, isStill });
  const top = await captureAs(selectionFrameId === undefined ? 'page' : 'selection', topId);
  const captures = new Map<string | undefined, FrameCapture>();
  const { promise: complete, resolve: onComplete } = Promise.withResolvers<void>();
  const isWhole = ({ childKeys }: FrameCapture): boolean =>
    childKeys.every((key) => {
      const child = captures.get(key);
      return child !== undefined && isWhole(child);
    });
  const captureFrame = async (frameId: number): Promise<void> => {
    const capture = await captureAs('frame', frameId);
    captures.set(capture.key, capture);
    if (isWhole(top)) onComplete();
  };
  if (!isWhole(top)) {
    const all = Promise.allSettled(frameIds.filter((frameId) => frameId !== 0 && frameId !== topId).map(captureFrame));
    await withinFrameLimit(Promise.race([all, complete])).catch(() => undefined);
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
