import type { PageKind } from '../../model/save.ts';
import { mediaBlocksOf } from './media-blocks.ts';
import type { Opinions } from './opinions.ts';
import { nodesOf, outlineOf } from './outline-of.ts';
import { promptsIn } from './prompts-and-teasers.ts';
import { SENTENCE } from './prose.ts';
import { type Block, layoutOf } from './scoring/blocks.ts';
import { chooseBlocks } from './scoring/choose-blocks.ts';
import { lacksMuch } from './scoring/lacks-much.ts';
import modelJson from './scoring/model.json?raw';
import { postBodiesOf } from './scoring/posts.ts';
import { type Model, scoreBlocks } from './scoring/score-blocks.ts';
import { headingLevelOf } from './scoring/text-blocks.ts';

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
  const more = isSlight ? blocks.filter(isChosenByDefuddle) : mediaBlocksOf(blocks, texts, sources);
  const chosen = texts.union(new Set(more.map(({ index }) => index)));
  const nodes = blocks.filter(({ index }) => chosen.has(index)).flatMap((block) => nodesOf(block, sources));
  for (const prompt of promptsIn(document.body)) prompt.remove();
  const kind = page.kind ?? (postBodiesOf(page, texts).length > 0 ? 'thread' : undefined);
  return { nodes: nodes.filter(({ isConnected }) => isConnected), kind, isPartial: lacksMuch(page, chosen) };
}

function isChosenByDefuddle({ length, byDefuddle, inlines }: Block): boolean {
  return length > 0 ? byDefuddle > 0.5 : inlines.some(({ box }) => box.byDefuddle);
}
