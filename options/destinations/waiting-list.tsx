import type { JSX } from 'preact';
import type { OwedTask } from '../../src/model/tasks/task.ts';
import { destinationsChannel } from '../../src/platform/destinations-channel.ts';
import { count, t } from '../../src/platform/text.ts';
import { failureInWords } from '../../src/ui/failure-text.ts';
import { formatDistance } from '../../src/ui/format-time.ts';

const MOST_LISTED = 50;

interface Props {
  tasks: OwedTask[];
  act: (action: Promise<unknown>) => void;
}

/** Those that need the user come first. */
export function WaitingList({ tasks, act }: Props): JSX.Element {
  const listed = tasks
    .toSorted((one, other) => Number(other.status === 'failed') - Number(one.status === 'failed'))
    .slice(0, MOST_LISTED);
  const discard = (ids: number[]): void => act(destinationsChannel.call('discard', ids));
  return (
    <details class="small waiting-list">
      <summary>{t('deliveriesList')}</summary>
      <ul class="plain-list">
        {listed.map(({ id, title, status, failure, ...task }) => (
          <li key={id} class="row">
            <div class="grow">
              <p id={`delivery-${id}`} class="one-line">
                <bdi>{title ?? task.subject}</bdi>
              </p>
              {failure && status === 'failed' && <p class="bad">{failureInWords(failure)}</p>}
            </div>
            {task.kind === 'deliver' && <span class="muted">{formatDistance(task.addedAt)}</span>}
            <button class="link" aria-describedby={`delivery-${id}`} onClick={() => discard([id])}>
              {t('deliveriesDiscard')}
            </button>
          </li>
        ))}
      </ul>
      {tasks.length > 1 && (
        <p class="row">
          <span class="grow muted">
            {tasks.length > MOST_LISTED && count('deliveriesMore', tasks.length - MOST_LISTED)}
          </span>
          <button class="link" onClick={() => discard(tasks.map(({ id }) => id))}>
            {t('deliveriesDiscardAll')}
          </button>
        </p>
      )}
    </details>
  );
}
