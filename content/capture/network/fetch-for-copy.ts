import {
  type Asset,
  type AssetRequest,
  type FetchFailure,
  isFailure,
  isRetryable,
} from '../../../src/model/archive/asset.ts';
import { canvasOf, fileOf } from '../pictures/canvas.ts';
import { fetchAsPage } from './fetch-as-page.ts';
import { mayComeFromServiceWorker } from './service-worker.ts';

/** Where an image cannot be had a second time, its pixels are taken from the page that still shows it. */
export async function fetchForCopy(request: AssetRequest): Promise<Asset | FetchFailure> {
  const { url, kind } = request;
  const result = await fetchAsPage(request);
  if (!isFailure(result) || result.reason === 'too-large') return result;
  const isRevoked = url.startsWith('blob:');
  if (isRetryable(result) && !isRevoked) return result;
  const body = kind === 'image' ? await pixelsAt(request).catch(() => undefined) : undefined;
  if (body) return { url, body };
  return isRevoked ? { reason: 'unreadable' } : result;
}

async function pixelsAt(request: AssetRequest): Promise<Blob | undefined> {
  const shown = [...document.images].find(({ currentSrc, naturalWidth }) => currentSrc === request.url && naturalWidth);
  const image = shown ?? (await loadAgain(request));
  if (!image) return undefined;
  const bitmap = await createImageBitmap(image);
  const canvas = canvasOf(bitmap.width, bitmap.height);
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
  return fileOf(canvas);
}

/** Firefox remembers the image of a revoked blob, and a service worker may answer only what asks as an image. */
async function loadAgain({ url, loadedByPage }: AssetRequest): Promise<HTMLImageElement | undefined> {
  const image = new Image();
  if (loadedByPage && mayComeFromServiceWorker(url)) image.crossOrigin = 'anonymous';
  else if (!url.startsWith('blob:')) return undefined;
  image.src = url;
  await image.decode();
  return image;
}
