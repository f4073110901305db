import type problemMessages from '../../_locales/en/problems.json';
import type messages from '../../_locales/en/queue.json';
import { failureText } from '../fetch/failure-text.ts';
import type { JobFailure } from '../model/job.ts';
import { texts } from '../platform/text.ts';
import { failureFrom } from '../store/database.ts';

const { t } = texts<typeof messages & typeof problemMessages>();

const TROUBLES = {
  'disk-full': 'troubleDiskFull',
  'newer-version': 'troubleNewerVersion',
  'write-failed': 'troubleWriteFailed',
  interrupted: 'troubleInterrupted',
} as const;

export function jobFailureText(failure: JobFailure): string {
  return 'trouble' in failure ? t(TROUBLES[failure.trouble]) : failureText(failure, t);
}

/** Words for whatever an action on the queue or the library rejected with. */
export function rejectionText(error: unknown): string {
  return jobFailureText(failureFrom(error));
}
