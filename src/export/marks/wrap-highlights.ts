import type { Anchored } from '../../marks/anchor.ts';
import { INK, TINTS } from '../../marks/colours.ts';
import { type PageText, type Slice, slicesOf } from '../../marks/page-text.ts';
import type { Colour, Highlight } from '../../model/marks/marks.ts';
import { make } from './make.ts';

/** An !important in a style attribute wins over the page's own rules for `mark` or `*`, also in shadow roots. */
const UNSTYLED = 'all:unset!important';

type Covered = Slice & { highlight: Highlight; place: number };

export const idOfHighlight = (place: number): string => `stillpage-highlight-${place + 1}`;

export function tinted(colour: Colour): Record<string, string> {
  const paint = [`background:${TINTS[colour]}`, `color:${INK}`, 'print-color-adjust:exact', 'scroll-margin:30vh'];
  return { 'data-colour': colour, style: [UNSTYLED, ...paint.map((style) => `${style}!important`)].join(';') };
}

/** Puts each highlight's text in `<mark>` elements, and gives the last of them. */
export function wrapHighlights(text: PageText, anchored: Anchored[]): Map<Highlight, Element> {
  const covered = anchored.flatMap(({ highlight, anchor }, place): Covered[] =>
    anchor ? slicesOf(text, anchor).map((slice) => ({ ...slice, highlight, place })) : [],
  );
  const lastMarks = new Map<Highlight, Element>();
  const slicesByNode = Map.groupBy(covered, ({ node }) => node);
  for (const { node } of text.pieces.filter((piece) => slicesByNode.has(piece.node))) {
    const slices = slicesByNode.get(node) ?? [];
    const cuts = [...new Set([0, node.length, ...slices.flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
    const parts = cuts.slice(1).map((to, index) => {
      const from = cuts[index] ?? 0;
      let part: Element | string = node.data.slice(from, to);
      // Where highlights overlap, the one that starts later lies inside, and so on top.
      for (const { highlight, place } of slices.filter((slice) => slice.from <= from && to <= slice.to).reverse()) {
        part = make('mark', tinted(highlight.colour), part);
        if (!lastMarks.has(highlight)) part.id = idOfHighlight(place);
        lastMarks.set(highlight, part);
      }
      return part;
    });
    // One wrapper, so that text which was one flex or grid item stays one.
    node.replaceWith(make('stillpage-text', { style: UNSTYLED }, ...parts));
  }
  return lastMarks;
}
