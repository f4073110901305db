import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { latestFailure, type OwedTask } from '../model/tasks/task.ts';
import type { DestinationSetup } from '../model/destinations/destination.ts';
import { askToSendData } from '../platform/browser-differences.ts';
import { destinationsChannel } from '../platform/destinations-channel.ts';
import { count, t } from '../platform/text.ts';
import { nameOf } from './destination-name.ts';
import { failureInWords, rejectionText } from './failure-text.ts';
import { isLocked, unlockFolder } from './unlock-folders.ts';
import { useDestinations, useWaiting } from './use-destinations.ts';

/** A line for each destination that is owed something. `withUnread` also reads the folders, or says why not. */
export function WaitingDeliveries({ withUnread = false }: { withUnread?: boolean }): JSX.Element {
  const { setups = [] } = useDestinations();
  const waiting = useWaiting();
  const hasUnread = withUnread && setups.some(({ isRead }) => isRead);
  useEffect(() => void (hasUnread && destinationsChannel.call('readFolders')), [hasUnread]);
  const shown = setups.filter(({ id, isRead }) => waiting.has(id) || (withUnread && isRead));
  return (
    <>
      {shown.map((setup) => (
        <WaitingNotice key={setup.id} setup={setup} tasks={waiting.get(setup.id) ?? []} hasLink />
      ))}
    </>
  );
}

interface Props {
  setup: DestinationSetup;
  tasks: OwedTask[];
  hasLink?: boolean;
}

export function WaitingNotice({ setup, tasks, hasLink }: Props): JSX.Element | null {
  const [isFolderLocked, setFolderLocked] = useState(false);
  const [trouble, setTrouble] = useState<string>();
  const lookAtLock = (): void => void isLocked(setup).then(setFolderLocked);
  useEffect(lookAtLock, [setup, tasks.length]);
  const failure = latestFailure(tasks) ?? (isFolderLocked ? { code: 'folder-locked' } : undefined);
  const name = nameOf(setup);
  if (!failure && tasks.length === 0) return null;
  if (!failure) {
    return (
      <p class="muted small" role="status">
        {count('deliveriesSending', tasks.length, name)}
      </p>
    );
  }

  const needsPermission = failure.code === 'folder-locked' || failure.code === 'no-consent';
  const tryAgain = async (): Promise<void> => {
    await (failure.code === 'no-consent' ? askToSendData() : unlockFolder(setup));
    await destinationsChannel.call('resume', setup.id);
    lookAtLock();
  };
  return (
    <div class="notice warn row small">
      <p class="grow" role="status">
        <b>
          {tasks.length > 0
            ? count('deliveriesWaiting', tasks.length, name)
            : setup.isRead && t('deliveriesLocked', name)}
        </b>{' '}
        {trouble ?? failureInWords(failure)}{' '}
        {hasLink && (
          <a href="/options/index.html#destinations" target={isPopup() ? '_blank' : undefined}>
            {t(failure.code === 'folder-locked' ? 'deliveriesAllowForGood' : 'deliveriesDetails')}
          </a>
        )}
      </p>
      <button onClick={() => void tryAgain().catch((error: unknown) => setTrouble(rejectionText(error)))}>
        {t(needsPermission ? 'deliveriesAllow' : 'deliveriesRetry')}
      </button>
    </div>
  );
}

function isPopup(): boolean {
  return location.pathname.startsWith('/popup/');
}
