/* oxlint-disable typescript/no-non-null-assertion -- The inner loops index arrays of known length. */
import { LEAF_UNIT, leafOf, logistic, type Tree } from '../../src/extract/article/scoring/trees.ts';

export interface Example {
  row: ArrayLike<number>;
  /** From 0 to 1. */
  label: number;
  weight: number;
}

export interface TreeSettings {
  trees: number;
  depth: number;
  rate: number;
  /** The least sum of weighted second derivatives in a leaf. It also shrinks every leaf. */
  leastEvidence: number;
  /** Each tree sees about so many examples, those with large errors first, and this share of the features. */
  sampleSize: number;
  featureShare: number;
}

const BINS = 32;

/** The same numbers on every run. */
export function seededRandom(seed = 1): () => number {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** Gradient boosting for the logistic loss, over histograms of the features. */
export function fitTrees(examples: Example[], settings: TreeSettings): Tree[] {
  const random = seededRandom();
  const thresholds = thresholdsOf(examples);
  const columns = binned(examples, thresholds);
  const sums = new Float64Array(examples.length);
  const [slopes, curvatures] = [new Float64Array(examples.length), new Float64Array(examples.length)];
  const histogram = new Float64Array(2 * BINS);
  const strength = (slope: number, curvature: number): number => slope ** 2 / (curvature + settings.leastEvidence);

  /** Sets the derivatives, scaled up for the examples that stand in for those left out. */
  function drawSample(): number[] {
    let total = 0;
    for (const [at, { label, weight }] of examples.entries()) {
      const score = logistic(sums[at]! * LEAF_UNIT);
      slopes[at] = weight * (label - score);
      curvatures[at] = weight * score * (1 - score);
      total += Math.abs(slopes[at]) + curvatures[at];
    }
    const sample: number[] = [];
    for (let at = 0; at < examples.length; at++) {
      const chance = Math.min(1, (settings.sampleSize * (Math.abs(slopes[at]!) + curvatures[at]!)) / total);
      if (random() >= chance) continue;
      slopes[at]! /= chance;
      curvatures[at]! /= chance;
      sample.push(at);
    }
    return sample;
  }

  function grow(sample: number[], depth: number): Tree {
    const slope = sample.reduce((sum, at) => sum + slopes[at]!, 0);
    const curvature = sample.reduce((sum, at) => sum + curvatures[at]!, 0);
    let best = { strength: strength(slope, curvature) + settings.leastEvidence / 10, feature: -1, bin: 0 };
    for (const [feature, column] of depth > 0 && curvature > 2 * settings.leastEvidence ? columns.entries() : []) {
      if (random() > settings.featureShare) continue;
      fillHistogram(histogram, sample, column, slopes, curvatures);
      let [leftSlope, leftCurvature] = [0, 0];
      for (let bin = 0; bin < thresholds[feature]!.length; bin++) {
        leftSlope += histogram[2 * bin]!;
        leftCurvature += histogram[2 * bin + 1]!;
        if (Math.min(leftCurvature, curvature - leftCurvature) < settings.leastEvidence) continue;
        const split = strength(leftSlope, leftCurvature) + strength(slope - leftSlope, curvature - leftCurvature);
        if (split > best.strength) best = { strength: split, feature, bin };
      }
    }
    const column = columns[best.feature];
    if (!column) return Math.round((settings.rate * slope) / (curvature + settings.leastEvidence) / LEAF_UNIT);
    const left = sample.filter((at) => column[at]! <= best.bin);
    const right = sample.filter((at) => column[at]! > best.bin);
    return [best.feature, thresholds[best.feature]![best.bin]!, grow(left, depth - 1), grow(right, depth - 1)];
  }

  return Array.from({ length: settings.trees }, () => {
    const tree = grow(drawSample(), settings.depth);
    for (let at = 0; at < examples.length; at++) sums[at]! += leafOf(tree, examples[at]!.row);
    return tree;
  });
}

function fillHistogram(
  histogram: Float64Array,
  sample: number[],
  column: Uint8Array,
  slopes: Float64Array,
  curvatures: Float64Array,
): void {
  histogram.fill(0);
  for (let order = 0; order < sample.length; order++) {
    const at = sample[order]!;
    const bin = 2 * column[at]!;
    histogram[bin]! += slopes[at]!;
    histogram[bin + 1]! += curvatures[at]!;
  }
}

/** For each feature, round numbers at its quantiles, and at those of its distinct values for the sake of rare ones. */
function thresholdsOf(examples: Example[]): number[][] {
  const some = examples.filter((_, at) => at % Math.ceil(examples.length / 5000) === 0);
  const quantiles = (values: number[], count: number): number[] =>
    Array.from({ length: count }, (_, step) => values[Math.floor((step * values.length) / count)]!);
  const ascending = (one: number, other: number): number => one - other;
  return Array.from(examples[0]?.row ?? [], (_, feature) => {
    const values = some.map(({ row }) => Number(row[feature]!.toPrecision(2))).sort(ascending);
    return [...new Set([...quantiles(values, BINS - 11), ...quantiles([...new Set(values)], 10)])].sort(ascending);
  });
}

function binned(examples: Example[], thresholds: number[][]): Uint8Array[] {
  const columns = thresholds.map(() => new Uint8Array(examples.length));
  for (const [at, { row }] of examples.entries()) {
    for (let feature = 0; feature < columns.length; feature++) {
      const limits = thresholds[feature]!;
      let bin = 0;
      while (bin < limits.length && row[feature]! > limits[bin]!) bin++;
      columns[feature]![at] = bin;
    }
  }
  return columns;
}
