import type { PageKind } from '../../model/save.ts';
import type { Opinions } from './opinions.ts';
import { type OutlinedPage, outlineOf } from './outline-of.ts';
import { CAPTION, isIllustration, LONGEST_CAPTION } from './pictures.ts';
import { promptsIn } from './prompts-and-teasers.ts';
import { MEDIA, SENTENCE } from './prose.ts';
import { type Block, layoutOf, lineageOf } from './scoring/blocks.ts';
import { chooseBlocks } from './scoring/choose-blocks.ts';
import { lacksMuch } from './scoring/lacks-much.ts';
import modelJson from './scoring/model.json?raw';
import { postBodiesOf } from './scoring/posts.ts';
import { type Model, scoreBlocks } from './scoring/score-blocks.ts';
import { headingLevelOf, totalOf } from './scoring/text-blocks.ts';

export interface MainContent {
  /** The nodes that are kept with all that they hold, in the page's order. */
  nodes: ChildNode[];
  kind?: PageKind;
  /** Much of what was left out may be main text. */
  isPartial: boolean;
}

const MODEL = JSON.parse(modelJson) as Model;

/** Asks the model which of a page's blocks are its main content. Takes the site's prompts out of the page. */
export function mainContentOf(document: Document, url: string, opinions: Opinions): MainContent {
  const { outline, sources } = outlineOf(document, url, opinions);
  const page = scoreBlocks(outline, layoutOf(outline.body), MODEL);
  const { blocks } = page.layout;
  const texts = chooseBlocks(page);
  const text = blocks.filter((block) => texts.has(block.index) && headingLevelOf(block) === 0);
  // The model has seen no page that is one line or one picture, as a chapter may be.
  const isSlight = text.reduce((sum, { length }) => sum + length, 0) < SENTENCE;
  const more = isSlight ? blocks.filter(isChosenByDefuddle) : blocksWithoutText(blocks, texts, sources);
  const chosen = texts.union(new Set(more.map(({ index }) => index)));
  const nodes = blocks.filter(({ index }) => chosen.has(index)).flatMap((block) => nodesOf(block, sources));
  for (const prompt of promptsIn(document.body)) prompt.remove();
  const kind = page.kind ?? (postBodiesOf(page, texts).length > 0 ? 'thread' : undefined);
  return { nodes: nodes.filter(({ isConnected }) => isConnected), kind, isPartial: lacksMuch(page, chosen) };
}

function isChosenByDefuddle({ length, byDefuddle, inlines }: Block): boolean {
  return length > 0 ? byDefuddle > 0.5 : inlines.some(({ box }) => box.byDefuddle);
}

function nodesOf({ region, from, to }: Block, sources: OutlinedPage['sources']): ChildNode[] {
  const source = sources.get(region.box);
  if (!source) return [];
  const isAll = from === 0 && to === source.nodes.length && region.parent;
  return isAll ? [source.element] : source.nodes.slice(from, to);
}

/** The model reads only text. Pictures, formulas and rules go with the text around them, and captions with pictures. */
function blocksWithoutText(blocks: Block[], texts: Set<number>, sources: OutlinedPage['sources']): Block[] {
  const lengthIn = totalOf(blocks, ({ length }) => length);
  const chosenIn = totalOf(blocks, ({ index, length }) => (texts.has(index) ? length : 0));
  const hasTextNear = (start: number, end: number): boolean => chosenIn({ start: start - 4, end: end + 4 }) > 0;

  return blocks.flatMap((block) => {
    if (texts.has(block.index)) return [];
    const lineage = lineageOf(block.region);
    const elements = nodesOf(block, sources).filter((node) => node instanceof Element);
    const isFigure = elements.some(isIllustration) || lineage.some(({ box }) => box.tag === 'figure');
    if (block.length > 0 && !elements.some(isIllustration)) return [];
    // A figure is judged as one with its caption, and anything else by the nearest text.
    const figure = lineage.findLast((region) => chosenIn(region) === 0 && lengthIn(region) <= LONGEST_CAPTION);
    const around = isFigure ? (figure?.parent ?? block.region) : lineage.find((region) => lengthIn(region) > 0);
    if (!around || chosenIn(around) * 2 < lengthIn(around) - (isFigure && figure ? lengthIn(figure) : 0)) return [];
    const isAmidText =
      chosenIn({ start: around.start, end: block.index }) > 0 && chosenIn({ start: block.index, end: around.end }) > 0;
    if (!isAmidText && !hasTextNear(figure?.start ?? block.index, figure?.end ?? block.index)) return [];
    const parts = isFigure && figure ? blocks.slice(figure.start, figure.end) : [];
    return [block, ...parts.filter((part) => isCaption(part, sources))];
  });
}

function isCaption({ region }: Block, sources: OutlinedPage['sources']): boolean {
  return Boolean(sources.get(region.box)?.element.closest(`figure, :is(${CAPTION}):not(:has(${MEDIA}))`));
}
