import type { AssetKind, Downloader } from '../../src/model/asset.ts';
import type { SaveProgress } from '../../src/model/save.ts';

const SLOW_AFTER_MS = 3000;

export interface SlowHost {
  host: string;
  /** Gives up on this host for the rest of the save. */
  skip: () => void;
}

export interface DownloadWatcher {
  onProgress?: (progress: SaveProgress) => void;
  /** Called with the host that is holding the save up, and with nothing once none is. */
  onSlowHost?: (slow: SlowHost | undefined) => void;
}

/** Counts the downloads of one save, and names a host that keeps it waiting. */
export function watchedDownloads(download: Downloader, { onProgress, onSlowHost }: DownloadWatcher): Downloader {
  const counts = new Map<AssetKind, { done: number; total: number }>();
  const hosts = new Map<string, AbortController>();
  const slow = new Set<SlowHost>();

  function report(): void {
    const [busiest] = [...counts]
      .filter(([, { done, total }]) => done < total)
      .sort(([, a], [, b]) => b.total - a.total);
    onProgress?.(busiest ? { stage: 'downloading', kind: busiest[0], ...busiest[1] } : { stage: 'writing' });
  }

  return async (request, signal) => {
    const host = URL.parse(request.url)?.hostname ?? '';
    const skipper = hosts.get(host) ?? new AbortController();
    const count = counts.get(request.kind) ?? { done: 0, total: 0 };
    hosts.set(host, skipper);
    counts.set(request.kind, count);
    count.total++;
    report();

    const waiting: SlowHost = { host, skip: () => skipper.abort('skipped') };
    const reportSlowest = (): void => onSlowHost?.(slow.values().next().value);
    const timer = setTimeout(() => slow.add(waiting) && reportSlowest(), SLOW_AFTER_MS);
    const result = await download(request, AbortSignal.any([signal, skipper.signal]));
    clearTimeout(timer);
    if (slow.delete(waiting)) reportSlowest();
    count.done++;
    report();
    return result;
  };
}
