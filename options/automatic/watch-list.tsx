import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Watch } from '../../src/model/automatic/watch.ts';
import { askForPermission } from '../../src/platform/optional-permissions.ts';
import { t } from '../../src/platform/text.ts';
import { watchChannel } from '../../src/platform/watch-channel.ts';
import { loadWatches } from '../../src/store/watches.ts';
import { failureInWords } from '../../src/ui/failure-text.ts';
import type { Act } from '../../src/ui/trouble.tsx';
import { usePaused } from '../../src/ui/use-paused.ts';
import { usePermission } from '../../src/ui/use-permission.ts';
import { useRecords, useTasks } from '../../src/ui/use-records.ts';
import { AddWatch } from './add-watch.tsx';
import { WatchRow } from './watch-row.tsx';

const ROWS_AT_ONCE = 20;

export function WatchList({ act }: { act: Act }): JSX.Element {
  const { records: watches = [], failure } = useRecords('watches', loadWatches);
  const { records: tasks = [] } = useTasks('look');
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const [stopped, setStopped] = useState<Watch>();
  const looks = new Map(tasks.map((look) => [look.watchId, look]));
  const unread = watches.filter(({ isUnread }) => isUnread).map(({ id }) => id);
  const stop = (watch: Watch): void => act(watchChannel.call('remove', [watch.id]).then(() => setStopped(watch)));
  const undo = (watch: Watch): void => act(watchChannel.call('set', [watch]).then(() => setStopped(undefined)));
  return (
    <section class="card stack">
      <div class="row">
        <h2 class="grow">{t('watchTitle')}</h2>
        {unread.length > 0 && (
          <button class="link small" onClick={() => act(watchChannel.call('markRead', unread))}>
            {t('watchMarkRead')}
          </button>
        )}
      </div>
      {watches.length === 0 && <p class="muted small">{t('watchEmpty')}</p>}
      <AddWatch act={act} />
      {failure && <p class="notice bad">{failureInWords(failure)}</p>}
      {watches.length > 0 && <NewsWarnings act={act} />}
      {stopped && (
        <div class="notice row" role="status">
          <p class="grow">{t('watchStopped', stopped.title || stopped.url)}</p>
          <button onClick={() => undo(stopped)}>{t('watchUndo')}</button>
        </div>
      )}
      {watches.length > 0 && (
        <ul class="plain-list watches">
          {watches
            .toSorted(latestNewsFirst)
            .slice(0, limit)
            .map((watch) => (
              <WatchRow key={watch.id} watch={watch} look={looks.get(watch.id)} act={act} onStop={stop} />
            ))}
        </ul>
      )}
      {watches.length > limit && <button onClick={() => setLimit(Infinity)}>{t('watchMore', watches.length)}</button>}
    </section>
  );
}

function latestNewsFirst(one: Watch, other: Watch): number {
  return Math.max(other.newsAt ?? 0, other.addedAt) - Math.max(one.newsAt ?? 0, one.addedAt) || other.id - one.id;
}

/** Says what keeps news from reaching the user: a paused queue, or no permission to notify. */
function NewsWarnings({ act }: { act: Act }): JSX.Element {
  const canNotify = usePermission('notifications');
  const isQueuePaused = usePaused();
  return (
    <>
      {isQueuePaused && (
        <p class="notice warn">
          <a href="#queue">{t('watchPaused')}</a>
        </p>
      )}
      {canNotify === false && (
        <p class="muted small">
          {t('watchNoNotices')}{' '}
          <button class="link" onClick={() => act(askForPermission('notifications'))}>
            {t('watchAllowNotices')}
          </button>
        </p>
      )}
    </>
  );
}
