/** Previews are drawn in the document that builds copies, so each waits until no save needs it. */
import pLimit from 'p-limit';
import type { Preview } from '../../src/model/library/preview.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { loadPreview, storePreview } from '../../src/store/library/previews.ts';
import { callOffscreen, untilOffscreenIdle } from '../offscreen-document.ts';

/** How long to wait after a save before drawing, since saves often come in a row. */
const QUIET_MS = 4000;
/** The longest that a visible card waits for running saves before its preview is drawn anyway. */
const CARD_PATIENCE_MS = 3000;

const inTurn = pLimit(1);
/** Versions that wait for a preview. If the worker stops, each is drawn when the library first shows it. */
const waiting: number[] = [];
let quietAt = 0;

export async function previewForCard(versionId: number): Promise<Preview> {
  await untilAborted(untilOffscreenIdle(), AbortSignal.timeout(CARD_PATIENCE_MS)).catch(() => undefined);
  return previewOf(versionId);
}

export function wantPreview(versionId: number): void {
  waiting.push(versionId);
  quietAt = Date.now() + QUIET_MS;
}

export function nextPreviewAt(): number | undefined {
  return waiting.length > 0 ? quietAt : undefined;
}

/** Draws the latest first, until another save comes. */
export async function drawWaitingPreviews(): Promise<void> {
  while (waiting.length > 0) {
    await untilOffscreenIdle();
    const versionId = Date.now() >= quietAt ? waiting.pop() : undefined;
    if (versionId === undefined) return;
    await previewOf(versionId).catch(() => undefined);
  }
}

function previewOf(versionId: number): Promise<Preview> {
  return inTurn(async () => {
    const stored = await loadPreview(versionId);
    if (stored) return stored;
    const preview = await callOffscreen('drawPreview', versionId);
    await storePreview(versionId, preview);
    return preview;
  });
}
