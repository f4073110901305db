import { isFailure } from '../../../src/model/archive/asset.ts';
import { orNothing } from '../../../src/model/or-nothing.ts';
import { pixelWordsOf } from '../../../src/platform/browser-differences.ts';
import { nextAnimationFrame } from '../../walk/waits.ts';
import { canvasOf, fileOf } from './canvas.ts';
import { fetchAsPage } from '../network/fetch-as-page.ts';
import { liveOf, type Observation } from '../observation.ts';
import { photograph } from './photograph.ts';

type Drawing = Observation['drawings'][number];

const SMALLEST_PHOTOGRAPHED = 24;

/** The pixels of canvases, playing videos and images whose blob is gone. */
export async function observePictures(observation: Observation): Promise<void> {
  const { drawings, problems } = observation;
  if (drawings.length === 0) return;
  const keep = (drawing: Drawing, picture: Blob): void => keepPicture(drawing, picture, observation);

  let read = drawings.map(pixelsOf);
  // An animated WebGL canvas can be read only in the frame that drew it.
  if (read.includes('blank'))
    read = await nextAnimationFrame(() =>
      read.map((pixels, index) => (pixels === 'blank' ? pixelsOf(drawings[index] as Drawing) : pixels)),
    );

  const unread: Drawing[] = [];
  const encoded = await Promise.all(drawings.map((drawing, index) => encode(drawing, read[index])));
  for (const [index, drawing] of drawings.entries()) {
    const picture = encoded[index];
    if (picture) keep(drawing, picture);
    else if (isWorthPhotographing(drawing)) unread.push(drawing);
  }

  const photographs = await photograph(observation.isStill ? [] : unread);
  for (const drawing of unread) {
    const picture = photographs.get(drawing);
    if (picture) keep(drawing, picture);
    else if (!photographs.has(drawing) && drawing instanceof HTMLCanvasElement) {
      const isLost = read[drawings.indexOf(drawing)] === 'tainted' || mayHaveShown(drawing);
      problems.push({ subject: 'canvas', reason: 'unreadable', weight: isLost ? 'lost' : 'note' });
    }
  }
}

/** For a part that may be gone at the next scroll: the pixels that can be had without waiting. */
export function keepPixelsNow(observation: Observation): void {
  for (const drawing of observation.drawings) {
    const pixels = pixelsOf(drawing);
    if (pixels instanceof HTMLCanvasElement) keepPicture(drawing, encodePixels(drawing, pixels), observation);
  }
}

function keepPicture(drawing: Drawing, picture: Blob, { records, pictures }: Observation): void {
  const record = records.get(drawing);
  if (record) liveOf(record).picture = pictures.push(picture) - 1;
}

type Pixels = HTMLCanvasElement | 'blank' | 'tainted';

function pixelsOf(drawing: Drawing): Pixels {
  const [width, height] = naturalSize(drawing);
  if (!width || !height) return 'blank';
  const copy = canvasOf(width, height);
  const context = copy.getContext('2d', { willReadFrequently: true });
  try {
    context?.drawImage(drawing, 0, 0, width, height);
    const words = context ? pixelWordsOf(context.getImageData(0, 0, width, height)) : new Uint32Array();
    // A cleared WebGL buffer is transparent, or black where it has no alpha.
    const cleared =
      words[0] === 0 || (words[0] === 0xff_00_00_00 && drawing instanceof HTMLCanvasElement && isWebGl(drawing));
    return cleared && words.every((word) => word === words[0]) ? 'blank' : copy;
  } catch {
    return 'tainted';
  }
}

/** Only for a canvas that has pixels. Asking gives a 2D context to one that has none yet, and the page could not have its own. */
function isWebGl(canvas: HTMLCanvasElement): boolean {
  return orNothing(() => canvas.getContext('2d')) === null;
}

/** A blank canvas may be WebGL that was drawn once. One that takes no clicks, or is one of a stack, is often just blank. */
function mayHaveShown(canvas: HTMLCanvasElement): boolean {
  const isStacked = [canvas.previousElementSibling, canvas.nextElementSibling].some(
    (one) => one instanceof HTMLCanvasElement,
  );
  return !isStacked && getComputedStyle(canvas).pointerEvents !== 'none';
}

function naturalSize(drawing: Drawing): [number, number] {
  if (drawing instanceof HTMLVideoElement) return [drawing.videoWidth, drawing.videoHeight];
  return drawing instanceof HTMLImageElement
    ? [drawing.naturalWidth, drawing.naturalHeight]
    : [drawing.width, drawing.height];
}

async function encode(drawing: Drawing, pixels: Pixels | undefined): Promise<Blob | undefined> {
  if (drawing instanceof HTMLImageElement) {
    const original = await fetchAsPage({ url: drawing.currentSrc, kind: 'image' });
    if (!isFailure(original)) return original.body;
  }
  return pixels instanceof HTMLCanvasElement ? encodePixels(drawing, pixels) : undefined;
}

function encodePixels(drawing: Drawing, pixels: HTMLCanvasElement): Blob {
  return fileOf(pixels, drawing instanceof HTMLVideoElement ? 'image/jpeg' : 'image/png');
}

function isWorthPhotographing(drawing: Drawing): boolean {
  const { width, height } = drawing.getBoundingClientRect();
  const visible = drawing.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  return visible && Math.min(width, height, innerWidth, innerHeight) >= SMALLEST_PHOTOGRAPHED;
}
