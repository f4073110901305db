import type { PassageChange } from '../model/automatic/comparison.ts';
import { compareWords, piecesOf } from './words.ts';

/** Words and the spaces between them, on either side of an edit. */
const CONTEXT_PIECES = 8;
const MOST_PIECES = 40;
/** Cutting less would save no room, and an address has many pieces. */
const LONGEST_UNCUT = 50;

/** A change cut to each of its edits, with a few words around them. */
export function excerptOf({ before, after }: PassageChange): PassageChange {
  const spans = compareWords(before, after);
  const cut = spans.map(({ kind, text }, place) => {
    if (kind !== 'same') return { kind, text: withoutMiddle(text, MOST_PIECES, 0) };
    const [head, tail] = [place > 0, place < spans.length - 1].map((isByEdit) => (isByEdit ? CONTEXT_PIECES : 0));
    return { kind, text: withoutMiddle(text, head ?? 0, tail ?? 0) };
  });
  const without = (other: string): string => cut.flatMap(({ kind, text }) => (kind === other ? [] : text)).join('');
  return { before: without('added'), after: without('removed') };
}

function withoutMiddle(text: string, head: number, tail: number): string {
  const pieces = piecesOf(text);
  if (pieces.length <= head + tail || text.length <= LONGEST_UNCUT) return text;
  const [start, end] = [
    pieces.slice(0, head).join('').trimEnd(),
    pieces
      .slice(pieces.length - tail)
      .join('')
      .trimStart(),
  ];
  return start && end ? `${start} … ${end}` : `${start}…${end}`;
}
