/** Where in a text the needles of a query stand. */
import { fold } from './fold.ts';
import { stemsOf } from './particles.ts';
import type { Clause, Needle } from './query.ts';
import { SPACED_LETTER } from './words.ts';

export type Highlighted = { text: string; marked: boolean }[];
type Span = [start: number, end: number];

// Made once: a pattern with these classes takes longer to compile than a search takes to run.
const AFTER_LETTER = new RegExp(`(?<=${SPACED_LETTER})`, 'vy');
const START_OF_WORD = new RegExp(`(?<=(${SPACED_LETTER}{1,8}))`, 'vy');
const REST_OF_WORD = new RegExp(`${SPACED_LETTER}*`, 'vy');
/** A phrase ends with its paragraph. */
const BETWEEN_WORDS = /[^\n\p{L}\p{N}\p{M}]*/uy;
const SNIPPET_LEAD = 40;
const SNIPPET_LENGTH = 220;
const SHORTEST_PROSE = 60;
const MATCHES_WEIGHED = 20;

export function holds(folded: string, clause: Clause): boolean {
  return clause.some((needle) => firstOffsetOf(needle, folded) !== undefined);
}

/** Where a needle first stands in folded text. */
function firstOffsetOf(needle: Needle, folded: string): number | undefined {
  // Most texts lack it, and this is asked of every page.
  if (!folded.includes(needle.stretches[0]?.text ?? '')) return undefined;
  const [first] = spansOf(needle, folded);
  return first?.[0];
}

function* spansOf({ stretches, asPrefix, mayFollowParticles, signs = '' }: Needle, folded: string): Generator<Span> {
  const [first, ...others] = stretches;
  if (!first) return;
  /** Where a match that starts at `from` ends, or -1. */
  const endOf = (pattern: RegExp, from: number): number => {
    pattern.lastIndex = from;
    return pattern.test(folded) ? pattern.lastIndex : -1;
  };
  /** The particles before a match that starts inside a word. Nothing if those letters are none. */
  const particlesBefore = (start: number): string | undefined => {
    START_OF_WORD.lastIndex = start;
    const letters = START_OF_WORD.exec(folded)?.[1] ?? '';
    const stem = folded.slice(start, endOf(REST_OF_WORD, start));
    return stemsOf(letters + stem).includes(stem) ? letters : undefined;
  };
  for (let start = folded.indexOf(first.text); start >= 0; start = folded.indexOf(first.text, start + 1)) {
    const isInsideWord = !first.unspaced && endOf(AFTER_LETTER, start) >= 0;
    const particles = isInsideWord && mayFollowParticles ? particlesBefore(start) : undefined;
    if (isInsideWord && !particles) continue;
    let end = start + first.text.length;
    const followsOn = others.every(({ text }) => {
      end = endOf(BETWEEN_WORDS, end) + text.length;
      return folded.startsWith(text, end - text.length);
    });
    if (!followsOn) continue;
    const wordEnd = stretches.at(-1)?.unspaced ? end : endOf(REST_OF_WORD, end);
    if ((asPrefix || wordEnd === end) && folded.startsWith(signs, end))
      yield [start - (particles?.length ?? 0), wordEnd + signs.length];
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
export function snippet(text: string, needles: Needle[]): Highlighted {
  const folded = fold(text);
  const found = needles
    .values()
    .map((needle) => bestOffsetOf(needle, folded))
    .find((offset) => offset !== undefined);
  // Where folding kept the length, the offset is close enough for a snippet.
  const place = found && folded.length !== text.length ? unfoldOffset(text, found) : found;
  const paragraphStart = text.lastIndexOf('\n', place ?? 0) + 1;
  const start = Math.max((place ?? 0) - SNIPPET_LEAD, paragraphStart);
  let stretch = text.slice(start, start + SNIPPET_LENGTH).replace(/\s+/g, ' ');
  if (start > paragraphStart) stretch = `…${stretch.replace(/^\S{0,20} |^\p{Surrogate}/u, '')}`;
  if (start + SNIPPET_LENGTH < text.length) stretch = `${stretch.replace(/ \S{0,20}$|\p{Surrogate}$/u, '')}…`;
  return highlight(stretch.trim(), needles);
}

/** The first match in a paragraph of some length, or else the first of all. Short ones are mostly a menu's. */
function bestOffsetOf(needle: Needle, folded: string): number | undefined {
  const offsets = Array.from(spansOf(needle, folded).take(MATCHES_WEIGHED), ([start]) => start);
  const isInProse = (offset: number): boolean => {
    const end = folded.indexOf('\n', offset);
    return (end < 0 ? folded.length : end) - folded.lastIndexOf('\n', offset) > SHORTEST_PROSE;
  };
  return offsets.find(isInProse) ?? offsets[0];
}

/** Where an offset into folded text lies in the text itself, found by halving: folding changes lengths. */
function unfoldOffset(text: string, offset: number): number {
  let low = 0;
  let high = text.length;
  let remaining = offset;
  while (low < high) {
    let middle = Math.ceil((low + high) / 2);
    const splitsPair = (text.codePointAt(middle - 1) ?? 0) > 0xffff;
    if (splitsPair) middle++;
    const { length } = fold(text.slice(low, middle));
    if (length <= remaining) {
      low = middle;
      remaining -= length;
    } else high = middle - (splitsPair ? 2 : 1);
  }
  return low;
}
