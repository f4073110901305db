import { type Layout, type Region } from './blocks.ts';
import { groupedBy, isProseBlock, ratio, type Span, type TextBlock, totalOf } from './text-blocks.ts';

const NEIGHBOURS = [-2, -1, 1, 2];
const WINDOWS = [4, 15];
const CORE_SHARES = [0.6, 0.85];
const NONE = -1;

/** What the first scores say of each block's company: its neighbours, its regions, its section and its like. */
export function contextFeaturesOf(
  layout: Layout,
  textBlocks: TextBlock[],
  scores: number[],
  kindScores: number[],
): number[][] {
  const { blocks, regions } = layout;
  const byIndex = new Map(textBlocks.map(({ index }, position) => [index, scores[position] ?? 0]));
  const scoreOf = ({ index }: { index: number }): number => byIndex.get(index) ?? 0;
  const lengthIn = totalOf(blocks, ({ length }) => length);
  const contentIn = totalOf(blocks, (block) => block.length * scoreOf(block));
  const meanIn = (span: Span): number => (lengthIn(span) > 0 ? contentIn(span) / lengthIn(span) : NONE);
  const page = { start: 0, end: blocks.length };
  const content = contentIn(page);
  // The innermost regions that hold most of the content.
  const cores = CORE_SHARES.map((share) => regions.findLast((region) => contentIn(region) > share * content) ?? page);
  const alike = meansByPath(textBlocks, scoreOf);
  const sections = sectionsOf(textBlocks, blocks.length);
  const ahead = contentAhead(textBlocks, scoreOf);
  const ofPage = [
    ...kindScores,
    content,
    meanIn(page),
    ratio(totalOf(blocks, (block) => block.length * scoreOf(block) ** 2)(page), content),
    ratio(totalOf(blocks, (block) => block.length * scoreOf(block) * block.linked)(page), content),
    ratio(totalOf(blocks, (block) => block.length * scoreOf(block) * Number(isProseBlock(block)))(page), content),
  ];

  return textBlocks.map((block, position) => {
    const { index, length } = block;
    const score = scoreOf(block);
    const ofRegion = (region: Region): number[] => [
      lengthIn(region) > length ? (contentIn(region) - score * length) / (lengthIn(region) - length) : NONE,
      ratio(contentIn(region), content),
    ];
    return [
      score,
      ahead.get(index) ?? 0,
      ratio(ahead.get(index) ?? 0, content),
      ...NEIGHBOURS.map((offset) => scores[position + offset] ?? NONE),
      ...WINDOWS.map((size) => meanIn({ start: index - size, end: index })),
      ...WINDOWS.map((size) => meanIn({ start: index + 1, end: index + 1 + size })),
      ...block.surroundings.flatMap(ofRegion),
      ...cores.flatMap((core) => [Math.max(core.start - index, index + 1 - core.end, 0), meanIn(core)]),
      ratio(contentIn({ start: 0, end: index }), content),
      ratio(contentIn({ start: index + 1, end: blocks.length }), content),
      alike.get(block.region.path) ?? NONE,
      block.heading ? scoreOf(block.heading) : NONE,
      meanIn(sections.get(block.heading?.index) ?? page),
      ...ofPage,
    ];
  });
}

/** For each block, how much text scores better than it. A page of low scores still has a best part. */
function contentAhead(blocks: TextBlock[], scoreOf: (block: TextBlock) => number): Map<number, number> {
  const ahead = new Map<number, number>();
  let sum = 0;
  for (const block of blocks.toSorted((one, other) => scoreOf(other) - scoreOf(one))) {
    ahead.set(block.index, sum);
    sum += block.length;
  }
  return ahead;
}

function meansByPath(blocks: TextBlock[], scoreOf: (block: TextBlock) => number): Map<number, number> {
  const means = new Map<number, number>();
  for (const [path, group] of groupedBy(blocks, ({ region }) => region.path)) {
    const length = group.reduce((sum, block) => sum + block.length, 0);
    means.set(path, group.reduce((sum, block) => sum + block.length * scoreOf(block), 0) / length);
  }
  return means;
}

/** The blocks under each heading, by the heading's index. */
function sectionsOf(blocks: TextBlock[], end: number): Map<number | undefined, Span> {
  const starts = [...new Set(blocks.map(({ heading }) => heading?.index))];
  return new Map(starts.map((start, order) => [start, { start: (start ?? -1) + 1, end: starts[order + 1] ?? end }]));
}
