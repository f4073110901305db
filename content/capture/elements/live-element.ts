import { attributeOf, setAttributeOf } from '../../../src/archive/snapshot-tree.ts';
import type { SnapshotElement } from '../../../src/model/archive/snapshot.ts';
import { hasLayeredShorthand, withLayersWhole } from '../styles/layered-shorthands.ts';
import { fillLostLonghands } from '../styles/lost-longhands.ts';
import { liveOf, type Observation } from '../observation.ts';
import { predictSource } from '../pictures/predict-source.ts';

const NEVER_PANES = new Set('a span b i em strong td tr option select textarea g sup'.split(' '));

/** Records what an element's markup does not say, and queues it where that takes longer. */
export function observeElement(element: Element, record: SnapshotElement, observation: Observation): void {
  const { tag } = record;
  if (element instanceof HTMLImageElement) observeImage(element, record, observation);
  else if (tag === 'canvas' && element instanceof HTMLCanvasElement) observation.drawings.push(element);
  else if (tag === 'style' || tag === 'link') observation.sheetOwners.push(element as HTMLStyleElement);
  else if (tag === 'iframe' || tag === 'frame' || tag === 'object')
    observation.frames.push(element as HTMLIFrameElement);
  else if (tag === 'video' || tag === 'audio') observePlayer(element, record, observation);
  else if (tag.includes('-') && !element.matches(':defined')) (liveOf(record).states ??= []).push(':not(:defined)');

  if (/^(canvas|iframe|object|embed|video|audio|select)$/.test(tag)) liveOf(record).size = sizeOf(element);
  if (record.attributes) observeStyleAttribute(element, record);
  // Reading the offset of every element is slow, and a pane that scrolls is a block with something in it.
  const mayScroll = (record.children || record.shadow) && !NEVER_PANES.has(tag);
  const isTopWindow = element === document.scrollingElement && window === parent;
  if (mayScroll && !isTopWindow && (element.scrollTop || element.scrollLeft)) observation.scrolledPanes.push(element);
}

function sizeOf(element: Element): [number, number] {
  const { width, height } = element.getBoundingClientRect();
  return [Math.max(width, element.clientWidth), Math.max(height, element.clientHeight)];
}

function observeImage(image: HTMLImageElement, record: SnapshotElement, observation: Observation): void {
  const { currentSrc: source, naturalWidth } = image;
  const state = stateOf(image);
  Object.assign(liveOf(record), {
    image: { source: source || predictSource(image), state, naturalWidth },
    size: drawnSize(image),
  });
  if (state !== 'pending' && !source.startsWith('data:')) {
    // An SVG file without a size of its own looks the same from here whether or not it arrived.
    const isUnknown = state === 'loaded' && naturalWidth === 0;
    observation.requests.set(source, isUnknown ? undefined : state === 'loaded');
  }
  if (state === 'loaded' && source.startsWith('blob:')) observation.drawings.push(image);
}

function stateOf({ currentSrc, complete, naturalWidth }: HTMLImageElement): 'pending' | 'loaded' | 'broken' {
  if (!complete || !currentSrc) return 'pending';
  return naturalWidth > 0 || /\.svg|image\/svg/.test(currentSrc) ? 'loaded' : 'broken';
}

function drawnSize(image: HTMLImageElement): [number, number] {
  const [width, height] = sizeOf(image);
  // Such an image is cropped, not scaled.
  const unscaled = width < image.naturalWidth && getComputedStyle(image).objectFit === 'none';
  return unscaled ? [image.naturalWidth, image.naturalHeight] : [width, height];
}

function observePlayer(player: Element, record: SnapshotElement, { drawings }: Observation): void {
  if (!(player instanceof HTMLMediaElement)) return;
  liveOf(record).source = player.currentSrc;
  const showsPoster =
    player instanceof HTMLVideoElement && player.poster && player.played.length === 0 && !player.currentTime;
  if (player instanceof HTMLVideoElement && player.readyState >= player.HAVE_CURRENT_DATA && !showsPoster)
    drawings.push(player);
}

function observeStyleAttribute(element: Element, record: SnapshotElement): void {
  const written = attributeOf(record, 'style');
  if (!written) return;
  const { style } = element as Partial<HTMLElement>;
  // The page's own policy may have blocked the attribute.
  if (style instanceof CSSStyleDeclaration && style.length === 0) return setAttributeOf(record, 'style', '');
  const whole =
    style instanceof CSSStyleDeclaration && hasLayeredShorthand(written) ? withLayersWhole(written, style) : written;
  setAttributeOf(
    record,
    'style',
    fillLostLonghands(whole, () => getComputedStyle(element)),
  );
  if (written.includes('url(') && getComputedStyle(element).backgroundSize === 'cover')
    liveOf(record).size = sizeOf(element);
}
