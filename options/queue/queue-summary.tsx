import type { ComponentChildren, JSX } from 'preact';
import { isOpen, type Task } from '../../src/model/tasks/task.ts';
import { queueChannel } from '../../src/platform/queue-channel.ts';
import { count, t } from '../../src/platform/text.ts';
import { clearEndedSaves } from '../../src/store/tasks/controls.ts';
import { formatList } from '../../src/ui/format-list.ts';
import type { Act } from '../../src/ui/trouble.tsx';
import { usePaused } from '../../src/ui/use-paused.ts';

/** Shown over an empty list too: the next page that is added would wait. */
export function PauseNotice({ act }: { act: Act }): JSX.Element | null {
  if (!usePaused()) return null;
  return (
    <div class="notice warn row">
      <p class="grow" role="status">
        {t('queuePaused')}
      </p>
      <button onClick={() => act(queueChannel.call('setPaused', false))}>{t('queueResume')}</button>
    </div>
  );
}

export function QueueSummary({
  saves,
  act,
  children,
}: {
  saves: Task[];
  act: Act;
  children: ComponentChildren;
}): JSX.Element {
  const paused = usePaused();
  const howMany = (...statuses: Task['status'][]): number =>
    saves.filter(({ status }) => statuses.includes(status)).length;
  const waiting = saves.filter(isOpen).length;
  const failedIds = saves.filter(({ status }) => status === 'failed').map(({ id }) => id);
  const failed = failedIds.length;
  const others = [
    ['queueCountIncomplete', howMany('incomplete')],
    ['queueCountFailed', failed],
    ['queueCountCancelled', howMany('cancelled')],
    ['queueCountWaiting', waiting],
  ] as const;
  const counts = [
    t('queueCountSaved', howMany('saved', 'incomplete'), saves.length),
    ...others.filter(([, amount]) => amount > 0).map(([key, amount]) => count(key, amount)),
  ];
  return (
    <section class="stack">
      <h2 aria-live="polite">{formatList(counts)}</h2>
      {waiting > 0 && <progress aria-label={t('queueTitle')} value={saves.length - waiting} max={saves.length} />}
      <div class="row">
        <button disabled={!waiting || paused} onClick={() => act(queueChannel.call('setPaused', true))}>
          {t('queuePause')}
        </button>
        <button disabled={!failed} onClick={() => act(queueChannel.call('retry', undefined))}>
          {t('queueRetryFailed')}
        </button>
        <button disabled={!waiting} onClick={() => act(queueChannel.call('cancel', undefined))}>
          {t('queueCancelAll')}
        </button>
        <button disabled={waiting + failed === saves.length} onClick={() => act(clearEndedSaves())}>
          {t('queueClear')}
        </button>
        {failed > 1 && <button onClick={() => act(clearEndedSaves(failedIds))}>{t('queueClearFailed')}</button>}
        <span class="grow" />
        {children}
      </div>
    </section>
  );
}
