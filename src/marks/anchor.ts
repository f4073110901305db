/** Describes a passage by its words and their context, and finds it again in any version of the page. */
import search from 'approx-string-match';
import type { Highlight, Quote } from '../model/marks/marks.ts';
import { isShown, lettersOf, type PageText, shownPartOf, type Span, spanInWhole, wordsIn } from './page-text.ts';

/** A quote gets the shortest of these contexts that makes it unique in its page. */
const CONTEXT_LENGTHS = [32, 128, 512];
/** A quote of at least this many letters counts as found even without its context. */
const DISTINCTIVE_LENGTH = 30;
/** A shorter quote needs this many letters of its context. */
const LEAST_CONTEXT = 12;
/** The share of a quote's letters that may differ: where its context is found too, and where it is not. */
const ERRORS_IN_CONTEXT = 0.3;
const ERRORS_ALONE = 0.12;
/** The time of a search grows with the square of the errors. */
const MOST_ERRORS = 400;

export interface Anchor extends Span {
  /** The passage was found, but some of its words have changed. */
  isAltered: boolean;
}

export interface Anchored {
  highlight: Highlight;
  /** Absent where the text has gone. */
  anchor?: Anchor;
}

export function quoteOf(text: PageText, { start, end }: Span): Quote {
  const { letters } = text;
  const isUnique = (length: number): boolean => {
    const passage = letters.slice(Math.max(0, start - length), end + length);
    return letters.indexOf(passage) === letters.lastIndexOf(passage);
  };
  const length = CONTEXT_LENGTHS.find(isUnique) ?? Math.max(...CONTEXT_LENGTHS);
  return {
    exact: wordsIn(text, { start, end }),
    prefix: wordsIn(text, { start: start - length, end: start }),
    suffix: wordsIn(text, { start: end, end: end + length }),
  };
}

/** A quote has only what showed, so one that is not in the whole text is looked for in what `shows`. */
export function anchorAll(
  text: PageText,
  highlights: Highlight[] = [],
  shows: (text: Text) => boolean = () => true,
): Anchored[] {
  let shown: PageText | undefined;
  const anchorIn = (quote: Quote): Anchor | undefined => {
    const inWhole = anchorOf(text, quote);
    if (inWhole && !inWhole.isAltered) return inWhole;
    shown ??= shownPartOf(text, shows);
    const inShown = shown.letters.length < text.letters.length ? anchorOf(shown, quote) : undefined;
    return inShown && !(inShown.isAltered && inWhole) ? { ...inShown, ...spanInWhole(text, shown, inShown) } : inWhole;
  };
  return inPageOrder(highlights.map((highlight) => ({ highlight, anchor: anchorIn(highlight.quote) })));
}

/** Those that are not in the page come last. */
export function inPageOrder<Item extends Anchored>(anchored: Item[]): Item[] {
  const placeOf = ({ anchor }: Anchored): number => anchor?.start ?? Number.MAX_SAFE_INTEGER;
  return anchored.toSorted((one, other) => placeOf(one) - placeOf(other));
}

export function anchorOf(text: PageText, { exact, prefix, suffix }: Quote): Anchor | undefined {
  const quote = { exact: lettersOf(exact), prefix: lettersOf(prefix), suffix: lettersOf(suffix) };
  if (!quote.exact) return undefined;
  const same = findSame(text, quote);
  if (same) return { ...same, isAltered: false };
  const similar = findSimilar(text.letters, quote);
  return similar && { ...similar, isAltered: text.letters.slice(similar.start, similar.end) !== quote.exact };
}

function findSame(text: PageText, quote: Quote): Span | undefined {
  const { letters } = text;
  const { exact, prefix, suffix } = quote;
  let needed = exact.length >= DISTINCTIVE_LENGTH ? 0 : Math.min(LEAST_CONTEXT, prefix.length + suffix.length);
  let best: Span[] = [];
  for (let start = letters.indexOf(exact); start >= 0; start = letters.indexOf(exact, start + 1)) {
    const span = { start, end: start + exact.length };
    const agreeing = agreeingContext(letters, span, quote);
    if (agreeing > needed) {
      best = [];
      needed = agreeing;
    }
    if (agreeing === needed) best.push(span);
  }
  // A page may have a passage twice, for wide and for narrow windows.
  return best.length > 1 ? (best.find((span) => isShown(text, span)) ?? best[0]) : best[0];
}

/** How many letters next to a span are those of the quote's context. */
function agreeingContext(letters: string, { start, end }: Span, { prefix, suffix }: Quote): number {
  let [before, after] = [0, 0];
  while (before < prefix.length && letters[start - before - 1] === prefix.at(-before - 1)) before++;
  while (after < suffix.length && letters[end + after] === suffix[after]) after++;
  return before + after;
}

function findSimilar(letters: string, { exact, prefix, suffix }: Quote): Span | undefined {
  const closestIfDistinctive = (pattern: string, errorShare: number): Span | undefined =>
    pattern.length >= DISTINCTIVE_LENGTH ? closest(letters, pattern, errorShare) : undefined;
  const around = closestIfDistinctive(prefix + exact + suffix, ERRORS_IN_CONTEXT);
  const inner = around && closest(letters.slice(around.start, around.end), exact, ERRORS_IN_CONTEXT);
  if (around && inner) return { start: around.start + inner.start, end: around.start + inner.end };
  return closestIfDistinctive(exact, ERRORS_ALONE);
}

function closest(letters: string, pattern: string, errorShare: number): Span | undefined {
  const matches = search(letters, pattern, Math.min(MOST_ERRORS, Math.floor(pattern.length * errorShare)));
  // Equally good matches can share a start. The last of them is the longest.
  return matches.findLast(({ start }) => start === matches[0]?.start);
}
