import { imageDimensionsFromData } from 'image-dimensions';
import type { Size } from '../assets/shrinker.ts';
import { gamutOf } from './gamut.ts';

const PHOTO_QUALITY = 0.75;
/** For a drawing that holds photographs or gradients. */
const FIGURE_QUALITY = 0.9;
/** Keeps text and lines crisp, and suits flat colour better anyway. */
const LOSSLESS = 1;
const LARGEST_WEBP_SIDE = 16_383;
/** Decoding takes four bytes for a pixel, and encoding several times that. This is above a phone's 50 megapixels. */
const MOST_PIXELS = 52_000_000;
/** Larger pictures take turns, across all workers. */
const MOST_PIXELS_SIDE_BY_SIDE = 8_000_000;
/** A result must be at most this share of the original to be worth the loss. */
const WORTHWHILE = 0.85;
/** Fewer pixels must be at most this share of each side to be worth the wrapper that they need. */
const WORTHWHILE_SCALE = 0.85;
/** Twice the pixels shown are needed, so this is an image shown at twice its size. Any loss would be enlarged too. */
const ENLARGED = 4;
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
/** One that is only text and lines takes less than this. */
const PLAIN_BYTES_A_PIXEL = 0.25;
/** https://developers.google.com/speed/webp/docs/riff_container#extended_file_format */
const HAS_PROFILE = 0x20;

/** An image as WebP, with no more pixels than needed and its natural size unchanged. Nothing where too little is won. */
export async function shrinkImage(body: Blob, needed?: Size): Promise<Blob | undefined> {
  const tight = ALREADY_TIGHT[body.type];
  if (tight === undefined || (await isAnimated(body))) return undefined;
  const bytes = await body.bytes();
  const gamut = gamutOf(bytes);
  const { width = 0, height = 0 } = imageDimensionsFromData(bytes) ?? {};
  if (gamut === 'other' || width * height > MOST_PIXELS) return undefined;
  const shrink = (): Promise<Blob | undefined> => decodeAndShrink(body, needed, gamut, tight);
  return width * height > MOST_PIXELS_SIDE_BY_SIDE ? navigator.locks.request('large-picture', shrink) : shrink();
}

async function decodeAndShrink(
  body: Blob,
  needed: Size | undefined,
  gamut: PredefinedColorSpace,
  tight: number,
): Promise<Blob | undefined> {
  const bitmap = await createImageBitmap(body);
  try {
    const { width, height } = bitmap;
    if (needed && Math.min(needed[0] / width, needed[1] / height) >= ENLARGED) return undefined;
    const wanted = needed ? Math.max(needed[0] / width, needed[1] / height) : 1;
    const scale = wanted <= WORTHWHILE_SCALE ? wanted : 1;
    const [columns, rows] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    if (body.size < tight * columns * rows || Math.max(columns, rows) > LARGEST_WEBP_SIDE) return undefined;
    const encoded = await encode(bitmap, [columns, rows], gamut, body);
    // A canvas that cannot write the type asked for writes a PNG.
    if (encoded.type !== 'image/webp') return undefined;
    const bytes = await encoded.bytes();
    // Not every browser's canvas keeps the wider colours.
    if (gamutOf(bytes) !== gamut) return undefined;
    const webp = gamut === 'srgb' ? withoutProfile(bytes) : bytes;
    const [result, type] = scale < 1 ? [atNaturalSize(webp, [width, height]), 'image/svg+xml'] : [webp, encoded.type];
    return webp.length <= body.size * WORTHWHILE ? new Blob([result], { type }) : undefined;
  } finally {
    bitmap.close();
  }
}

async function encode(
  bitmap: ImageBitmap,
  [width, height]: Size,
  colorSpace: PredefinedColorSpace,
  original: Blob,
): Promise<Blob> {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', {
    willReadFrequently: true,
    colorSpace,
  }) as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  const isDrawn = /png|gif|bmp|icon/.test(original.type) && flatShare(context) >= FLAT_SHARE;
  const isPlain = width === bitmap.width && original.size < PLAIN_BYTES_A_PIXEL * width * height;
  const drawingQuality = isPlain ? LOSSLESS : FIGURE_QUALITY;
  return canvas.convertToBlob({ type: 'image/webp', quality: isDrawn ? drawingQuality : PHOTO_QUALITY });
}

/** Chromium attaches 456 bytes to say sRGB, which an image without a profile is anyway. */
function withoutProfile(webp: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  if (new TextDecoder().decode(webp.subarray(30, 34)) !== 'ICCP') return webp;
  const fields = new DataView(webp.buffer);
  const length = 8 + Math.ceil(fields.getUint32(34, true) / 2) * 2;
  fields.setUint32(4, fields.getUint32(4, true) - length, true);
  fields.setUint8(20, fields.getUint8(20) & ~HAS_PROFILE);
  return webp.copyWithin(30, 30 + length).subarray(0, -length);
}

function flatShare(context: OffscreenCanvasRenderingContext2D): number {
  const { width, height } = context.canvas;
  let [repeats, seen] = [0, 0];
  for (let row = 0; row < height; row += Math.ceil(height / 32)) {
    const pixels = new Uint32Array(context.getImageData(0, row, width, 1).data.buffer);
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
function atNaturalSize(webp: Uint8Array, [width, height]: Size): string {
  const size = `width="${width}" height="${height}" preserveAspectRatio="none"`;
  const image = `<image ${size} href="data:image/webp;base64,${webp.toBase64()}"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" ${size}>${image}</svg>`;
}

async function isAnimated(body: Blob): Promise<boolean> {
  if (!/gif|webp|avif/.test(body.type)) return false;
  const decoder = new ImageDecoder({ data: await body.arrayBuffer(), type: body.type });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const frames = decoder.tracks.selectedTrack?.frameCount ?? 1;
  decoder.close();
  return frames > 1;
}
