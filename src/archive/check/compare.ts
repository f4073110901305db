import type { Appearance } from '../../model/archive/appearance.ts';
import type { Difference } from '../../model/archive/problem.ts';
import type { LaidOut } from './lay-out.ts';
import { addressIn, inkOf, appearanceOf, ownTextOf } from './appearance-of.ts';
import type { Sample, SampledDocument } from './sample.ts';
import { visibilityNow } from './visibility.ts';

/** A box must be off by more than this many pixels, and by more than this share of its size. */
const BOX_TOLERANCE = { pixels: 8, share: 0.05 };
const TEXT_TOLERANCE = { pixels: 4, share: 0.04 };
/** For the extent of glyphs, which is measured at a font size of 100 px. */
const INK_TOLERANCE = { pixels: 3, share: 0.02 };
/** A box without text that is smaller than this, in square pixels, is not missed. */
const SMALLEST_NOTICED = 40 * 40;

type Fault = Difference['fault'];

/** A sample that is not in the copy as it was on the page. */
export interface Mismatch {
  sample: Sample;
  fault: Fault;
}

/** Compares one document of a copy with what was observed of it. Faults that are `excused` are not looked for. */
export async function compare(
  { samples, viewport }: SampledDocument,
  numbered: LaidOut,
  copy: Document,
  excused: ReadonlySet<Fault>,
): Promise<Mismatch[]> {
  const visibilityOf = visibilityNow();
  const canvas = copy.createElement('canvas').getContext('2d');
  const mismatches: Mismatch[] = [];
  const pictures: [Sample, Element][] = [];
  let shift = 0;

  for (const sample of samples) {
    const { appearance: live, text } = sample;
    const element = numbered.get(sample.number);
    const seen: Appearance = element ? appearanceOf(element, visibilityOf) : { shown: false };
    if (element && seen.shown && live.ink && canvas) seen.ink = inkOf(element, canvas);
    const faults = faultsOf(sample, seen, element ? ownTextOf(element) : '');
    if (live.box && seen.box && live.box[1] + live.box[3] <= viewport.steadyUntil && (text || isNoticed(live))) {
      faults.push(...faultsOfBox(live.box, seen.box, shift));
      shift = seen.box[1] - live.box[1];
    }
    const fault = faults.find((one) => !excused.has(one));
    if (fault) mismatches.push({ sample, fault });
    else if (element && seen.shown && live.picture && isNoticed(live) && !excused.has('blank'))
      pictures.push([sample, element]);
  }
  const shown = await Promise.all(pictures.map(([, element]) => showsPicture(element)));
  return [
    ...mismatches,
    ...pictures.filter((_, index) => !shown[index]).map(([sample]) => ({ sample, fault: 'blank' as const })),
  ];
}

function faultsOf({ appearance: live, text }: Sample, seen: Appearance, seenText: string): Fault[] {
  if (live.shown !== seen.shown) {
    if (!text && !isNoticed(live.shown ? live : seen)) return [];
    return [live.shown ? 'missing' : 'uncovered'];
  }
  if (!live.shown) return [];
  const faults: Fault[] = [];
  if (!seenText.includes(text)) faults.push('missing');
  const hasOtherInk = live.ink?.some((extent, index) => differ(extent, seen.ink?.[index] ?? 0, INK_TOLERANCE));
  if (hasOtherInk || (live.text && seen.text && live.text.font !== seen.text.font)) faults.push('font');
  if (live.text && seen.text && live.text.colour !== seen.text.colour) faults.push('colour');
  if (live.background !== undefined && live.background !== seen.background && isNoticed(live)) faults.push('colour');
  if (live.layers && live.layers !== seen.layers && isNoticed(live)) faults.push(seen.layers ? 'layout' : 'blank');
  if (live.text && seen.text && differ(live.text.width, seen.text.width, TEXT_TOLERANCE)) faults.push('layout');
  return faults;
}

/** `shift` is how far down the sample before had moved. All that follows one fault moves with it, and is no new fault. */
function faultsOfBox(
  [left, top, width, height]: NonNullable<Appearance['box']>,
  seen: NonNullable<Appearance['box']>,
  shift: number,
): Fault[] {
  const [seenLeft, seenTop, seenWidth, seenHeight] = seen;
  if (differ(height, seenHeight, BOX_TOLERANCE)) return [seenHeight < height ? 'short' : 'layout'];
  const moved = seenTop - top;
  const hasMoved =
    Math.max(Math.abs(seenLeft - left), Math.min(Math.abs(moved), Math.abs(moved - shift))) > BOX_TOLERANCE.pixels;
  return hasMoved || differ(width, seenWidth, BOX_TOLERANCE) ? ['layout'] : [];
}

function differ(live: number, seen: number, { pixels, share }: typeof BOX_TOLERANCE): boolean {
  return Math.abs(live - seen) > Math.max(pixels, share * Math.abs(live));
}

function isNoticed({ box }: Appearance): boolean {
  return !box || box[2] * box[3] >= SMALLEST_NOTICED;
}

/** An image that is used more than once has its picture from a style rule. */
async function showsPicture(element: Element): Promise<boolean> {
  if (((element as Partial<HTMLImageElement>).naturalWidth ?? 0) > 1) return true;
  const { content, backgroundImage } = getComputedStyle(element);
  const address = addressIn(content) ?? addressIn(backgroundImage);
  if (!address?.startsWith('data:')) return false;
  const image = element.ownerDocument.createElement('img');
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve, src: address }));
  return image.naturalWidth > 0 || address.startsWith('data:image/svg');
}
