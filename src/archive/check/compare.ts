import type { Look } from '../../model/archive/look.ts';
import type { Difference } from '../../model/archive/problem.ts';
import type { LaidOut } from './lay-out.ts';
import { addressIn, inkOf, lookOf, ownTextOf } from './look-of.ts';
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
  marked: LaidOut,
  copy: Document,
  excused: ReadonlySet<Fault>,
): Promise<Mismatch[]> {
  const visibilityOf = visibilityNow();
  const canvas = copy.createElement('canvas').getContext('2d');
  const mismatches: Mismatch[] = [];
  const pictures: [Sample, Element][] = [];
  let shift = 0;

  for (const sample of samples) {
    const { look, text } = sample;
    const element = marked.get(sample.mark);
    const seen: Look = element ? lookOf(element, visibilityOf) : { shown: false };
    if (element && seen.shown && look.ink && canvas) seen.ink = inkOf(element, canvas);
    const faults = faultsOf(sample, seen, element ? ownTextOf(element) : '');
    if (look.box && seen.box && look.box[1] + look.box[3] <= viewport.steadyUntil && (text || isNoticed(look))) {
      faults.push(...faultsOfBox(look.box, seen.box, shift));
      shift = seen.box[1] - look.box[1];
    }
    const fault = faults.find((one) => !excused.has(one));
    if (fault) mismatches.push({ sample, fault });
    else if (element && seen.shown && look.picture && isNoticed(look) && !excused.has('blank'))
      pictures.push([sample, element]);
  }
  const shown = await Promise.all(pictures.map(([, element]) => showsPicture(element)));
  return [
    ...mismatches,
    ...pictures.filter((_, index) => !shown[index]).map(([sample]) => ({ sample, fault: 'blank' as const })),
  ];
}

function faultsOf({ look, text }: Sample, seen: Look, seenText: string): Fault[] {
  if (look.shown !== seen.shown) {
    if (!text && !isNoticed(look.shown ? look : seen)) return [];
    return [look.shown ? 'missing' : 'uncovered'];
  }
  if (!look.shown) return [];
  const faults: Fault[] = [];
  if (!seenText.includes(text)) faults.push('missing');
  const hasOtherInk = look.ink?.some((extent, index) => differ(extent, seen.ink?.[index] ?? 0, INK_TOLERANCE));
  if (hasOtherInk || (look.text && seen.text && look.text.font !== seen.text.font)) faults.push('font');
  if (look.text && seen.text && look.text.colour !== seen.text.colour) faults.push('colour');
  if (look.background !== undefined && look.background !== seen.background && isNoticed(look)) faults.push('colour');
  if (look.layers && look.layers !== seen.layers && isNoticed(look)) faults.push(seen.layers ? 'layout' : 'blank');
  if (look.text && seen.text && differ(look.text.width, seen.text.width, TEXT_TOLERANCE)) faults.push('layout');
  return faults;
}

/** `shift` is how far down the sample before had moved. All that follows one fault moves with it, and is no new fault. */
function faultsOfBox(
  [left, top, width, height]: NonNullable<Look['box']>,
  seen: NonNullable<Look['box']>,
  shift: number,
): Fault[] {
  const [seenLeft, seenTop, seenWidth, seenHeight] = seen;
  if (differ(height, seenHeight, BOX_TOLERANCE)) return [seenHeight < height ? 'short' : 'layout'];
  const moved = seenTop - top;
  const hasMoved =
    Math.max(Math.abs(seenLeft - left), Math.min(Math.abs(moved), Math.abs(moved - shift))) > BOX_TOLERANCE.pixels;
  return hasMoved || differ(width, seenWidth, BOX_TOLERANCE) ? ['layout'] : [];
}

function differ(expected: number, seen: number, { pixels, share }: typeof BOX_TOLERANCE): boolean {
  return Math.abs(expected - seen) > Math.max(pixels, share * Math.abs(expected));
}

function isNoticed({ box }: Look): boolean {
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
