import { backgroundOf } from '../../src/archive/check/appearance-of.ts';
import { anyShadowRoot } from '../capture/elements/shadow-root.ts';

/** How often a page shows each of its texts and pictures. */
export type Pieces = Map<string, number>;

const firstTexts = new WeakMap<Node, Map<string, string>>();

/** Backgrounds are looked for only on the given elements, since that is slow. */
export function shownPieces(restyled: Iterable<Element>): Pieces {
  const pieces: Pieces = new Map();
  const add = (piece: string | undefined): void => {
    if (piece) pieces.set(piece, (pieces.get(piece) ?? 0) + 1);
  };
  const shows = (element: Element | null): boolean =>
    element?.checkVisibility({ opacityProperty: true, visibilityProperty: true }) ?? true;
  const read = (root: Node): void => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node instanceof Text && node.data.trim() && shows(node.parentElement)) add(wordsOf(node));
      if (node instanceof HTMLImageElement && shows(node)) add(node.src + node.srcset);
      if (node instanceof HTMLCanvasElement || node instanceof SVGSVGElement) add(`<${node.localName}>`);
      const shadow = node instanceof HTMLElement && !node.localName.startsWith('stillpage-') && anyShadowRoot(node);
      if (shadow) read(shadow);
    }
  };
  read(document.body ?? document);
  for (const element of restyled) if (element.isConnected) add(backgroundOf(element));
  return pieces;
}

/** A text whose numbers change where it stands counts as it first was, so a clock shows nothing new. */
function wordsOf({ data, parentNode }: Text): string {
  const pattern = data.replace(/\p{N}+/gu, '0');
  if (pattern === data || !parentNode) return data;
  return firstTexts.getOrInsertComputed(parentNode, () => new Map()).getOrInsert(pattern, data);
}

export function hasMore(pieces: Pieces, known: Pieces): boolean {
  return pieces.entries().some(([piece, count]) => count > (known.get(piece) ?? 0));
}
