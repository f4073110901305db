import { layoutOf } from '../../src/extract/article/scoring/blocks.ts';
import { contextFeaturesOf } from '../../src/extract/article/scoring/context-features.ts';
import { featuresOf } from '../../src/extract/article/scoring/features.ts';
import type { Outline } from '../../src/extract/article/scoring/outline.ts';
import {
  contentRowOf,
  joinRows,
  kindOf,
  kindScoresOf,
  type Model,
  type ScoredPage,
} from '../../src/extract/article/scoring/score-blocks.ts';
import {
  termScoresOf,
  type Terms,
  termsOf,
  type Vocabulary,
  type Weights,
} from '../../src/extract/article/scoring/terms.ts';
import { isProseBlock, type TextBlock, textBlocksOf } from '../../src/extract/article/scoring/text-blocks.ts';
import { predict, type Tree } from '../../src/extract/article/scoring/trees.ts';
import type { PageKind } from '../../src/model/save.ts';
import { type Example, fitTrees, seededRandom, type TreeSettings } from './fit-trees.ts';
import { fitWeights } from './fit-weights.ts';
import { labelBlocks } from './label-blocks.ts';
import type { LabelledPage } from './labelled-pages.ts';

const FOLDS = 5;
const VOCABULARY_SIZES: Record<Vocabulary, number> = { nearNames: 600, farNames: 800, words: 1200, headingWords: 400 };
const FIRST: TreeSettings = {
  trees: 150,
  depth: 6,
  rate: 0.1,
  leastEvidence: 70,
  sampleSize: 16_000,
  featureShare: 0.12,
};
const SECOND: TreeSettings = { ...FIRST, trees: 90, depth: 5, rate: 0.07 };
const KINDS: TreeSettings = { trees: 60, depth: 3, rate: 0.2, leastEvidence: 1.5, sampleSize: 5000, featureShare: 0.3 };
const KINDS_BY_TYPE: Record<string, PageKind> = {
  forum: 'thread',
  listing: 'list',
  collection: 'list',
  product: 'product',
};
/** The words of every so many pages are left unread, so that the trees also learn to do without English. */
const UNREAD_EVERY = 5;
/** The blocks of each page that belong to its content weigh about this much together. */
const PAGE_WEIGHT = 100;
const MAY_STOP_EARLY = /forum|documentation|article/;
/** A block that weighs less is drawn by lot, to save time. */
const LEAST_WEIGHT = 0.6;
/** In characters. Up to this much after the wanted text is a sales pitch or a biography, and rightly not wanted. */
const LONGEST_CLOSING = 2000;

/** A labelled page on its way through the stages. Its rows grow, and its scores are those of the latest stage. */
export interface Sample extends ScoredPage {
  page: LabelledPage;
  outline: Outline;
  terms: Terms[];
  rows: Float32Array[];
  labels: number[];
  /** The blocks that are fitted on. Light ones are drawn by lot, and stand in for the others. */
  drawn: { position: number; weight: number }[];
}

export function sampleOf(page: LabelledPage, outline: Outline): Sample {
  const layout = layoutOf(outline.body);
  const textBlocks = textBlocksOf(layout);
  const labels = labelBlocks(textBlocks, page.wanted);
  const sizes = textBlocks.map(({ length }) => Math.min(length, 1000) + 10);
  const content = sizes.reduce((sum, size, position) => sum + size * (labels[position] ?? 0), 0);
  const rest = sizes.reduce((sum, size) => sum + size, 0) - content;
  const found = textBlocks.reduce((sum, { length }, position) => sum + length * (labels[position] ?? 0), 0);
  // Where scripts were to bring the wanted text, the labels say nothing about the markup.
  const isUsable = found > 0.3 * page.wanted.length && found > 0;
  const random = seededRandom(sizes.length + 7919);
  const unlabelled = new Set<TextBlock | undefined>(
    MAY_STOP_EARLY.test(page.type) ? textPastLabel(textBlocks, labels) : [],
  );
  const drawn = (isUsable ? sizes : []).flatMap((size, position) => {
    if (unlabelled.has(textBlocks[position])) return [];
    const weight = (PAGE_WEIGHT * size) / (content + 0.1 * rest + 500);
    return random() < weight / LEAST_WEIGHT ? { position, weight: Math.max(weight, LEAST_WEIGHT) } : [];
  });
  const rows = featuresOf(outline, layout, textBlocks).map((row) => Float32Array.from(row));
  return { page, outline, layout, textBlocks, terms: termsOf(layout, textBlocks), rows, labels, drawn, scores: [] };
}

/** Many labels of threads and long manuals stop early. The rest of the text must not be learnt as clutter. */
function textPastLabel(textBlocks: TextBlock[], labels: number[]): TextBlock[] {
  const wanted = textBlocks.filter((_, position) => (labels[position] ?? 0) > 0.5);
  const kindOfPlace = ({ region }: TextBlock): string => `${region.parent?.kind} ${region.kind}`;
  const places = new Set(wanted.map(kindOfPlace));
  const end = wanted.at(-1)?.index ?? Infinity;
  const rest = textBlocks.filter((block) => block.index > end && places.has(kindOfPlace(block)));
  const prose = rest.filter(isProseBlock).reduce((sum, { length }) => sum + length, 0);
  return prose > LONGEST_CLOSING ? rest : [];
}

/**
 * Gives the model as fitted on all samples. Each sample is left with the scores and the kind that it gets from stages
 * that were fitted without its site.
 */
export function fitModel(samples: Sample[]): Model {
  const weights = fitStage(samples, fitVocabularies, (sample, fitted) => {
    const readsWords = samples.indexOf(sample) % UNREAD_EVERY > 0;
    sample.rows = joinRows(sample.rows, termScoresOf(sample.terms, fitted, readsWords));
  });
  const first = fitScores(samples, FIRST);
  const kinds = fitStage(samples, fitKinds, (sample, fitted) => {
    const { layout, textBlocks, rows, scores } = sample;
    const kindScores = kindScoresOf(contentRowOf(rows, textBlocks, scores), fitted);
    sample.kind = kindOf(kindScores);
    sample.rows = joinRows(rows, contextFeaturesOf(layout, textBlocks, scores, kindScores));
  });
  const second = fitScores(samples, SECOND);
  const listed = (vocabulary: Vocabulary): [string, number][] => [...weights[vocabulary]];
  return {
    weights: {
      nearNames: listed('nearNames'),
      farNames: listed('farNames'),
      words: listed('words'),
      headingWords: listed('headingWords'),
    },
    first,
    second,
    kinds,
  };
}

export function foldOf({ site }: LabelledPage): number {
  let hash = 0;
  for (const character of site) hash = (hash * 31 + character.charCodeAt(0)) % 1_000_003;
  return hash % FOLDS;
}

/** A later stage must learn from what this one says of sites that it has not seen, as that is what it will get. */
function fitStage<Stage>(
  samples: Sample[],
  fit: (samples: Sample[]) => Stage,
  apply: (sample: Sample, stage: Stage) => void,
): Stage {
  const byFold = Array.from({ length: FOLDS }, (_, fold) => fit(samples.filter(({ page }) => foldOf(page) !== fold)));
  const whole = fit(samples);
  for (const sample of samples) apply(sample, byFold[foldOf(sample.page)] ?? whole);
  return whole;
}

function fitVocabularies(samples: Sample[]): Weights {
  const fit = (vocabulary: Vocabulary): Map<string, number> => {
    const examples = samples.flatMap(({ page: { site }, drawn, terms, labels }) =>
      drawn.map(({ position, weight }) => ({
        site,
        weight,
        terms: terms[position]?.[vocabulary] ?? [],
        label: labels[position] ?? 0,
      })),
    );
    return fitWeights(examples, VOCABULARY_SIZES[vocabulary]);
  };
  return {
    nearNames: fit('nearNames'),
    farNames: fit('farNames'),
    words: fit('words'),
    headingWords: fit('headingWords'),
  };
}

function fitScores(samples: Sample[], settings: TreeSettings): Tree[] {
  const examplesOf = ({ drawn, rows, labels }: Sample): Example[] =>
    drawn.map(({ position, weight }) => ({ row: rows[position] ?? [], label: labels[position] ?? 0, weight }));
  return fitStage(
    samples,
    (some) => fitTrees(some.flatMap(examplesOf), settings),
    (sample, trees) => (sample.scores = sample.rows.map((row) => predict(trees, row))),
  );
}

function fitKinds(samples: Sample[]): Model['kinds'] {
  const usable = samples
    .filter(({ drawn }) => drawn.length > 0)
    .map(({ page, rows, textBlocks, scores }) => ({ page, row: contentRowOf(rows, textBlocks, scores) }));
  const fit = (kind: PageKind): Tree[] =>
    fitTrees(
      usable.map(({ row, page }) => ({ row, label: Number(KINDS_BY_TYPE[page.type] === kind), weight: 1 })),
      KINDS,
    );
  return { thread: fit('thread'), list: fit('list'), product: fit('product') };
}
