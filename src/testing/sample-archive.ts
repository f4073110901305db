import type { Archive } from '../model/archive/archive.ts';
import type { AssetRequest } from '../model/archive/asset.ts';
import { DEFAULT_PLAN } from '../model/rules/plan.ts';
import type { Settings } from '../model/rules/settings.ts';
import type { Snapshot } from '../model/archive/snapshot.ts';
import { buildArchive } from '../archive/build-archive.ts';
import { snapshotOfMarkup } from '../archive/snapshot-of-markup.ts';

export const SAMPLE_SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>';

/** For tests: the archive of some markup at https://example.test/, with files by their paths, and what was asked for. */
export async function sampleArchive(
  page: string | Snapshot,
  files: Record<string, BlobPart> = {},
  settings: Partial<Settings> = {},
): Promise<Archive & { requests: AssetRequest[]; asked: string[] }> {
  const requests: AssetRequest[] = [];
  const snapshot =
    typeof page === 'string'
      ? snapshotOfMarkup({ html: `<!doctype html>${page}`, url: 'https://example.test/', encoding: 'UTF-8' })
      : page;
  const { archive } = await buildArchive(snapshot, {
    plan: { ...DEFAULT_PLAN, settings: { ...DEFAULT_PLAN.settings, ...settings } },
    signal: new AbortController().signal,
    savedAt: '2026-01-02T03:04:05.000Z',
    download(request) {
      const { pathname } = new URL(request.url);
      if (pathname !== '/favicon.ico') requests.push(request);
      const file = files[pathname];
      return Promise.resolve(
        file === undefined ? { reason: 'not-found' } : { url: request.url, body: new Blob([file]) },
      );
    },
  });
  return { ...archive, requests, asked: requests.map(({ url }) => new URL(url).pathname).sort() };
}
