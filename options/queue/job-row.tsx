import type { JSX } from 'preact';
import type libraryMessages from '../../_locales/en/library.json';
import type problemMessages from '../../_locales/en/problems.json';
import type messages from '../../_locales/en/queue.json';
import { isOpen, type Job } from '../../src/model/job.ts';
import { withoutEscapes } from '../../src/model/library/page-facts.ts';
import type { SaveProgress } from '../../src/model/save.ts';
import { queueChannel } from '../../src/platform/queue-channel.ts';
import { texts } from '../../src/platform/text.ts';
import { clearEndedJobs } from '../../src/store/jobs.ts';
import { formatDate, formatDistance } from '../../src/ui/format-time.ts';
import { failureInWords } from '../../src/ui/failure-text.ts';
import { ProblemList } from '../../src/ui/problem-list.tsx';

const { t, count } = texts<typeof messages & typeof libraryMessages & typeof problemMessages>();

/** Shows the error of an action that fails. */
export type Act = (action: Promise<unknown>) => void;

export function JobRow({ job, progress, act }: { job: Job; progress?: SaveProgress; act: Act }): JSX.Element {
  const { id, url, title, status, failure, versionId = job.pageId } = job;
  const lost = status === 'incomplete' ? (job.problems ?? []).filter(({ weight }) => weight === 'lost') : [];
  const canRetry = status === 'cancelled' || failure !== undefined;
  const address = withoutEscapes(url);
  const about = { 'aria-describedby': `job-${id}` };
  return (
    <li>
      <span class={`status small ${status}`}>{t(`queueStatus_${status}`)}</span>
      <div class="grow">
        <p class="one-line" id={`job-${id}`} title={url} dir={title ? 'auto' : 'ltr'}>
          {title || address}
        </p>
        {title && (
          <p class="one-line small muted" dir="ltr">
            {address}
          </p>
        )}
        <p class={`small ${status === 'failed' ? 'bad' : 'muted'}`}>{noteOn(job, progress)}</p>
        {lost.length > 0 && (
          <details>
            <summary class="small warn">{count('queueMissing', lost.length)}</summary>
            <ProblemList problems={lost} />
          </details>
        )}
      </div>
      <div class="row small">
        {canRetry && (
          <button class="link" {...about} onClick={() => act(queueChannel.call('retry', [id]))}>
            {t(isOpen(job) ? 'queueTryNow' : 'queueRetry')}
          </button>
        )}
        {isOpen(job) && (
          <button class="link" {...about} onClick={() => act(queueChannel.call('cancel', [id]))}>
            {t('queueCancel')}
          </button>
        )}
        {status === 'failed' && (
          <button class="link" {...about} onClick={() => act(clearEndedJobs([id]))}>
            {t('queueRemove')}
          </button>
        )}
        {!isOpen(job) && versionId !== undefined && (
          <a href={`#library/${versionId}`} {...about}>
            {t('queueOpen')}
          </a>
        )}
      </div>
    </li>
  );
}

function noteOn(
  { status, failure, attempts, dueAt, unchangedSince, unrecorded, isChecked, copy, seriesId }: Job,
  progress?: SaveProgress,
): string {
  if (status === 'running') {
    if (progress?.stage === 'downloading') return t('queueDownloading', progress.done, progress.total);
    return t(progress?.stage === 'writing' ? 'queueWriting' : 'queueReading');
  }
  if (failure) {
    const next = status === 'pending' && dueAt > Date.now() && t('queueNextTry', formatDistance(dueAt));
    const tried = status === 'failed' && attempts > 1 && count('queueGaveUp', attempts);
    const kept = copy && !seriesId && t('queueCopyKept');
    return [failureInWords(failure), next, tried, kept].filter(Boolean).join(' ');
  }
  if (unrecorded) return t('libraryUnrecorded', failureInWords({ code: unrecorded }));
  if (unchangedSince) return t('libraryUnchanged', formatDate(unchangedSince));
  return status === 'saved' && isChecked ? t('checked') : '';
}
