import { SENTENCE } from '../prose.ts';
import { type Block, type Layout, lineageOf, type Region } from './blocks.ts';

export type Span = Pick<Region, 'start' | 'end'>;
/** The sum of some value over a span of blocks. */
export type Total = (span: Span) => number;

/** A block that has text, with the ever wider regions in which it is judged. */
export interface TextBlock extends Block {
  /** The innermost three that each hold more text than the last, then the widest with under a tenth and half the page. */
  surroundings: Region[];
  /** The last heading before it. */
  heading?: Block;
}

export const SURROUNDINGS = ['parent', 'grandparent', 'ancestor', 'part', 'half'];

export function totalOf(blocks: Block[], valueOf: (block: Block) => number): Total {
  const sums = new Float64Array(blocks.length + 1);
  for (const block of blocks) sums[block.index + 1] = (sums[block.index] ?? 0) + valueOf(block);
  const upTo = (index: number): number => sums[Math.max(0, Math.min(index, blocks.length))] ?? 0;
  return ({ start, end }) => upTo(end) - upTo(start);
}

export function textBlocksOf({ blocks }: Layout): TextBlock[] {
  const lengthIn = totalOf(blocks, ({ length }) => length);
  const pageLength = lengthIn({ start: 0, end: blocks.length });
  let heading: Block | undefined;
  return blocks
    .filter(({ length }) => length > 0)
    .map((block) => {
      const lineage = lineageOf(block.region);
      const body = lineage.at(-1) ?? block.region;
      // Of wrappers around the same text, the outermost is the one that has siblings.
      const wider = lineage.filter(
        (region) => lengthIn(region) > block.length && (!region.parent || lengthIn(region.parent) > lengthIn(region)),
      );
      const widestUnder = (share: number): Region =>
        lineage.findLast((region) => lengthIn(region) < share * pageLength) ?? block.region;
      const surroundings = [wider[0] ?? body, wider[1] ?? body, wider[2] ?? body, widestUnder(0.1), widestUnder(0.5)];
      if (headingLevelOf(block) > 0) heading = block;
      return { ...block, surroundings, heading };
    });
}

/** 0 for a block that is no heading. */
export function headingLevelOf({ region }: Block): number {
  return Number(/^h([1-6])$/.exec(region.box.tag)?.[1] ?? /^h([1-6])$/.exec(region.parent?.box.tag ?? '')?.[1] ?? 0);
}

export function isProseBlock({ length, linked }: Block): boolean {
  return length >= SENTENCE && linked < 0.5;
}

export function ratio(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

/** In lower case. Each ideograph counts as a word. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\u3040-\u9fff]|(?:(?![\u3040-\u9fff])[\p{L}\p{M}\p{N}])+/gu) ?? [];
}

/** Node 20, in which the model is fitted, lacks `Map.groupBy`. */
export function groupedBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return groups;
}
