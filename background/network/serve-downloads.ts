import type { Asset, AssetRequest, FetchFailure } from '../../src/model/archive/asset.ts';
import { networkChannel } from '../../src/platform/offscreen-channel.ts';

type Download = (request: AssetRequest) => Promise<Asset | FetchFailure>;

const saves = new Map<string, Download>();

/** Downloads for the offscreen document, which cannot set a request's headers or read a tab. */
export function serveDownloads(): void {
  networkChannel.serve({ download: ({ saveId, request }) => saves.get(saveId)?.(request) ?? { reason: 'deadline' } });
}

/** Lets the offscreen document use a save's downloader, under the id that `build` is given. */
export async function lendingDownloader<Result>(
  download: Download,
  build: (saveId: string) => Promise<Result>,
): Promise<Result> {
  const saveId = crypto.randomUUID();
  saves.set(saveId, download);
  try {
    return await build(saveId);
  } finally {
    saves.delete(saveId);
  }
}
