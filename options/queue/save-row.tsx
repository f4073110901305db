import type { JSX } from 'preact';
import { reasonText } from '../../src/archive/problem-text.ts';
import { standInProblem } from '../../src/model/archive/problem.ts';
import { isOpen, type Task } from '../../src/model/tasks/task.ts';
import { withoutEscapes } from '../../src/model/library/page-facts.ts';
import type { SaveProgress } from '../../src/model/save.ts';
import { queueChannel } from '../../src/platform/queue-channel.ts';
import { count, t } from '../../src/platform/text.ts';
import { acceptVersion } from '../../src/store/library/accept-version.ts';
import { clearEndedSaves } from '../../src/store/tasks/controls.ts';
import { EarlierCopyStands } from '../../src/ui/earlier-copy-stands.tsx';
import { formatDate, formatDistance } from '../../src/ui/format-time.ts';
import { failureInWords } from '../../src/ui/failure-text.ts';
import { ProblemList } from '../../src/ui/problem-list.tsx';
import type { Act } from '../../src/ui/trouble.tsx';

/** With its file, while that has yet to reach Downloads. */
export type ListedSave = Task<'save'> & { file?: Task<'deliver'> };

export function SaveRow({ save, progress, act }: { save: ListedSave; progress?: SaveProgress; act: Act }): JSX.Element {
  const { id, url, title, status, failure, versionId } = save;
  const problems = status === 'incomplete' ? (save.problems ?? []) : [];
  const standIn = standInProblem(problems);
  const lost = problems.filter((problem) => problem.weight === 'lost' && problem !== standIn);
  // A chapter that is a stand-in has failed, but the library has its copy.
  const isAcceptable = versionId !== undefined && (standIn !== undefined || failure?.code === 'stand-in');
  const canRetry = status === 'cancelled' || failure !== undefined;
  const address = withoutEscapes(url);
  const about = { 'aria-describedby': `save-${id}` };
  return (
    <li>
      <span class={`status small ${status}`}>{t(standIn ? 'libraryStandIn' : `queueStatus_${status}`)}</span>
      <div class="grow">
        <p class="one-line" id={`save-${id}`} title={url} dir={title ? 'auto' : 'ltr'}>
          {title || address}
        </p>
        {title && (
          <p class="one-line small muted" dir="ltr">
            {address}
          </p>
        )}
        <p class={`small ${toneOf(save)}`}>
          {[save.mode === 'article' && t('queueModeArticle'), noteOn(save, progress)].filter(Boolean).join(' · ')}
        </p>
        {standIn && <p class="small warn">{reasonText(standIn, t)}</p>}
        {isAcceptable && <EarlierCopyStands versionId={versionId} />}
        {lost.length > 0 && (
          <details>
            <summary class="small warn">{count('queueMissing', lost.length)}</summary>
            <ProblemList problems={lost} />
          </details>
        )}
      </div>
      <div class="row small">
        {isAcceptable && (
          <button class="link" {...about} onClick={() => act(acceptVersion(versionId))}>
            {t('libraryAccept')}
          </button>
        )}
        {canRetry && (
          <button class="link" {...about} onClick={() => act(queueChannel.call('retry', [id]))}>
            {t(isOpen(save) ? 'queueTryNow' : 'queueRetry')}
          </button>
        )}
        {isOpen(save) && !save.file && (
          <button class="link" {...about} onClick={() => act(queueChannel.call('cancel', [id]))}>
            {t('queueCancel')}
          </button>
        )}
        {status === 'failed' && (
          <button class="link" {...about} onClick={() => act(clearEndedSaves([id]))}>
            {t('queueRemove')}
          </button>
        )}
        {!isOpen(save) && versionId !== undefined && (
          <a href={`#library/${versionId}`} {...about}>
            {t('queueOpen')}
          </a>
        )}
      </div>
    </li>
  );
}

function toneOf({ status, file }: ListedSave): string {
  if (status === 'failed') return 'bad';
  return file && status !== 'running' ? 'warn' : 'muted';
}

function noteOn(
  { status, failure, attempts, dueAt, unchangedSince, unrecorded, isChecked, file, problems = [] }: ListedSave,
  progress?: SaveProgress,
): string {
  if (status === 'running') {
    if (progress?.stage === 'downloading') return t('queueDownloading', progress.done, progress.total);
    return t(file || progress?.stage === 'writing' ? 'queueWriting' : 'queueReading');
  }
  if (failure) {
    const next = status === 'waiting' && dueAt > Date.now() && t('queueNextTry', formatDistance(dueAt));
    const tried = status === 'failed' && attempts > 1 && count('queueGaveUp', attempts);
    return [failureInWords(failure), next, tried].filter(Boolean).join(' ');
  }
  if (file) return t('queueFileWaiting');
  if (unrecorded) return t('libraryUnrecorded', failureInWords({ code: unrecorded }));
  if (unchangedSince && !standInProblem(problems)) return t('libraryUnchanged', formatDate(unchangedSince));
  return status === 'saved' && isChecked ? t('checked') : '';
}
