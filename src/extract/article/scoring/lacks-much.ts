import { PARAGRAPH } from '../prose.ts';
import { type Block, lineageOf } from './blocks.ts';
import { DOUBTFUL, isBesideText } from './choose-blocks.ts';
import { NAME_GROUPS, namesOf } from './names.ts';
import type { ScoredPage } from './score-blocks.ts';
import { groupedBy, isProseBlock } from './text-blocks.ts';

/** The doubtful text that is left out matters if it is this long, as a share of the copy's text. */
const MOST_DOUBTFUL = 0.4;
/** Fewer paragraphs than this in a row are a blurb or a biography. */
const PASSAGE = 3;
const { aside, comments, footer, overlay, reviews } = NAME_GROUPS;
const ASIDES = [aside, comments, footer, overlay, reviews];

/** Whether what was left out may well be much of the main text: by the model's scores, or because it reads like it. */
export function lacksMuch({ textBlocks, scores }: ScoredPage, chosen: Set<number>): boolean {
  const kept = textBlocks.filter(({ index }) => chosen.has(index));
  // Pages repeat their text for other sizes of screen.
  const keptTexts = new Set(kept.map(({ text }) => text));
  const isLeftOut = (block: Block): boolean => !keptTexts.has(block.text) && !isBesideText(block);
  const doubtful = textBlocks.filter((block, at) => (scores[at] ?? 0) > DOUBTFUL && isLeftOut(block));
  const paragraphs = textBlocks.filter((block) => isProseBlock(block) && isLeftOut(block) && !isInAside(block));
  const passages = [...groupedBy(paragraphs, ({ region }) => region.parent).values()].filter(
    (run) => run.length >= PASSAGE,
  );
  const lacking = new Set([...doubtful, ...passages.flat()]);
  return lengthOfAll([...lacking]) > MOST_DOUBTFUL * (lengthOfAll(kept) + 2 * PARAGRAPH);
}

function isInAside({ region }: Block): boolean {
  const names = lineageOf(region).flatMap(({ box, parent }) => (parent ? namesOf(box) : []));
  return names.some((name) => ASIDES.some((group) => group.test(name)));
}

function lengthOfAll(blocks: Block[]): number {
  return blocks.reduce((sum, { length }) => sum + length, 0);
}
