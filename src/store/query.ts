import { fold, pairTerms, type Run, runsIn, SPACED_LETTER, termsOf } from './words.ts';

/** One thing that a page must hold: a word or its beginning, or a phrase in quotes. */
export interface Needle {
  runs: Run[];
  /** What the index has it under. */
  terms: string[];
  asPrefix: boolean;
}

export type Highlighted = { text: string; marked: boolean }[];
type Span = [start: number, end: number];

const QUOTE = /["“”„«»「」]/;
// Made once: a pattern with these classes takes longer to compile than a search takes to run.
const AFTER_LETTER = new RegExp(`(?<=${SPACED_LETTER})`, 'vy');
const REST_OF_WORD = new RegExp(`${SPACED_LETTER}*`, 'vy');
const BETWEEN_WORDS = /[^\p{L}\p{N}\p{M}]*/uy;
const SNIPPET_LEAD = 70;
const SNIPPET_LENGTH = 220;

export function parseQuery(query: string): Needle[] {
  const needle = (runs: Run[], asPrefix: boolean): Needle => ({
    runs,
    terms: [...runs.flatMap(termsOf), ...pairTerms(runs)],
    asPrefix,
  });
  return query.split(QUOTE).flatMap((part, index) => {
    const runs = runsIn(part);
    const isQuoted = index % 2 === 1 && runs.length > 0;
    // One letter begins too many words to be of use as a beginning.
    return isQuoted ? [needle(runs, false)] : runs.map((run) => needle([run], !run.unspaced && run.text.length > 1));
  });
}

/** Where a needle first stands in folded text. */
export function firstOffsetOf(needle: Needle, folded: string): number | undefined {
  const [first] = spansOf(needle, folded);
  return first?.[0];
}

function* spansOf({ runs, asPrefix }: Needle, folded: string): Generator<Span> {
  const [first, ...others] = runs;
  if (!first) return;
  const endOf = (pattern: RegExp, from: number): number => {
    pattern.lastIndex = from;
    return pattern.test(folded) ? pattern.lastIndex : -1;
  };
  for (let start = folded.indexOf(first.text); start >= 0; start = folded.indexOf(first.text, start + 1)) {
    if (!first.unspaced && endOf(AFTER_LETTER, start) >= 0) continue;
    let end = start + first.text.length;
    const followsOn = others.every(({ text }) => {
      end = endOf(BETWEEN_WORDS, end) + text.length;
      return folded.startsWith(text, end - text.length);
    });
    if (!followsOn) continue;
    const wordEnd = runs.at(-1)?.unspaced ? end : endOf(REST_OF_WORD, end);
    if (asPrefix || wordEnd === end) yield [start, wordEnd];
  }
}

/** Text in pieces, with what the needles match marked. */
export function highlight(text: string, needles: Needle[]): Highlighted {
  const folded = fold(text);
  const spans = needles.flatMap((needle) => [...spansOf(needle, folded)]).sort(([one], [other]) => one - other);
  const pieces: Highlighted = [];
  let done = 0;
  for (const span of spans) {
    const start = Math.max(unfoldOffset(text, span[0]), done);
    const end = Math.max(unfoldOffset(text, span[1]), start);
    pieces.push({ text: text.slice(done, start), marked: false }, { text: text.slice(start, end), marked: true });
    done = end;
  }
  return [...pieces, { text: text.slice(done), marked: false }].filter((piece) => piece.text);
}

/** The stretch of text around the first needle that it holds, or else its beginning. */
export function snippet(text: string, needles: Needle[], folded = fold(text)): Highlighted {
  const found = needles
    .values()
    .map((needle) => firstOffsetOf(needle, folded))
    .find((offset) => offset !== undefined);
  // Where folding kept the length, it moved nothing far.
  const place = found && folded.length !== text.length ? unfoldOffset(text, found) : found;
  const start = Math.max((place ?? 0) - SNIPPET_LEAD, 0);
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
