/** What one of our own files says about itself, beyond its address and time. */
import * as v from 'valibot';
import { type Problem, ProblemSchema } from '../../model/archive/problem.ts';
import type { Marks } from '../../model/marks/marks.ts';
import { SAVE_MODES, type SaveMode } from '../../model/rules/plan.ts';
import { releasedProblems, UNKNOWN_PROBLEM } from './released-problems.ts';
import { takeMarks } from './take-marks.ts';

/** Files of the first release do not name their mode. */
const READING_COPY = 'body > article:first-child > header:first-child > h1:first-child ~ p.credits';

/** A later release may know more reasons. Of such a problem the weight still counts. */
const LaterProblemSchema = v.pipe(
  v.pick(ProblemSchema, ['weight', 'url']),
  v.transform((known): Problem => ({ ...UNKNOWN_PROBLEM, ...known })),
);
const ProblemsSchema = v.pipe(v.string(), v.parseJson(), v.array(v.union([ProblemSchema, LaterProblemSchema])));

export interface OwnFile {
  mode: SaveMode;
  address?: string;
  problems: Problem[];
  marks?: Marks;
}

export const isOwnFile = (page: Document): boolean => contentsOf(page, 'saved').length > 0;

/** Takes the highlights and notes out of `page`, so that they do not become its text. */
export function readOwnFile(html: string, page: Document, savedAt: string): OwnFile {
  const marks = takeMarks(page, savedAt);
  const [named = page.querySelector(READING_COPY) ? 'article' : 'page'] = contentsOf(page, 'mode');
  const stated = v.safeParse(ProblemsSchema, contentsOf(page, 'problems')[0]);
  const problems = stated.success
    ? stated.output
    : releasedProblems(html, [...contentsOf(page, 'missing'), ...contentsOf(page, 'differs')]);
  const address = contentsOf(page, 'address').find((url) => /^(https?|file):/.test(url) && URL.canParse(url));
  return { mode: SAVE_MODES.find((mode) => mode === named) ?? 'page', address, problems, marks };
}

function contentsOf(page: Document, name: string): string[] {
  return Array.from(page.querySelectorAll<HTMLMetaElement>(`meta[name="stillpage:${name}"]`), ({ content }) => content);
}
