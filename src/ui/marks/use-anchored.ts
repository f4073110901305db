import { useMemo } from 'preact/hooks';
import { showsTextNow } from '../../archive/unseen/shows-text.ts';
import { anchorAll, type Anchored, inPageOrder } from '../../marks/anchor.ts';
import { type PageText, rangesOf } from '../../marks/page-text.ts';
import { COLOURS, type Highlight, keyOf } from '../../model/marks/marks.ts';
import { type Paint, usePainted } from './use-painted.ts';

export interface Painted extends Anchored {
  ranges: Range[];
}

/** Finds the highlights in a document and paints them. Each is looked for once, and not again as its note is typed. */
export function useAnchored(page: Document, text: PageText, highlights: Highlight[] | undefined): Painted[] {
  const find = useMemo(() => {
    const known = new Map<string, Omit<Painted, 'highlight'>>();
    const search = (highlight: Highlight): Omit<Painted, 'highlight'> => {
      const anchor = anchorAll(text, [highlight], showsTextNow())[0]?.anchor;
      return { anchor, ranges: anchor ? rangesOf(text, anchor) : [] };
    };
    return (highlight: Highlight): Painted => ({
      highlight,
      ...known.getOrInsertComputed(keyOf(highlight), () => search(highlight)),
    });
  }, [text]);
  const painted = useMemo(() => inPageOrder((highlights ?? []).map(find)), [find, highlights]);
  const paint = useMemo((): Paint => {
    const byColour = Map.groupBy(painted, ({ highlight }) => highlight.colour);
    return COLOURS.map((colour) => [colour, byColour.get(colour)?.flatMap(({ ranges }) => ranges) ?? []]);
  }, [painted]);
  usePainted(page, paint);
  return painted;
}

/** The highlight under a point of the document's window. */
export function paintedAt(painted: Painted[], x: number, y: number): Painted | undefined {
  const holds = ({ left, right, top, bottom }: DOMRect): boolean => left <= x && x <= right && top <= y && y <= bottom;
  return painted.findLast(({ ranges }) => ranges.some((range) => [...range.getClientRects()].some(holds)));
}
