import type { Block } from '../../src/extract/article/scoring/blocks.ts';
import { wordsOf } from '../../src/extract/article/scoring/text-blocks.ts';

const SHORTEST_MATCH = 3;
/** A run of words that the label has more often than this is looked up only at its first places. */
const MOST_PLACES = 30;

interface Match {
  inPage: number;
  inLabel: number;
  length: number;
}

/**
 * The share of each block's words that are in the wanted text. Long matches go first and each wanted word is used once,
 * so a heading counts where it stands in the text and not in the table of contents.
 */
export function labelBlocks(blocks: Block[], wanted: string): number[] {
  const label = wordsOf(wanted);
  const wordsByBlock = blocks.map(({ text }) => wordsOf(text));
  const page = wordsByBlock.flat();
  const [isFound, isUsed] = [new Uint8Array(page.length), new Uint8Array(label.length)];
  for (const { inPage, inLabel, length } of matchesOf(page, label)) {
    const free = Array.from({ length }, (_, at) => at).filter((at) => !isFound[inPage + at] && !isUsed[inLabel + at]);
    if (free.length >= SHORTEST_MATCH) for (const at of free) isFound[inPage + at] = isUsed[inLabel + at] = 1;
  }
  let start = 0;
  const shares = wordsByBlock.map(({ length }) => {
    start += length;
    return isFound.subarray(start - length, start).reduce((sum, one) => sum + one, 0) / (length || 1);
  });
  const unused = new Map<string, number>();
  for (const [at, word] of label.entries()) if (!isUsed[at]) unused.set(word, (unused.get(word) ?? 0) + 1);
  return withShortLines(shares, wordsByBlock, wanted, unused);
}

/** Longest first. */
function matchesOf(page: string[], label: string[]): Match[] {
  const runAt = (words: string[], at: number): string => words.slice(at, at + SHORTEST_MATCH).join(' ');
  const places = new Map<string, number[]>();
  for (const at of label.keys()) {
    const known = places.get(runAt(label, at)) ?? [];
    if (known.length < MOST_PLACES) places.set(runAt(label, at), [...known, at]);
  }
  const matches: Match[] = [];
  for (const inPage of page.keys()) {
    for (const inLabel of places.get(runAt(page, inPage)) ?? []) {
      if (inPage > 0 && page[inPage - 1] === label[inLabel - 1]) continue;
      let length = 0;
      while (inPage + length < page.length && page[inPage + length] === label[inLabel + length]) length++;
      matches.push({ inPage, inLabel, length });
    }
  }
  return matches.sort((one, other) => other.length - one.length);
}

/** A name or a price is too short to match. It counts if the label has it as a line, and matched text is near. */
function withShortLines(shares: number[], wordsByBlock: string[][], wanted: string, unused: Map<string, number>) {
  const lines = new Set(wanted.split(/\n|\|/).map((line) => wordsOf(line).join(' ')));
  return wordsByBlock.map((words, index) => {
    const share = shares[index] ?? 0;
    const isNearText = shares.slice(Math.max(0, index - 8), index + 9).some((other) => other > 0.5);
    if (share > 0 || !isNearText || !lines.has(words.join(' '))) return share;
    if (words.length === 0 || !words.every((word) => (unused.get(word) ?? 0) > 0)) return 0;
    for (const word of words) unused.set(word, (unused.get(word) ?? 0) - 1);
    return 1;
  });
}
