import { problemText } from '../archive/problem-text.ts';
import type { Asset } from '../model/archive/asset.ts';
import type { Problem } from '../model/archive/problem.ts';

export function undecodable(image: Asset | undefined): Problem {
  return { subject: 'image', reason: 'wrong-type', weight: 'lost', url: image?.url };
}

/** What the page showed and the file lacks, a line each. */
export function missingLines(problems: readonly Problem[]): string[] {
  // A format that reflows has no use for the page's own styles and fonts.
  const matters = ({ weight, subject }: Problem): boolean =>
    weight === 'lost' && subject !== 'stylesheet' && subject !== 'font';
  return problems.filter(matters).map(problemText);
}
