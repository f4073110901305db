import { fold } from './fold.ts';
import { stemsOf } from './particles.ts';

/** Scripts that put no spaces between words, or, like Korean, join endings to them. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}`;
const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;

export const SPACED_LETTER = `[${LETTER}--[${UNSPACED}]]`;

const STRETCH = new RegExp(`([${LETTER}&&[${UNSPACED}]]+)|${SPACED_LETTER}+`, 'gv');
const LONGEST_WORD = 40;
/** Starts the term of two words in a row. It is no letter, so no word starts with it. */
export const PAIR_MARK = '_';

/** A word, or a stretch of a script without spaces. */
export interface Stretch {
  text: string;
  unspaced: boolean;
}

export function stretchesIn(text: string): Stretch[] {
  return Array.from(fold(text).matchAll(STRETCH), ([stretch, unspaced]) => ({
    text: stretch,
    unspaced: unspaced !== undefined,
  }));
}

/**
 * What a stretch is looked up under. Where there are no spaces, that is each pair of neighbouring characters: a dictionary
 * would cut a query differently from the sentence that holds it, and miss.
 */
export function termsOf({ text, unspaced }: Stretch): string[] {
  if (!unspaced) return [text.slice(0, LONGEST_WORD)];
  const characters = Array.from(text);
  return characters.length === 1 ? characters : characters.slice(1).map((next, index) => characters[index] + next);
}

/** The term of a word that stood after particles. A search for a word's beginning finds it, and a phrase does not. */
export const stemTerm = (stem: string): string => `${stem.slice(0, LONGEST_WORD)}_`;

/**
 * A term for each two words in a row, or three characters where there are no spaces, so that a search for a phrase need
 * not read every page that has its parts.
 */
export function pairTerms(stretches: Stretch[]): string[] {
  return stretches.flatMap((stretch, place) => {
    if (stretch.unspaced) {
      const pairs = termsOf(stretch);
      return pairs.slice(1).map((next, index) => pairTerm(pairs[index] ?? '', next));
    }
    const next = stretches[place + 1];
    return next && !next.unspaced ? pairTerm(stretch.text, next.text) : [];
  });
}

/** 19 bits of an FNV-1a hash: the index stays small, and a page that shares one by chance costs only a read. */
function pairTerm(first: string, second: string): string {
  const pair = `${first} ${second}`;
  let hash = 0x811c9dc5;
  for (let index = 0; index < pair.length; index++) hash = Math.imul(hash ^ pair.charCodeAt(index), 0x01000193);
  return PAIR_MARK + (hash >>> 17).toString(32).padStart(3, '0') + ((hash >>> 13) % 16).toString(16);
}

/** How often each term occurs. A single character of a script without spaces can be a word, so it is a term too. */
export function countTerms(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  const stretches = stretchesIn(text);
  const terms = stretches.flatMap((stretch) =>
    stretch.unspaced && stretch.text.length > 1 ? termsOf(stretch).concat(Array.from(stretch.text)) : termsOf(stretch),
  );
  const stems = stretches.flatMap(({ text }) => stemsOf(text)).map(stemTerm);
  for (const term of terms.concat(stems, pairTerms(stretches))) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}
