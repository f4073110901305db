import type { PassageChange } from './comparison.ts';

const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });
/** Words and the spaces between them, on either side of an edit. */
const CONTEXT_PIECES = 8;
const MOST_PIECES = 40;

/** A change cut to the words that differ, with a few around them. */
export function excerptOf({ before, after }: PassageChange): PassageChange {
  const piecesOf = (text: string): string[] => Array.from(WORDS.segment(text), ({ segment }) => segment);
  const [old, current] = [piecesOf(before), piecesOf(after)];
  const sharedStart = lengthOfSharedStart(old, current);
  const sharedEnd = lengthOfSharedStart(old.slice(sharedStart).reverse(), current.slice(sharedStart).reverse());
  const start = Math.max(sharedStart - CONTEXT_PIECES, 0);
  const cut = (pieces: string[]): string => {
    const end = Math.min(pieces.length - sharedEnd + CONTEXT_PIECES, start + MOST_PIECES);
    return (start > 0 ? '…' : '') + pieces.slice(start, end).join('').trim() + (end < pieces.length ? '…' : '');
  };
  return { before: cut(old), after: cut(current) };
}

function lengthOfSharedStart(one: string[], other: string[]): number {
  const place = one.findIndex((piece, index) => piece !== other[index]);
  return place < 0 ? one.length : place;
}
