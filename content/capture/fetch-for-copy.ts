import { type Asset, type AssetRequest, type FetchFailure, isFailure, isRetryable } from '../../src/model/asset.ts';
import { canvasOf, fileOf } from './canvas.ts';
import { fetchAsPage } from './fetch-as-page.ts';

/** Where the server will not give an image a second time, its pixels are taken from the page that still shows it. */
export async function fetchForCopy(request: AssetRequest): Promise<Asset | FetchFailure> {
  const result = await fetchAsPage(request);
  if (!isFailure(result) || isRetryable(result) || result.reason === 'too-large') return result;
  const image = [...document.images].find(({ currentSrc, naturalWidth }) => currentSrc === request.url && naturalWidth);
  if (!image) return result;
  try {
    const bitmap = await createImageBitmap(image);
    const canvas = canvasOf(bitmap.width, bitmap.height);
    canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
    return { url: request.url, body: fileOf(canvas) };
  } catch {
    return result;
  }
}
