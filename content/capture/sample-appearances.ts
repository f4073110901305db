import { appearanceOf, backgroundOf, inkOf } from '../../src/archive/check/appearance-of.ts';
import { FAINTEST, visibilityNow } from '../../src/archive/check/visibility.ts';
import { drawnAround, isWithin } from '../../src/archive/drawn-parent.ts';
import type { Appearance, Viewport } from '../../src/model/archive/appearance.ts';
import type { SnapshotElement } from '../../src/model/archive/snapshot.ts';
import { canvasOf } from './pictures/canvas.ts';
import { liveOf, type Observation } from './observation.ts';

/** A larger page is sampled evenly. A part that is lost between two samples is still noticed, since it moves the later one. */
const MOST_SAMPLES = window === parent ? 500 : 100;
const MOST_PICTURES = 100;
const MOST_INKED = 40;
const SMALLEST_SAMPLED_WINDOW = 50;
/** These never show, or give way in a copy to something that looks the same. */
const UNSAMPLED = new Set(
  `html body head title meta link base style script noscript template slot br wbr source track param option optgroup
  col colgroup object embed frame frameset audio`.split(/\s+/),
);

/** Notes how a sample of the elements are drawn, for the check of the copy. Gives the window that they were seen in. */
export function sampleAppearances(observation: Observation): Viewport | undefined {
  if (Math.min(innerWidth, innerHeight) < SMALLEST_SAMPLED_WINDOW) return undefined;
  const { records, earlierAppearances, shownEarlier, scrolledByScript, extraStyles } = observation;
  const visibilityOf = visibilityNow(scrolledByScript);
  const unsteady = new Set([...earlierAppearances.keys(), ...movingElements()]);
  const refilled = new Set(observation.earlierChildren.keys());
  const canvas = document.fonts.size > 0 ? canvasOf(1, 1).getContext('2d') : null;
  const inked = new Set<string>();
  const scrolled =
    observation.isStill && window === parent && (scrollX || scrollY) ? { x: scrollX, y: scrollY } : undefined;
  let steadyUntil = Infinity;

  for (const [element, record] of sampleOf(records)) {
    // The browser lays out such content only near the view, and gives it a size that it remembers.
    const isSkipped = !element.checkVisibility({ contentVisibilityAuto: true }) && element.checkVisibility();
    if (isSkipped && steadyUntil > innerHeight) steadyUntil = innerHeight;
    if (isSkipped || lacksPicture(element) || extraStyles.has(element) || isWithin(element, unsteady)) continue;
    const appearance = appearanceOf(element, visibilityOf);
    liveOf(record).appearance = appearance;
    if (!appearance.shown) continue;
    if (scrolled) appearance.box = boxAtTop(element, appearance, scrolled);
    appearance.picture = showsPicture(element, observation);
    // A row among all the others may have another stripe than it had among a few.
    if (isWithin(element, refilled)) delete appearance.background;
    // A revoked blob's background is photographed, and then placed otherwise.
    if (backgroundOf(element)?.startsWith('blob:')) delete appearance.layers;
    const kind = appearance.text?.font ?? (record.children ? '' : element.getAttribute('class'));
    if (canvas && kind && inked.size < MOST_INKED && !inked.has(kind)) appearance.ink = inkOf(element, canvas);
    if (appearance.ink) inked.add(kind ?? '');
  }
  for (const piece of shownEarlier) {
    const record = records.get(piece);
    if (record) liveOf(record).appearance = { shown: true };
  }
  for (const element of [...refilled, ...unsizedImages()])
    steadyUntil = Math.min(steadyUntil, element.getBoundingClientRect().top + (scrolled?.y ?? 0) - 1);
  const isDark = matchMedia('(prefers-color-scheme: dark)').matches;
  return { width: innerWidth, height: innerHeight, isDark, hasLateFont: !!canvas && hasLateFont(canvas), steadyUntil };
}

/** Where a box is once the window is at its top, as in a copy. That is unknown for one that goes along with the view. */
function boxAtTop(element: Element, { box }: Appearance, offsets: { x: number; y: number }): Appearance['box'] {
  if (drawnAround(element).some((at) => /fixed|sticky/.test(getComputedStyle(at).position))) return undefined;
  return box && [box[0] + offsets.x, box[1] + offsets.y, box[2], box[3]];
}

/** For a part that will be gone when the page is sampled: that its first text showed. */
export function sampleEarlierPart({ records, scrolledByScript }: Observation): void {
  const [element, record] = records.entries().find(([, one]) => isSampled(one) && hasText(one)) ?? [];
  if (element && record && visibilityNow(scrolledByScript)(element) >= FAINTEST)
    liveOf(record).appearance = { shown: true };
}

function hasLateFont(canvas: CanvasRenderingContext2D): boolean {
  const faces: FontFace[] = [];
  document.fonts.forEach((face) => faces.push(face));
  const widthIn = (font: string): number => Object.assign(canvas, { font }).measureText('Hamburg').width;
  return faces.some(({ display, status, style, weight, family, unicodeRange }) => {
    if (status === 'unloaded' || !/optional|fallback/.test(display) || !/^U\+(0+|20)-/.test(unicodeRange)) return false;
    const kind = `${style.split(' ')[0]} ${weight.split(' ')[0]} 100px`;
    return widthIn(`${kind} "${family.replaceAll('"', '')}", monospace`) === widthIn(`${kind} monospace`);
  });
}

function sampleOf(records: Observation['records']): [Element, SnapshotElement][] {
  const all = [...records].filter(([element, record]) => element !== document.documentElement && isSampled(record));
  const evenly = <Item>(items: Item[], most: number): Item[] => {
    const stride = Math.ceil(items.length / most);
    return items.filter((_, index) => index % stride === 0 || index === items.length - 1);
  };
  const pictures = all.filter(([, { tag }]) => tag === 'img' || tag === 'canvas');
  return [...new Set([...evenly(all, MOST_SAMPLES), ...evenly(pictures, MOST_PICTURES)])];
}

function isSampled({ tag, namespace }: SnapshotElement): boolean {
  return namespace === undefined ? !UNSAMPLED.has(tag) : /^(svg|text|math|mi|mn|mo)$/.test(tag);
}

function hasText({ children = [] }: SnapshotElement): boolean {
  return children.some((child) => typeof child === 'string' && /\S/.test(child));
}

function showsPicture(element: Element, { requests }: Observation): boolean {
  if (element instanceof HTMLImageElement) return element.naturalWidth > 1;
  const address = backgroundOf(element);
  return address !== undefined && (address.startsWith('data:image') || requests.get(address) === true);
}

/** What is animated, or under the pointer, has no one appearance for a copy to match. */
function movingElements(): Element[] {
  const animated = document
    .getAnimations()
    .filter(({ playState }) => playState === 'running' || playState === 'paused');
  const targets = animated.map(({ effect }) => effect as KeyframeEffect).filter(({ pseudoElement }) => !pseudoElement);
  const isSmall = (element: Element): boolean => element.getBoundingClientRect().height < innerHeight / 2;
  const touched = [...document.querySelectorAll(':hover, :focus-within')].filter(isSmall);
  return [...targets.flatMap(({ target }) => target ?? []), ...touched];
}

/** The copy may have the picture of an image that the page has yet to load, or has from another of its sources. */
function lacksPicture(element: Element): boolean {
  if (!(element instanceof HTMLImageElement) || element.naturalWidth > 0) return false;
  return !(element.complete && element.currentSrc) || element.matches('[srcset], picture > *');
}

/** Images that have no size until they load. */
function unsizedImages(): Element[] {
  return [...document.images].filter((image) => lacksPicture(image) && image.height < 50 && image.checkVisibility());
}
