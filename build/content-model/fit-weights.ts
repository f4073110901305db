import { scaleOf } from '../../src/extract/article/scoring/terms.ts';
import { logistic } from '../../src/extract/article/scoring/trees.ts';
import { seededRandom } from './fit-trees.ts';

export interface TermExample {
  terms: string[];
  site: string;
  label: number;
  weight: number;
}

const ROUNDS = 3;
const RATE = 0.25;
const DAMPING = 20;

/** Logistic regression by AdaGrad, over the terms that most sites use. Weights are rounded to tenths. */
export function fitWeights(examples: TermExample[], size: number): Map<string, number> {
  const fitted = new Map(commonTerms(examples, size).map((term) => [term, { value: 0, squares: DAMPING }]));
  const random = seededRandom();
  const shuffled = examples
    .map(({ terms, label, weight }) => {
      const known = terms.map((term) => fitted.get(term)).filter((one) => one !== undefined);
      return { label, weight, known, scale: scaleOf(terms), order: random() };
    })
    .sort((one, other) => one.order - other.order);
  for (let round = 0; round < ROUNDS; round++) {
    for (const { known, scale, label, weight } of shuffled) {
      const score = logistic(scale * known.reduce((sum, { value }) => sum + value, 0));
      const slope = weight * scale * (label - score);
      for (const term of known) {
        term.squares += slope ** 2;
        term.value += (RATE * slope) / Math.sqrt(term.squares);
      }
    }
  }
  return new Map(Array.from(fitted, ([term, { value }]) => [term, Math.round(value * 10) / 10]));
}

function commonTerms(examples: TermExample[], size: number): string[] {
  const sites = new Map<string, Set<string>>();
  for (const { terms, site } of examples)
    for (const term of terms) (sites.get(term) ?? sites.set(term, new Set()).get(term))?.add(site);
  const ranked = [...sites].sort(([, one], [, other]) => other.size - one.size);
  return ranked.slice(0, size).map(([term]) => term);
}
