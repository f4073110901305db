import { hasWords } from '../../../src/archive/unseen/concealment.ts';

/** The boxes of the lines that some neighbouring text nodes take. */
export function linesOf(first: Text, last = first): DOMRect[] {
  const range = new Range();
  range.setStartBefore(first);
  range.setEndAfter(last);
  return [...range.getClientRects()];
}

/** For each stretch of text among an element's children, the widths of its lines. */
export function lineWidthsOf(children: Node[]): number[][] {
  return runsOfText(children).map(([first, last]) => widthsOf(linesOf(first, last)));
}

/** The first and last node of each stretch of text with words in it. A snapshot joins each such stretch. */
function runsOfText(children: Node[]): [Text, Text][] {
  const runs: Text[][] = [[]];
  for (const child of children) {
    if (child instanceof Text) runs.at(-1)?.push(child);
    else if (child instanceof Element) runs.push([]);
  }
  return runs.filter((run) => run.some(hasWords)).map((run) => [run[0], run.at(-1)] as [Text, Text]);
}

/** Pieces on one line count as one. Rounded down, so that each line still fits. */
function widthsOf(pieces: DOMRect[]): number[] {
  const lines = Map.groupBy(pieces, ({ top }) => Math.round(top));
  return Array.from(lines.values(), (line) => Math.floor(line.reduce((sum, { width }) => sum + width, 0) * 50) / 50);
}
