import { dataUrlOf } from '../../export/data-url.ts';
import type { Size } from '../assets/shrinker.ts';

const PHOTO_QUALITY = 0.8;
const LARGEST_WEBP_SIDE = 16_383;
/** A result must be at most this share of the original to be worth the loss. */
const WORTHWHILE = 0.85;
/** Fewer pixels must be at most this share of each side, since the wrapper costs a third more in base64. */
const WORTHWHILE_SCALE = 0.75;
/** Bytes for a pixel, below which a file is as small as encoding it again would make it. */
const ALREADY_TIGHT: Record<string, number> = {
  'image/jpeg': 0.07,
  'image/png': 0.07,
  'image/gif': 0.07,
  'image/bmp': 0,
  'image/x-icon': 0,
  'image/webp': 0.4,
  'image/avif': 0.4,
};
/** In a screenshot or diagram, at least this share of pixels repeats the one before. */
const FLAT_SHARE = 0.6;

/** An image as WebP, with no more pixels than needed and its natural size unchanged. Nothing where too little is won. */
export async function shrinkImage(body: Blob, needed?: Size): Promise<Blob | undefined> {
  const tight = ALREADY_TIGHT[body.type];
  if (tight === undefined || (await isAnimated(body))) return undefined;
  const bitmap = await createImageBitmap(body);
  try {
    const { width, height } = bitmap;
    const wanted = needed ? Math.max(needed[0] / width, needed[1] / height) : 1;
    const scale = wanted <= WORTHWHILE_SCALE ? wanted : 1;
    const [columns, rows] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    if (body.size < tight * columns * rows || Math.max(columns, rows) > LARGEST_WEBP_SIDE) return undefined;
    const webp = await encode(bitmap, [columns, rows], /png|gif|bmp|icon/.test(body.type));
    const result = scale < 1 ? await atNaturalSize(webp, [width, height]) : webp;
    return webp.type === 'image/webp' && result.size <= body.size * WORTHWHILE ? result : undefined;
  } finally {
    bitmap.close();
  }
}

async function encode(bitmap: ImageBitmap, [width, height]: Size, wasLossless: boolean): Promise<Blob> {
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(bitmap, 0, 0, width, height);
  // Quality 1 is lossless, which keeps text and lines crisp and suits flat colour better anyway.
  const isFlat = wasLossless && width === bitmap.width && flatShare(pen) >= FLAT_SHARE;
  return canvas.convertToBlob({ type: 'image/webp', quality: isFlat ? 1 : PHOTO_QUALITY });
}

function flatShare(pen: OffscreenCanvasRenderingContext2D): number {
  const { width, height } = pen.canvas;
  let [repeats, seen] = [0, 0];
  for (let row = 0; row < height; row += Math.ceil(height / 32)) {
    const pixels = new Uint32Array(pen.getImageData(0, row, width, 1).data.buffer);
    for (let index = 1; index < width; index++) {
      // What is see-through says nothing about the picture.
      if (pixels[index] === 0) continue;
      seen++;
      if (pixels[index] === pixels[index - 1]) repeats++;
    }
  }
  return seen === 0 ? 1 : repeats / seen;
}

/** Layout depends on an image's natural size, which an SVG around fewer pixels can still state. */
async function atNaturalSize(image: Blob, [width, height]: Size): Promise<Blob> {
  const size = `width="${width}" height="${height}" preserveAspectRatio="none"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" ${size}><image ${size} href="${await dataUrlOf(image)}"/></svg>`;
  return new Blob([svg], { type: 'image/svg+xml' });
}

async function isAnimated(body: Blob): Promise<boolean> {
  if (!/gif|webp|avif/.test(body.type)) return false;
  const decoder = new ImageDecoder({ data: await body.arrayBuffer(), type: body.type });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const frames = decoder.tracks.selectedTrack?.frameCount ?? 1;
  decoder.close();
  return frames > 1;
}
