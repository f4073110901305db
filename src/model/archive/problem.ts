import * as v from 'valibot';

/** Where a copy is not as the page was, and how. */
export const DifferenceSchema = v.object({
  part: v.picklist(['text', 'picture', 'table', 'list', 'code', 'formula', 'form', 'frame', 'block']),
  fault: v.picklist(['missing', 'blank', 'short', 'uncovered', 'font', 'colour', 'layout']),
  /** The last heading before it. */
  heading: v.optional(v.string()),
});

export type Difference = v.InferOutput<typeof DifferenceSchema>;

/** What a site may send in the place of the page that was asked for. */
export const STAND_INS = [
  'error',
  'sign-in',
  'front-page',
  'challenge',
  'parked',
  'maintenance',
  'paywall',
  'notice',
] as const;

export const ProblemSchema = v.object({
  subject: v.picklist(['stylesheet', 'image', 'font', 'media', 'page', 'frame', 'canvas', 'embed', 'content']),
  reason: v.picklist([
    'network',
    'unknown-host',
    'bad-certificate',
    'timeout',
    'server-error',
    'rate-limited',
    'bad-url',
    'private-address',
    'not-found',
    'refused',
    'too-many-redirects',
    'wrong-type',
    'too-large',
    'skipped',
    'deadline',
    'over-budget',
    'removed-by-rule',
    'too-deep',
    'unreadable',
    'not-in-file',
    'unsupported',
    'linked-only',
    'endless',
    'too-many-pages',
    'left-out',
    'too-many-images',
    'not-shown',
    'in-background',
    'not-scrolled',
    'editable',
    'hidden',
    'still-loading',
    'never-filled',
    'out-of-reach',
    'differs',
    'stand-in',
    'leads-back',
  ]),
  /**
   * `lost`: the page showed it and the copy does not. `broken`: the live page lacked it too.
   * `note`: left out on purpose, or too small to see. Only `lost` makes a save incomplete.
   */
  weight: v.picklist(['lost', 'broken', 'note']),
  /** Those of the rules that removed the content, or the one that was waited for in vain. */
  selectors: v.optional(v.array(v.string())),
  url: v.optional(v.string()),
  status: v.optional(v.number()),
  difference: v.optional(DifferenceSchema),
  standIn: v.optional(v.picklist(STAND_INS)),
});

/** Something that the copy lacks. */
export type Problem = v.InferOutput<typeof ProblemSchema>;

export function isComplete(problems: readonly Problem[]): boolean {
  return problems.every((problem) => problem.weight !== 'lost');
}

export type StandIn = (typeof STAND_INS)[number];

/** One with an address is about a further page, which only leaves a gap in the copy. */
export function isOwnStandIn({ standIn, url }: Problem): boolean {
  return standIn !== undefined && url === undefined;
}

/** The suspicion stays on record as a note. */
export function withStandInAccepted(problems: readonly Problem[]): Problem[] {
  return problems.map((problem) => (isOwnStandIn(problem) ? { ...problem, weight: 'note' } : problem));
}

/** The problem which says that a copy is not of the page, unless the user has accepted it. */
export function standInProblem(problems: readonly Problem[]): Problem | undefined {
  return problems.find((problem) => isOwnStandIn(problem) && problem.weight === 'lost');
}

/** What came in the place of the page, unless the user has accepted it. */
export function standInAmong(problems: readonly Problem[]): StandIn | undefined {
  return standInProblem(problems)?.standIn;
}
