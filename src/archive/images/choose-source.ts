import { parseSrcset } from 'srcset';
import type { Draft } from '../draft.ts';
import { locate, type Location } from '../locate.ts';
import { isSameArt } from './same-art.ts';

/** The one address that an img or source element keeps. */
export interface Choice extends Location {
  element: Element;
  /** `2x` or `800w`, which sets the image's natural size. Empty for `1x`. */
  descriptor: string;
  /** Shown only on other screens, at a size that is not known. */
  isOtherArt?: boolean;
}

const LAZY_SOURCES = ['data-src', 'data-lazy-src', 'data-original', 'data-lazy', 'data-url', 'data-hi-res-src'];
const LAZY_SOURCE_SETS = ['data-srcset', 'data-lazy-srcset'];
const UNSHOWN_TYPE = /jxl|jp2|heic|tiff|ms-photo/;
/** For an image that was never laid out. */
const USUAL_WIDTH = 1000;

/**
 * What an image keeps, in the order in which a browser tries them; the last always applies. That is the file that was
 * showing, and those that a picture element shows instead on other screens, unless they are just other sizes of it.
 */
export function chooseSources(image: Element, draft: Draft): Choice[] {
  const picture = image.parentElement?.localName === 'picture' ? image.parentElement : undefined;
  const siblings = picture ? [...picture.children] : [image];
  const sources = siblings
    .slice(0, siblings.indexOf(image))
    .filter((one) => one.localName === 'source' && !UNSHOWN_TYPE.test(one.getAttribute('type') ?? ''));
  const live = draft.live.get(image);
  const lazy = isPlaceholder(image, draft);
  const showing = lazy ? undefined : live?.image?.source;
  const width =
    (live?.size?.[0] || Number(image.getAttribute('width')) || USUAL_WIDTH) * (draft.snapshot.live?.pixelRatio ?? 1);

  const choices = [...sources, image].flatMap((element) => {
    const candidates = candidatesOf(element, lazy, draft);
    return candidates.find(({ url }) => url === showing) ?? fittest(candidates, width, draft) ?? [];
  });
  const always = choices.findIndex(({ element }) => !element.getAttribute('media'));
  const reachable = always < 0 ? choices : choices.slice(0, always + 1);
  const shown =
    reachable.find(({ url }) => url === showing) ??
    (showing ? { element: image, url: showing, descriptor: '' } : reachable.at(-1));
  if (!shown) return [];
  const kept = reachable.flatMap((choice) => {
    if (choice === shown) return choice;
    return isSameArt(choice, shown) ? [] : { ...choice, isOtherArt: true };
  });
  return kept.includes(shown) && kept.length > 1 ? kept : [shown];
}

/** Whether the image still shows what holds its place until a script brings the real one. */
function isPlaceholder(image: Element, draft: Draft): boolean {
  const waiting = [
    image,
    ...(image.parentElement?.localName === 'picture' ? image.parentElement.children : []),
  ].flatMap((element) => lazyCandidatesOf(element, draft));
  const live = draft.live.get(image);
  if (waiting.length === 0 || !live?.image) return waiting.length > 0;
  const { source, state, naturalWidth } = live.image;
  if (waiting.some(({ url }) => url === source)) return false;
  return state !== 'loaded' || naturalWidth <= 1 || source.startsWith('data:') || !live.size?.[0];
}

function candidatesOf(element: Element, lazy: boolean, draft: Draft): Choice[] {
  const waiting = lazy ? lazyCandidatesOf(element, draft) : [];
  if (waiting.length > 0) return waiting;
  const set = setIn(element, 'srcset', draft);
  const hasWidths = set.some(({ descriptor }) => descriptor.endsWith('w'));
  return element.localName === 'source' || hasWidths ? set : [...set, ...singleIn(element, 'src', draft)];
}

/** The files that an element names for a script to load later. */
export function lazyCandidatesOf(element: Element, draft: Draft): Choice[] {
  const single = LAZY_SOURCES.filter((name) => holdsAddress(element, name))
    .slice(0, 1)
    .flatMap((name) => singleIn(element, name, draft));
  return [...LAZY_SOURCE_SETS.flatMap((name) => setIn(element, name, draft)), ...single];
}

/** For an element of a live page: whether `lazyCandidatesOf` will find a file. */
export function namesLazySource(element: Element): boolean {
  return (
    LAZY_SOURCES.some((name) => holdsAddress(element, name)) ||
    LAZY_SOURCE_SETS.some((name) => element.hasAttribute(name))
  );
}

function holdsAddress(element: Element, attribute: string): boolean {
  return /^[^\s{<[]*[./][^\s{]*$/.test(element.getAttribute(attribute)?.trim() ?? '');
}

function singleIn(element: Element, attribute: string, draft: Draft): Choice[] {
  const location = locate(draft.snapshot, element.getAttribute(attribute));
  return location ? [{ element, ...location, descriptor: '' }] : [];
}

function setIn(element: Element, attribute: string, draft: Draft): Choice[] {
  const written = element.getAttribute(attribute);
  return (written ? parseSrcset(written) : []).flatMap(({ url: address, width, density = 1 }) => {
    const location = locate(draft.snapshot, address);
    return location ? { element, ...location, descriptor: descriptorOf(width, density) } : [];
  });
}

function descriptorOf(width: number | undefined, density: number): string {
  if (width) return `${width}w`;
  return density === 1 ? '' : `${density}x`;
}

/** The smallest candidate that fills the width, or else the largest. */
function fittest(candidates: Choice[], width: number, { snapshot }: Draft): Choice | undefined {
  const sharpness = ({ descriptor }: Choice): number =>
    (parseFloat(descriptor) || 1) / (descriptor.endsWith('w') ? width : (snapshot.live?.pixelRatio ?? 1));
  const sorted = candidates.toSorted((one, other) => sharpness(one) - sharpness(other));
  return sorted.find((candidate) => sharpness(candidate) >= 1) ?? sorted.at(-1);
}
