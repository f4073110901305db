import { type Layout, lineageOf, type Region } from './blocks.ts';
import { namesOf } from './names.ts';
import { type TextBlock, totalOf, wordsOf } from './text-blocks.ts';

export const VOCABULARIES = ['nearNames', 'farNames', 'words', 'headingWords'] as const;
export type Vocabulary = (typeof VOCABULARIES)[number];
export type Terms = Record<Vocabulary, string[]>;
/** How much each term speaks for a block being content. */
export type Weights = Record<Vocabulary, Map<string, number>>;

const MOST_WORDS = 40;
/** A wrapper around this share of the page is named for the page, as in `has-sidebar`, and not for what it holds. */
export const WRAPPER_SHARE = 0.85;

/** The names of the elements around each block, and the words in it and in its heading. */
export function termsOf({ blocks, regions }: Layout, textBlocks: TextBlock[]): Terms[] {
  const lengthIn = totalOf(blocks, ({ length }) => length);
  const wrapperLength = WRAPPER_SHARE * lengthIn({ start: 0, end: blocks.length });
  const own = new Map(regions.map((region) => [region, lengthIn(region) > wrapperLength ? [] : namesOf(region.box)]));
  const inherited = new Map<Region | undefined, string[]>();
  for (const region of regions)
    inherited.set(region, unique([...(inherited.get(region.parent) ?? []), ...(own.get(region) ?? [])]));
  const words = new Map(textBlocks.map(({ index, text }) => [index, unique(wordsOf(text.slice(0, 8 * MOST_WORDS)))]));

  return textBlocks.map(({ index, region, inlines, length, heading }) => {
    const near = lineageOf(region).filter((around, level) => level < 2 || lengthIn(around) === length);
    const filling = inlines.filter((inline) => inline.length * 2 > length);
    return {
      nearNames: unique([...near.flatMap((one) => own.get(one) ?? []), ...filling.flatMap(({ box }) => namesOf(box))]),
      farNames: inherited.get(region) ?? [],
      words: words.get(index) ?? [],
      headingWords: words.get(heading?.index ?? -1) ?? [],
    };
  });
}

const unique = (terms: string[]): string[] => [...new Set(terms)];

/** So that a long list of terms does not outweigh a short one. */
export function scaleOf(terms: string[]): number {
  return 1 / Math.sqrt(terms.length || 1);
}

/** The trees take this for "no evidence". They are fitted with the words of some pages left unread. */
const UNREAD = -99;
const LEAST_KNOWN_SHARE = 0.4;

/** One score for each vocabulary. The words count only on a page whose language the weights know. */
export function termScoresOf(terms: Terms[], weights: Weights, readsWords = true): number[][] {
  const words = terms.flatMap((one) => one.words);
  const isKnown =
    readsWords && words.filter((word) => weights.words.has(word)).length > LEAST_KNOWN_SHARE * words.length;
  return terms.map((one) =>
    VOCABULARIES.map((vocabulary) => {
      if (!isKnown && (vocabulary === 'words' || vocabulary === 'headingWords')) return UNREAD;
      const sum = one[vocabulary].reduce((total, term) => total + (weights[vocabulary].get(term) ?? 0), 0);
      return sum * scaleOf(one[vocabulary]);
    }),
  );
}
