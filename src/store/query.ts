import { fold, pairTerms, type Run, runsIn, SPACED_LETTER, termsOf } from './words.ts';

/** One thing that a page must hold: a word or its beginning, or a phrase in quotes. */
export interface Needle {
  terms: string[];
  asPrefix: boolean;
  /** Finds it in folded text. */
  pattern: RegExp;
}

export type Highlighted = { text: string; marked: boolean }[];

const QUOTE = /["“”„«»「」]/;
const BETWEEN_WORDS = String.raw`[^\p{L}\p{N}\p{M}]*`;
const SNIPPET_LEAD = 70;
const SNIPPET_LENGTH = 220;

export function parseQuery(query: string): Needle[] {
  return query.split(QUOTE).flatMap((part, index) => {
    const runs = runsIn(part);
    const isQuoted = index % 2 === 1 && runs.length > 0;
    // One letter begins too many words to be of use as a beginning.
    return isQuoted ? [needle(runs, false)] : runs.map((run) => needle([run], !run.unspaced && run.text.length > 1));
  });
}

function needle(runs: Run[], asPrefix: boolean): Needle {
  const start = runs[0]?.unspaced ? '' : `(?<!${SPACED_LETTER})`;
  const end = runs.at(-1)?.unspaced ? '' : asPrefix ? `${SPACED_LETTER}*` : `(?!${SPACED_LETTER})`;
  const pattern = new RegExp(start + runs.map(({ text }) => text).join(BETWEEN_WORDS) + end, 'gv');
  return { terms: [...runs.flatMap(termsOf), ...pairTerms(runs)], asPrefix, pattern };
}

/** Text in pieces, with what the needles match marked. */
export function highlight(text: string, needles: Needle[]): Highlighted {
  const folded = fold(text);
  const matches = needles.flatMap(({ pattern }) => [...folded.matchAll(pattern)]).sort((a, b) => a.index - b.index);
  const pieces: Highlighted = [];
  let done = 0;
  for (const match of matches) {
    const start = Math.max(unfoldOffset(text, match.index), done);
    const end = Math.max(unfoldOffset(text, match.index + match[0].length), start);
    pieces.push({ text: text.slice(done, start), marked: false }, { text: text.slice(start, end), marked: true });
    done = end;
  }
  return [...pieces, { text: text.slice(done), marked: false }].filter((piece) => piece.text);
}

/** The stretch of text around the first needle that it holds, or else its beginning. */
export function snippet(text: string, needles: Needle[]): Highlighted {
  const folded = needles.length > 0 ? fold(text) : '';
  const found = needles.map(({ pattern }) => folded.search(pattern)).find((offset) => offset >= 0);
  const start = found === undefined ? 0 : Math.max(unfoldOffset(text, found) - SNIPPET_LEAD, 0);
  let stretch = text.slice(start, start + SNIPPET_LENGTH).replace(/\s+/g, ' ');
  if (start > 0) stretch = `…${stretch.replace(/^\S{0,20} |^\p{Surrogate}/u, '')}`;
  if (start + SNIPPET_LENGTH < text.length) stretch = `${stretch.replace(/ \S{0,20}$|\p{Surrogate}$/u, '')}…`;
  return highlight(stretch.trim(), needles);
}

/** Where an offset into folded text lies in the text itself, found by halving: folding changes lengths. */
function unfoldOffset(text: string, offset: number): number {
  let [low, high, left] = [0, text.length, offset];
  while (low < high) {
    let middle = Math.ceil((low + high) / 2);
    const splitsPair = (text.codePointAt(middle - 1) ?? 0) > 0xffff;
    if (splitsPair) middle++;
    const { length } = fold(text.slice(low, middle));
    if (length <= left) [low, left] = [middle, left - length];
    else high = middle - (splitsPair ? 2 : 1);
  }
  return low;
}
