import { type Block, type Layout, type Region } from './blocks.ts';
import { NAME_GROUPS, namesOf } from './names.ts';
import type { Box, Outline } from './outline.ts';
import { WRAPPER_SHARE } from './terms.ts';
import {
  groupedBy,
  headingLevelOf,
  isProseBlock,
  ratio,
  type Span,
  type TextBlock,
  totalOf,
  wordsOf,
} from './text-blocks.ts';

// The model knows a feature by its position. After any change in this folder, fit it again: `npm run fit`.

const PRICE = /\p{Sc}\s?\d|\d\s?(\p{Sc}|kr\b|zł|円|元|원)/u;
export const DATE = /\b(19|20)\d\d\b|\b\d\d?:\d\d\b/;
const SENTENCE_END = /\p{Sentence_Terminal}["'”’»)」]?$/u;
const PAGE_TYPES = [/Article|Posting|og:article/, /Product|og:product/, /Discussion|QAPage/, /Collection|ItemList/];
const PAGE_PATHS = [
  /forum|thread|topic|question|discuss|communit|\/t\//,
  /\/(products?|p|dp|item|itm|app)\//,
  /collections?|categor|\/c\/|shop|\/tags?\/|search/,
  /\bdocs?\b|manual|reference|wiki/,
  /blog|news|article|\/20\d\d\//,
];

/** What is measured of each block that has text: itself, its neighbours, the regions around it and the page. */
export function featuresOf(outline: Outline, layout: Layout, textBlocks: TextBlock[]): number[][] {
  const ofSpan = spanFeatures(layout);
  const ofRegion = regionFeatures(ofSpan);
  const ofPage = [...pageFeatures(outline, layout), ...ofSpan({ start: 0, end: layout.blocks.length })];
  const ofText = textFeatures(outline);
  const ofPlace = placeFeatures(outline, layout);
  const ofRepetition = repetitionFeatures(textBlocks);
  const ofNames = nameFeatures(layout);
  return textBlocks.map((block, position) =>
    ofText(block).concat(
      markupFeatures(block, outline.url),
      ofPlace(block),
      ofRepetition(block),
      ofNames(block),
      briefFeatures(textBlocks[position - 1]),
      briefFeatures(textBlocks[position + 1]),
      briefFeatures(block.heading),
      ofSpan({ start: block.index - 5, end: block.index + 6 }),
      ...block.surroundings.map(ofRegion),
      ofPage,
    ),
  );
}

function countOf(pattern: RegExp, text: string): number {
  return text.match(pattern)?.length ?? 0;
}

function countTags({ inlines }: Block, tags: RegExp): number {
  return inlines.filter(({ box }) => tags.test(box.tag)).length;
}

function briefFeatures(block: Block | undefined): number[] {
  if (!block) return [-1, -1, -1, -1, -1];
  return [block.length, block.linked, block.byDefuddle, block.byReadability, headingLevelOf(block)];
}

function textFeatures({ title, description }: Outline): (block: Block) => number[] {
  const [titleWords, descriptionWords] = [new Set(wordsOf(title)), new Set(wordsOf(description))];
  return (block) => {
    const text = block.text.slice(0, 400);
    const words = wordsOf(text);
    const shareIn = (known: Set<string>): number => ratio(words.filter((word) => known.has(word)).length, words.length);
    return [
      ...briefFeatures(block),
      countOf(/\p{Sentence_Terminal}/gu, text),
      countOf(/[,，、،;]/g, text),
      countOf(/\p{Nd}/gu, text) / text.length,
      countOf(/\p{Lu}/gu, text) / text.length,
      countOf(/[|·•»›→©@]/g, text),
      Number(SENTENCE_END.test(block.text.slice(-2))),
      Number(/(…|\.\.\.)\]?$/.test(block.text.slice(-4))),
      Number(/[:：]$/.test(block.text.slice(-1))),
      Number(/[?？؟]$/.test(block.text.slice(-1))),
      Number(PRICE.test(text)),
      Number(DATE.test(text)),
      shareIn(titleWords),
      shareIn(descriptionWords),
    ];
  };
}

function markupFeatures(block: Block, url: string): number[] {
  const { region, inlines, length } = block;
  const shareIn = (tags: RegExp): number =>
    inlines.reduce((sum, inline) => sum + (tags.test(inline.box.tag) ? inline.length : 0), 0) / length;
  const boxes = [...inlines.map(({ box }) => box), region.box, region.parent?.box];
  const href = boxes.find((box) => box?.tag === 'a')?.attributes.href;
  const isToOtherSite = /^https?:/.test(href ?? '') && href?.split('/')[2] !== url.split('/')[2];
  return [
    ...['p', 'div', 'li', 'tr'].map((tag) => Number(region.box.tag === tag)),
    Number('class' in region.box.attributes),
    region.children.length,
    inlines.length,
    countTags(block, /^a$/),
    countTags(block, /^br$/),
    countTags(block, /^(img|svg)$/),
    shareIn(/^(b|strong)$/),
    shareIn(/^(i|em)$/),
    shareIn(/^(button|label)$/),
    href?.length ?? -1,
    Number(href?.startsWith('#') ?? false),
    Number(isToOtherSite),
  ];
}

function spanFeatures({ blocks }: Layout): (span: Span) => number[] {
  const lengthIn = totalOf(blocks, ({ length }) => length);
  const countIn = totalOf(blocks, ({ length }) => Number(length > 0));
  const pageLength = lengthIn({ start: 0, end: blocks.length });
  const shares = [
    totalOf(blocks, (block) => block.length * block.linked),
    totalOf(blocks, (block) => block.length * Number(isProseBlock(block))),
    totalOf(blocks, (block) => block.length * block.byDefuddle),
    totalOf(blocks, (block) => block.length * block.byReadability),
  ];
  const rates = [
    totalOf(blocks, (block) => countTags(block, /^img$/)),
    totalOf(blocks, (block) => countTags(block, /^(input|select|textarea|button)$/)),
    totalOf(blocks, (block) => Number(headingLevelOf(block) > 0)),
    totalOf(blocks, ({ text }) => Number(text.length < 100 && PRICE.test(text))),
    totalOf(blocks, ({ text }) => Number(text.length < 100 && DATE.test(text))),
  ];
  return (span) => [
    ratio(lengthIn(span), pageLength),
    countIn(span),
    ratio(lengthIn(span), countIn(span)),
    ...shares.map((total) => ratio(total(span), lengthIn(span))),
    ...rates.map((total) => ratio(total(span), countIn(span))),
  ];
}

function regionFeatures(ofSpan: (span: Span) => number[]): (region: Region) => number[] {
  const known = new Map<Region, number[]>();
  return (region) => {
    if (!known.has(region)) {
      const siblings = region.parent?.children ?? [region];
      const counts = tally(siblings.map(({ kind }) => kind));
      for (const one of siblings) known.set(one, [...ofSpan(one), counts.get(one.kind) ?? 0]);
    }
    return known.get(region) ?? [];
  };
}

function tally<Key>(keys: Key[]): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function pageFeatures({ url, types, title }: Outline, { blocks }: Layout): number[] {
  const address = url.toLowerCase();
  return [
    ...PAGE_TYPES.map((type) => Number(type.test(types))),
    ...PAGE_PATHS.map((path) => Number(path.test(address))),
    countOf(/[^/]\/[^/]/g, address),
    countOf(/-/g, address),
    title.length,
    blocks.reduce((sum, { length }) => sum + length, 0),
  ];
}

/** Where a block stands: in the page, from the headline, and from what the two libraries chose. */
function placeFeatures({ title }: Outline, { blocks }: Layout): (block: TextBlock) => number[] {
  const headings = blocks.filter((block) => headingLevelOf(block) > 0 && block.length > 0);
  const headline =
    headings.find(({ text }) => text.length * 2 > title.length && title.includes(text)) ??
    headings.find((block) => headingLevelOf(block) === 1);
  const aroundHeadline = (region: Region | undefined): Region | undefined =>
    !region || !headline || (region.start <= headline.index && headline.index < region.end)
      ? region
      : aroundHeadline(region.parent);
  const lengthIn = totalOf(blocks, ({ length }) => length);
  const totals = [
    lengthIn,
    totalOf(blocks, (block) => block.length * Number(isProseBlock(block))),
    totalOf(blocks, (block) => block.length * block.byDefuddle),
    totalOf(blocks, (block) => block.length * block.byReadability),
  ];
  const page = { start: 0, end: blocks.length };
  return ({ index, region, heading }) => [
    ...totals.map((total) => ratio(total({ start: 0, end: index }), total(page))),
    headline ? index - headline.index : -9999,
    headline ? ratio(lengthIn(aroundHeadline(region) ?? page), lengthIn(page)) : -1,
    heading ? index - heading.index : -1,
  ];
}

/** Text that the page repeats, and blocks that are marked up like others. */
function repetitionFeatures(blocks: Block[]): (block: Block) => number[] {
  const counts = tally(blocks.map(({ text }) => text));
  const firsts = new Map(blocks.toReversed().map(({ text, index }) => [text, index]));
  const pageLength = blocks.reduce((sum, { length }) => sum + length, 0);
  const alike = new Map<number, number[]>();
  for (const [path, group] of groupedBy(blocks, ({ region }) => region.path)) {
    const sum = (valueOf: (block: Block) => number): number => group.reduce((total, one) => total + valueOf(one), 0);
    const length = sum((block) => block.length);
    alike.set(path, [
      group.length,
      length / group.length,
      length / pageLength,
      sum((block) => block.length * block.linked) / length,
      sum((block) => block.length * block.byDefuddle) / length,
      sum((block) => block.length * block.byReadability) / length,
      new Set(group.map(({ text }) => text)).size / group.length,
    ]);
  }
  return ({ text, index, region }) => [
    counts.get(text) ?? 0,
    Number(firsts.get(text) !== index),
    ...(alike.get(region.path) ?? []),
  ];
}

const GROUPS = Object.values(NAME_GROUPS);
const UNNAMED = 2;

/** For each group of names, the share of the page in the innermost element around the block that has such a name. */
function nameFeatures({ blocks, regions }: Layout): (block: Block) => number[] {
  const lengthIn = totalOf(blocks, ({ length }) => length);
  const pageLength = lengthIn({ start: 0, end: blocks.length });
  const groupsByName = new Map<string, number[]>();
  const withNamesOf = (box: Box, share: number, outer: number[]): number[] => {
    const groups = namesOf(box).flatMap((name) => {
      const found = groupsByName.get(name) ?? GROUPS.flatMap((group, index) => (group.test(name) ? index : []));
      groupsByName.set(name, found);
      return found;
    });
    return groups.length > 0 ? outer.map((value, index) => (groups.includes(index) ? share : value)) : outer;
  };
  const unnamed = GROUPS.map(() => UNNAMED);
  const known = new Map<Region | undefined, number[]>();
  for (const region of regions) {
    const [share, outer] = [ratio(lengthIn(region), pageLength), known.get(region.parent) ?? unnamed];
    const isWrapper = share > WRAPPER_SHARE && !/^(main|article)$/.test(region.box.tag);
    known.set(region, isWrapper ? outer : withNamesOf(region.box, share, outer));
  }
  return ({ region, inlines, length }) =>
    inlines
      .filter((inline) => inline.length * 2 > length)
      .reduce((outer, { box }) => withNamesOf(box, 0, outer), known.get(region) ?? unnamed);
}
