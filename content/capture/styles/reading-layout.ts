import { setAttributeOf } from '../../../src/archive/snapshot-tree.ts';
import { liveOf, type Observation } from '../observation.ts';

const NEVER_DRAWN =
  /^(html|body|head|title|meta|link|style|script|noscript|template|source|track|param|area|rp|audio)$/;

/** A reading copy has none of the page's layout, so this notes what is not drawn and how wide each drawing is. */
export function observeReadingLayout({ records }: Observation): void {
  for (const [element, record] of records) {
    if (!element.isConnected || NEVER_DRAWN.test(record.tag)) continue;
    if (isUndrawn(element, getComputedStyle(element))) liveOf(record).isUndrawn = true;
    const width =
      element instanceof SVGSVGElement && !element.ownerSVGElement ? element.getBoundingClientRect().width : 0;
    if (width > 0 && !element.getAttribute('width')?.endsWith('ex'))
      setAttributeOf(record, 'width', String(Math.round(width)));
  }
}

/** Text for screen readers counts too, since a reading copy would show it. A symbol is drawn where it is used. */
function isUndrawn(element: Element, { display, position, overflowX }: CSSStyleDeclaration): boolean {
  if (element instanceof SVGElement) return display === 'none' && !element.closest('defs, symbol');
  if (!(element instanceof HTMLElement)) return false;
  return display === 'none' || (position === 'absolute' && element.offsetWidth <= 1 && overflowX !== 'visible');
}
