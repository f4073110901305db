import { addStyleTo, setAttributeOf } from '../../../src/archive/snapshot-tree.ts';
import type { SnapshotElement } from '../../../src/model/archive/snapshot.ts';
import { liveOf, type Observation } from '../observation.ts';

const NEVER_DRAWN =
  /^(html|body|head|title|meta|link|style|script|noscript|template|source|track|param|area|rp|audio)$/;
const PAINT = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'opacity',
  'font-size',
  'font-family',
  'text-anchor',
];

/** A reading copy has none of the page's CSS. What that CSS means, as opposed to how it looks, goes on the elements. */
export function observeReadingStyles({ records }: Observation): void {
  for (const [element, record] of records) {
    if (!element.isConnected || NEVER_DRAWN.test(record.tag)) continue;
    const style = getComputedStyle(element);
    let declarations: string[] = [];
    if (isUndrawn(element, style)) liveOf(record).isUndrawn = true;
    else if (element instanceof SVGElement) declarations = paintOf(element, style);
    else if (element instanceof HTMLElement) declarations = meaningOf(element, record, style);
    if (declarations.length > 0) addStyleTo(record, declarations.join(';'));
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

function meaningOf(
  element: HTMLElement,
  { tag, children = [] }: SnapshotElement,
  style: CSSStyleDeclaration,
): string[] {
  const texts = children.filter((child) => typeof child === 'string');
  if (texts.length === 0 || !/^(span|p|div)$/.test(tag)) return [];
  const hasLines = texts.some((text) => text.trim().includes('\n')) && style.whiteSpaceCollapse !== 'collapse';
  const isInSentence = tag === 'span' && element.parentElement?.localName === 'p';
  return [
    ...(hasLines ? [`white-space-collapse:${style.whiteSpaceCollapse}`] : []),
    ...(style.fontStyle === 'italic' ? ['font-style:italic'] : []),
    ...(isInSentence && Number(style.fontWeight) >= 600 ? ['font-weight:bold'] : []),
  ];
}

function paintOf(element: SVGElement, style: CSSStyleDeclaration): string[] {
  // What a symbol inherits depends on where it is used.
  if (element.closest('defs, symbol')) return [];
  const inherited = element.ownerSVGElement && element.parentElement && getComputedStyle(element.parentElement);
  return PAINT.filter((name) => style.getPropertyValue(name) !== inherited?.getPropertyValue(name)).map(
    (name) => `${name}:${style.getPropertyValue(name)}`,
  );
}
