import type { PageKind } from '../../../model/save.ts';
import type { Layout } from './blocks.ts';
import { contextFeaturesOf } from './context-features.ts';
import { featuresOf } from './features.ts';
import type { Outline } from './outline.ts';
import { termScoresOf, termsOf, type Vocabulary, type Weights } from './terms.ts';
import { type TextBlock, textBlocksOf } from './text-blocks.ts';
import { predict, type Tree } from './trees.ts';

const PAGE_KINDS: PageKind[] = ['thread', 'list', 'product'];

export interface Model {
  weights: Record<Vocabulary, [term: string, weight: number][]>;
  /** Scores each block by its features. */
  first: Tree[];
  kinds: Record<PageKind, Tree[]>;
  /** Scores it again, knowing the kind of page and the first scores of the blocks around it. */
  second: Tree[];
}

export interface ScoredPage {
  layout: Layout;
  textBlocks: TextBlock[];
  /** For each text block, how likely it is to be main content. */
  scores: number[];
  kind?: PageKind;
}

export function scoreBlocks(outline: Outline, layout: Layout, model: Model): ScoredPage {
  const textBlocks = textBlocksOf(layout);
  const termScores = termScoresOf(termsOf(layout, textBlocks), weightsOf(model));
  const firstRows = joinRows(featuresOf(outline, layout, textBlocks), termScores);
  const firstScores = firstRows.map((row) => predict(model.first, row));
  const kindScores = kindScoresOf(contentRowOf(firstRows, textBlocks, firstScores), model.kinds);
  const secondRows = joinRows(firstRows, contextFeaturesOf(layout, textBlocks, firstScores, kindScores));
  const scores = secondRows.map((row) => predict(model.second, row));
  return { layout, textBlocks, scores, kind: kindOf(kindScores) };
}

function weightsOf({ weights }: Model): Weights {
  return {
    nearNames: new Map(weights.nearNames),
    farNames: new Map(weights.farNames),
    words: new Map(weights.words),
    headingWords: new Map(weights.headingWords),
  };
}

export function joinRows(rows: ArrayLike<number>[], more: number[][]): Float32Array[] {
  return rows.map((row, position) => {
    const added = more[position] ?? [];
    const joined = new Float32Array(row.length + added.length);
    joined.set(row);
    joined.set(added, row.length);
    return joined;
  });
}

/** The mean features of the page's content, which tell what kind of page it is. */
export function contentRowOf(rows: Float32Array[], textBlocks: TextBlock[], scores: number[]): Float32Array {
  const weights = textBlocks.map(({ length }, position) => Math.sqrt(length) * (scores[position] ?? 0));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const mean = new Float32Array(rows[0]?.length ?? 0);
  for (const [position, row] of rows.entries()) {
    const share = (weights[position] ?? 0) / total;
    for (let at = 0; at < mean.length; at++) mean[at] = (mean[at] ?? 0) + share * (row[at] ?? 0);
  }
  return mean;
}

/** Calling an article something else is worse than saying nothing. */
const SURE_OF_KIND = 0.6;

export function kindOf(kindScores: number[]): PageKind | undefined {
  return PAGE_KINDS.find((_, at) => (kindScores[at] ?? 0) > SURE_OF_KIND);
}

export function kindScoresOf(contentRow: Float32Array, kinds: Model['kinds']): number[] {
  return PAGE_KINDS.map((kind) => predict(kinds[kind], contentRow));
}
