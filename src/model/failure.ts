import * as v from 'valibot';
import type { FailureReason, FetchFailure } from './archive/asset.ts';
import { type Problem, STAND_INS, standInProblem } from './archive/problem.ts';
import { LIMITS } from './limits.ts';

/** Why the database took no write, or gave no archive. */
export type StoreTrouble = 'disk-full' | 'newer-version' | 'write-failed' | 'damaged';

/** Why a page that did arrive gave no file. */
export type SaveErrorCode =
  | 'browser-page'
  | 'web-store'
  | 'pdf'
  | 'file-access'
  | 'site-access'
  | 'token-withheld'
  | 'error-page'
  | 'page-gone'
  | 'page-frozen'
  | 'page-too-large'
  | 'pdf-too-large'
  | 'never-matched'
  | 'no-article'
  | 'no-selection'
  | 'no-images'
  | 'no-chapter'
  | 'stand-in'
  | 'chapters-gone'
  | 'too-slow'
  | 'cancelled'
  | 'interrupted'
  | 'no-worker'
  | 'not-kept'
  | 'download-failed'
  | 'unexpected';

/** Why a destination did not take a file. */
export type DeliveryTrouble =
  | 'unreachable'
  | 'redirected'
  | 'wrong-service'
  | 'old-server'
  | 'sign-in'
  | 'wrong-clock'
  | 'wrong-region'
  | 'not-allowed'
  | 'no-bucket'
  | 'no-folder'
  | 'no-room'
  | 'server-trouble'
  | 'folder-locked'
  | 'no-consent'
  | 'asks-where'
  | 'downloads-full'
  | 'file-too-large'
  | 'file-refused';

export type FailureCode = FailureReason | SaveErrorCode | StoreTrouble | DeliveryTrouble;

/** Later releases may add codes, so any word passes. */
export const codeSchema = <Code extends FailureCode>(): v.GenericSchema<Code> =>
  v.custom<Code>((value) => typeof value === 'string');

export const FailureSchema = v.object({
  code: codeSchema(),
  /** What the browser said. */
  detail: v.optional(v.string()),
  httpStatus: v.optional(v.number()),
  /** What came in the place of the page. */
  standIn: v.optional(v.picklist(STAND_INS)),
  /** How long the server asked us to wait. */
  retryAfterMs: v.optional(v.number()),
});

/** Why an order gave no file, whichever step it was that failed. */
export type Failure = v.InferOutput<typeof FailureSchema>;

/** A failure on its way up. It survives a message between contexts. */
export class SaveError extends Error {
  readonly code: FailureCode;
  readonly failure: Failure;

  constructor(cause: FailureCode | Failure, detail?: string) {
    const failure = typeof cause === 'string' ? { code: cause, detail } : cause;
    super(failure.detail);
    this.code = failure.code;
    this.failure = failure;
  }
}

export function failureOfFetch({ reason, status, retryAfterMs, isPdf }: FetchFailure): Failure {
  if (isPdf && reason === 'too-large') return { code: 'pdf-too-large', detail: String(LIMITS.pdf) };
  return { code: reason, httpStatus: status, retryAfterMs };
}

/** For those who have no use for a stand-in, such as a book. Nothing for a copy of the page itself. */
export function failureOfStandIn(problems: readonly Problem[]): Failure | undefined {
  const problem = standInProblem(problems);
  return problem && { code: 'stand-in', standIn: problem.standIn, httpStatus: problem.status };
}

/** Whether a page has nothing for the mode that it was to be saved in. */
export function foundNoContent({ code }: Failure): boolean {
  return code === 'no-article' || code === 'no-images' || code === 'stand-in';
}

/** Whatever a step rejected with. */
export function failureFrom(error: unknown): Failure {
  return error instanceof SaveError ? error.failure : { code: 'unexpected', detail: String(error) };
}
