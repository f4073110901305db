import type { AssetKind, Downloader } from '../../src/model/archive/asset.ts';
import type { OnProgress } from './save-context.ts';

const SLOW_AFTER_MS = 3000;

interface SlowHost {
  host: string;
  /** Gives up on this host for the rest of the save. */
  skip: () => void;
}

/** Counts the downloads of one save, and names a host that keeps it waiting. */
export function watchedDownloads(download: Downloader, onProgress: OnProgress): Downloader {
  const counts = new Map<AssetKind, { done: number; total: number }>();
  const hosts = new Map<string, AbortController>();
  const slow = new Set<SlowHost>();

  function report(): void {
    const [busiest] = [...counts]
      .filter(([, { done, total }]) => done < total)
      .sort(([, a], [, b]) => b.total - a.total);
    const [slowest] = slow;
    if (busiest)
      onProgress({ stage: 'downloading', kind: busiest[0], ...busiest[1], slowHost: slowest?.host }, slowest?.skip);
    else onProgress({ stage: 'writing' });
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
    const timer = setTimeout(() => {
      slow.add(waiting);
      report();
    }, SLOW_AFTER_MS);
    const result = await download(request, AbortSignal.any([signal, skipper.signal]));
    clearTimeout(timer);
    slow.delete(waiting);
    count.done++;
    report();
    return result;
  };
}
