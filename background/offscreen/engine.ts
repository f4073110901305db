import { buildChecked } from '../../src/archive/check/build-checked.ts';
import { snapshotOfMarkup } from '../../src/archive/snapshot-of-markup.ts';
import { downloadCover } from '../../src/export/download-cover.ts';
import { noteAddress } from '../../src/archive/provenance.ts';
import { withProvenance } from '../../src/export/html.ts';
import { packArchive } from '../../src/export/pack-archive.ts';
import { isEmptyShell } from '../../src/fetch/empty-shell.ts';
import { onlyScrolls } from '../../src/model/address/fragment.ts';
import type { Downloader } from '../../src/model/archive/asset.ts';
import type { Pdf } from '../../src/model/archive/pdf.ts';
import type { BuiltCopy } from '../../src/model/save.ts';
import {
  type BuildRequest,
  historyChannel,
  idleChannel,
  networkChannel,
  type OffscreenHandlers,
} from '../../src/platform/offscreen-channel.ts';
import { shrinkerUntil } from './shrink-pool.ts';

/** An open document makes the next save start sooner. Closing it frees its memory. */
const IDLE_MS = 3 * 60_000;

let idleTimer: ReturnType<typeof setTimeout> | undefined;
const running = new Map<string, AbortController>();

export const engine = {
  isEmptyShell: async (html) => isEmptyShell(await html.text()),
  onlyScrolls: async ({ html, fragment }) =>
    onlyScrolls(fragment, new DOMParser().parseFromString(await html.text(), 'text/html')),
  build(request) {
    const cancel = new AbortController();
    running.set(request.saveId, cancel);
    return build(request, cancel.signal).finally(() => running.delete(request.saveId));
  },
  cancel: (saveId) => running.get(saveId)?.abort(),
  addressOf: (file) => URL.createObjectURL(file),
  release: (address) => URL.revokeObjectURL(address),
  idle() {
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => void idleChannel.call('close').catch(() => undefined), IDLE_MS);
  },
} satisfies OffscreenHandlers;

async function build(request: BuildRequest, signal: AbortSignal): Promise<BuiltCopy> {
  const { saveId, page, plan, savedAt, original, visit, address } = request;
  const due = AbortSignal.any([signal, AbortSignal.timeout(request.msLeft)]);
  if ('pdf' in page) return buildPdf(page, savedAt, due);
  const snapshot = 'html' in page ? snapshotOfMarkup({ ...page, html: await page.html.text() }) : page;
  snapshot.problems.push(...request.problems);
  const download: Downloader = (asset) =>
    networkChannel.call('download', { saveId, request: asset }).catch(() => ({ reason: 'network' }));
  const loadHistory = address === undefined ? undefined : () => historyChannel.call('load', address);
  const options = { plan, download, signal, savedAt, shrinker: shrinkerUntil(due), visit, loadHistory };
  const { archive, summary, timings, isChecked } = await buildChecked(snapshot, options, due);
  const cover = request.withCover ? await downloadCover(archive.meta, download) : undefined;
  if (cover) archive.assets.set('cover', { url: archive.meta.cover ?? '', body: cover });
  if (address !== undefined) noteAddress(archive.meta, address);
  const start = performance.now();
  const packed = await packArchive({ ...archive, html: withProvenance(archive, request.mode) }, original);
  return { packed, isChecked, summary, timings: { ...timings, pack: performance.now() - start } };
}

async function buildPdf(pdf: Pdf, savedAt: string, due: AbortSignal): Promise<BuiltCopy> {
  const { packPdf } = await import('../../src/export/pack-pdf.ts');
  const summary = { removed: 0, unmatched: [], invalid: [], pagesJoined: 1, folded: 0 };
  return { packed: await packPdf(pdf, savedAt, due), isChecked: false, summary, timings: {} };
}
