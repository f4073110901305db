import { parseSrcset, stringifySrcset } from 'srcset';
import { type Draft, removeAttributes, resolve } from '../draft.ts';

const ADDRESSES = /^(src|poster|data|href|xlink:href|data-([\w-]*src|original|lazy|url))$/;
/** No wider than this, a drawing is an icon, and the site's CSS is what gave it its size and colour. */
const WIDEST_ICON = 48;
const WIDEST_IN_LINE = 120;

/** A picture, player or frame of one page, fit to stand in the reading copy. Nothing for an icon or a tracking pixel. */
export function moveMedia(element: Element, from: Draft, to: Draft): Element | undefined {
  const isDrawing = element.localName === 'svg';
  if (isDrawing ? isIcon(element) : parseFloat(element.getAttribute('width') ?? '') <= 2) return undefined;
  for (const part of [element, ...element.querySelectorAll('*')]) {
    if (from !== to) carryOver(part, from, to);
    const forScripts = part
      .getAttributeNames()
      .filter((name) => /^data-(?!.*srcset$)/.test(name) && !ADDRESSES.test(name));
    if (!part.closest('svg'))
      removeAttributes(part, 'class', 'style', 'align', 'border', 'hspace', 'vspace', 'usemap', ...forScripts);
  }
  if (isDrawing) element.classList.add('drawing');
  const image = element.querySelector('img') ?? element;
  if (Number(image.getAttribute('width')) > WIDEST_IN_LINE && Number(image.getAttribute('height')) > WIDEST_ICON)
    image.classList.add('block');
  return element;
}

function isIcon(drawing: Element): boolean {
  const width = drawing.getAttribute('width') ?? '';
  // MathJax measures its formulas in ex.
  if (width.endsWith('ex') || drawing.querySelector('text')) return false;
  const drawnWidth = /^[\d.]+(px|pt|r?em)?$/.test(width)
    ? width
    : drawing
        .getAttribute('viewBox')
        ?.trim()
        .split(/[\s,]+/)[2];
  return drawing.ariaHidden === 'true' || !(parseFloat(drawnWidth ?? '') > WIDEST_ICON);
}

/** An element of another page or frame takes with it what its addresses mean, and what was observed of it. */
function carryOver(element: Element, from: Draft, to: Draft): void {
  const absolute = (address: string): string =>
    address.startsWith('#') ? address : (resolve(from, address) ?? address);
  for (const attribute of element.attributes) {
    const { name, value } = attribute;
    if (ADDRESSES.test(name)) attribute.value = absolute(value);
    if (name.endsWith('srcset'))
      attribute.value = stringifySrcset(parseSrcset(value).map((source) => ({ ...source, url: absolute(source.url) })));
  }
  const live = from.live.get(element);
  if (!live) return;
  const { pictures, frames } = to.snapshot;
  const [picture, frame] = [from.snapshot.pictures[live.picture ?? -1], from.snapshot.frames.get(live.frame ?? '')];
  const key = `article-${frames.size}`;
  if (frame) frames.set(key, frame);
  to.live.set(element, { ...live, frame: frame && key, picture: picture && pictures.push(picture) - 1 });
}
