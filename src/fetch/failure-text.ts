import { errorText, reasonText, type Translate } from '../archive/problem-text.ts';
import type { PageFailure } from '../model/job.ts';

export function failureText(failure: PageFailure, translate?: Translate): string {
  return 'code' in failure ? errorText(failure.code, failure.detail, translate) : `${reasonText(failure, translate)}.`;
}
