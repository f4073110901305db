import { failureText } from '../archive/problem-text.ts';
import { type Failure, failureFrom } from '../model/failure.ts';
import { t } from '../platform/text.ts';

/** In the user's language. */
export function failureInWords(failure: Failure): string {
  return failureText(failure, t);
}

/** Words for whatever an action rejected with. */
export function rejectionText(error: unknown): string {
  return failureInWords(failureFrom(error));
}
