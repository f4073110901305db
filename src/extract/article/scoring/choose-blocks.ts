import { PARAGRAPH } from '../prose.ts';
import { type Block, lineageOf, type Region } from './blocks.ts';
import { blocksOfPosts } from './posts.ts';
import type { ScoredPage } from './score-blocks.ts';
import { groupedBy, headingLevelOf, isProseBlock, ratio, totalOf } from './text-blocks.ts';

/** A block needs a score from the first of these, on a page that the model cannot read at all, to the second. */
const LEAST_SCORES = { unsure: 0.15, sure: 0.53 };
/** A page whose best block scores lower has no content. */
const LEAST_BEST_SCORE = 0.2;
/** A block above this may be content, and is kept if the markup ties it to chosen text. */
export const DOUBTFUL = 0.1;
const PASSAGE = 2 * PARAGRAPH;
const BESIDE_TEXT = /^(comments(-area)?|sidebar)$/;
const WHOLES = /^(ul|ol|dl|table|blockquote|figure|details)$/;
const WRITTEN = /^(p|h[2-6]|ul|ol|dl|table|blockquote|figure|pre|details)$/;
/** With more blocks than this to an item, a list or a table lays out cards or a whole page. */
const MOST_BLOCKS_PER_ITEM = 3;

/** The blocks with text that a copy keeps, by index. */
export function chooseBlocks(page: ScoredPage): Set<number> {
  const { textBlocks, scores } = page;
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  const { unsure, sure } = LEAST_SCORES;
  const least = Math.min(unsure + (sure - unsure) * confidenceOf(page), Math.max(best / 2, LEAST_BEST_SCORE));
  const chosen = new Set(textBlocks.filter((_, at) => (scores[at] ?? 0) > least).map(({ index }) => index));
  for (const { index } of blocksBesideText(page, chosen)) chosen.delete(index);
  for (const more of [blocksOfPosts, linesBetween, blocksAmidText, restOfWholes, headingsOfText])
    for (const { index } of more(page, chosen)) chosen.add(index);
  return chosen;
}

/** The mean score of the expected content. Losing text is worse than keeping clutter, so doubt keeps more. */
function confidenceOf({ textBlocks, scores }: ScoredPage): number {
  const sumOf = (power: number): number =>
    textBlocks.reduce((sum, { length }, at) => sum + length * (scores[at] ?? 0) ** power, 0);
  return ratio(sumOf(2), sumOf(1));
}

/** An article's comments and sidebar, however long and well written. Under a thread's first post they are its replies. */
function blocksBesideText({ textBlocks, kind }: ScoredPage, chosen: Set<number>): Block[] {
  const kept = textBlocks.filter(({ index }) => chosen.has(index));
  const text = kept.filter((block) => isProseBlock(block) && !isBesideText(block));
  const isArticle = kind !== 'thread' && text.reduce((sum, { length }) => sum + length, 0) >= 3 * PASSAGE;
  return isArticle ? kept.filter(isBesideText) : [];
}

export function isBesideText({ region }: Block): boolean {
  return lineageOf(region).some(({ box: { tag, attributes } }) => {
    // In a manual, a section or a heading has its text for an id.
    const id = /^(section|h\d)$/.test(tag) && !attributes.class ? undefined : attributes.id;
    return BESIDE_TEXT.test(attributes.class ?? '') || (BESIDE_TEXT.test(id ?? '') && attributes.class !== 'section');
  });
}

/** What a writer put beside chosen paragraphs, as opposed to the site's boxes, which have names. And all code. */
function blocksAmidText({ textBlocks, scores }: ScoredPage, chosen: Set<number>): Block[] {
  const paragraphs = textBlocks.filter((block) => chosen.has(block.index) && isProseBlock(block));
  const texts = new Set(paragraphs.map(({ region }) => region.parent));
  return textBlocks.filter((block, at) => {
    const lineage = lineageOf(block.region);
    if (block.region.box.tag === 'pre') return lineage.some((region) => texts.has(region));
    const part = lineage.find(({ parent }) => parent && texts.has(parent));
    // Books call the boxes within their text sidebars.
    if (part?.box.attributes.class === 'sidebar') return isProseBlock(block);
    const isWritten = part && WRITTEN.test(part.box.tag) && !('class' in part.box.attributes);
    return isWritten && headingLevelOf(block) === 0 && (scores[at] ?? 0) > DOUBTFUL;
  });
}

/** A line of dialogue or verse says little on its own, but stands between chosen lines that are marked up like it. */
function linesBetween({ textBlocks }: ScoredPage, chosen: Set<number>): Block[] {
  const lines = textBlocks.filter(({ linked, region }) => linked === 0 && region.box.tag === 'p');
  return [...groupedBy(lines, ({ region }) => `${region.parent?.start} ${region.path}`).values()].flatMap((alike) => {
    const isChosen = ({ index }: Block): boolean => chosen.has(index);
    return alike.slice(alike.findIndex(isChosen), alike.findLastIndex(isChosen) + 1);
  });
}

/** A list or a table with gaps would misinform. */
function restOfWholes({ layout: { blocks, regions } }: ScoredPage, chosen: Set<number>): Block[] {
  const lengthIn = totalOf(blocks, ({ length }) => length);
  const chosenIn = totalOf(blocks, ({ index, length }) => (chosen.has(index) ? length : 0));
  return regions
    .filter((region) => WHOLES.test(region.box.tag) && isPlain(region))
    .filter((region) => ratio(chosenIn(region), lengthIn(region)) > 1 / 3)
    .flatMap(({ start, end }) => blocks.slice(start, end).filter(({ length }) => length > 0));
}

function isPlain(whole: Region): boolean {
  const itemsIn = ({ box, children }: Region): number =>
    children.reduce(
      (sum, child) => sum + itemsIn(child),
      Number(/^(li|dt|dd|tr|td|th|p|summary|figcaption)$/.test(box.tag)),
    );
  return whole.end - whole.start <= MOST_BLOCKS_PER_ITEM * Math.max(1, itemsIn(whole));
}

function headingsOfText({ textBlocks, scores }: ScoredPage, chosen: Set<number>): Block[] {
  return textBlocks.filter(
    (block, at) =>
      headingLevelOf(block) > 1 && chosen.has(textBlocks[at + 1]?.index ?? -1) && (scores[at] ?? 0) > DOUBTFUL,
  );
}
