import { type Downloader, isFailure } from '../model/archive/asset.ts';
import type { Work } from '../model/series/series.ts';
import { MEGABYTE } from '../model/rules/settings.ts';

const MAX_BYTES = 10 * MEGABYTE;
const TIMEOUT_MS = 30_000;

/** Nothing if the work has no cover or it cannot be fetched. A book then gets a plain one. */
export async function downloadCover(
  { url, cover }: Pick<Work, 'url' | 'cover'>,
  download: Downloader,
): Promise<Blob | undefined> {
  if (!cover) return undefined;
  const request = { url: cover, kind: 'image', referrer: URL.parse('/', url)?.href, maxBytes: MAX_BYTES } as const;
  const image = await download(request, AbortSignal.timeout(TIMEOUT_MS));
  return isFailure(image) ? undefined : image.body;
}
