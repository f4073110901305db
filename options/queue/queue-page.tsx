import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isOpen, type Task } from '../../src/model/tasks/task.ts';
import type { SaveProgress } from '../../src/model/save.ts';
import { queueChannel } from '../../src/platform/queue-channel.ts';
import { count, t } from '../../src/platform/text.ts';
import { failureInWords } from '../../src/ui/failure-text.ts';
import { SiteAccessNotice } from '../../src/ui/site-access-notice.tsx';
import { type Act, Trouble, useTrouble } from '../../src/ui/trouble.tsx';
import { useTasks } from '../../src/ui/use-records.ts';
import { useRefusal } from '../../src/ui/use-refusal.ts';
import { WaitingDeliveries } from '../../src/ui/waiting-deliveries.tsx';
import { AddAddresses } from './add-addresses.tsx';
import { type ListedSave, SaveRow } from './save-row.tsx';
import { PauseNotice, QueueSummary } from './queue-summary.tsx';
import './queue.css';

const ROWS_AT_ONCE = 200;
const PROGRESS_INTERVAL_MS = 500;

const FILTERS = [
  { label: t('queueFilterAll'), passes: (): boolean => true },
  { label: t('queueFilterOpen'), passes: isOpen },
  { label: t('queueFilterFailed'), passes: ({ status }: ListedSave): boolean => status === 'failed' },
  { label: t('queueFilterIncomplete'), passes: ({ status }: ListedSave): boolean => status === 'incomplete' },
];

export function QueuePage(): JSX.Element {
  const { records: deliveries = [] } = useTasks('deliver');
  const { records, damaged, failure } = useTasks('save');
  const saves = records && withFiles(records, deliveries);
  const stalledBy = useRefusal('queue') ?? failure;
  const { trouble, act } = useTrouble();
  return (
    <div class="stack" style={{ '--gap': '16px' }}>
      <h1>{t('queueTitle')}</h1>
      <Trouble text={stalledBy ? t('queueStalled', failureInWords(stalledBy)) : trouble} />
      {!!damaged && <p class="notice warn">{count('queueUnreadable', damaged)}</p>}
      <SiteAccessNotice />
      <WaitingDeliveries />
      <AddAddresses act={act} />
      <PauseNotice act={act} />
      {saves && saves.length > 0 && <Saves saves={saves} act={act} />}
      {!saves?.length && !failure && <p class="empty">{t(saves ? 'queueEmpty' : 'queueLoading')}</p>}
    </div>
  );
}

/** A save is under way until its file is in Downloads, unless that has to wait. A command's chapters are not listed. */
function withFiles(saves: Task<'save'>[], deliveries: Task<'deliver'>[]): ListedSave[] {
  const files = new Map(deliveries.map((file) => [file.saveId, file]));
  const isHeldUp = deliveries.some(
    ({ pool, status, failure }) => pool === 'downloads' && status === 'waiting' && failure,
  );
  return saves
    .filter(({ pool }) => pool !== 'command')
    .map((save) => {
      const file = files.get(save.id);
      return file ? { ...save, file, status: isHeldUp || file.failure ? save.status : 'running' } : save;
    });
}

function Saves({ saves, act }: { saves: ListedSave[]; act: Act }): JSX.Element {
  const [filter, setFilter] = useState(0);
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const progress = useProgress(saves.some(isOpen));
  const listed = saves.filter((save) => FILTERS[filter]?.passes(save));
  return (
    <>
      <QueueSummary saves={saves} act={act}>
        <select aria-label={t('queueFilter')} onChange={({ currentTarget }) => setFilter(currentTarget.selectedIndex)}>
          {FILTERS.map(({ label }) => (
            <option key={label}>{label}</option>
          ))}
        </select>
      </QueueSummary>
      {listed.length === 0 ? (
        <p class="empty">{t('queueNoneLikeThat')}</p>
      ) : (
        <ul class="plain-list card saves">
          {listed.slice(0, limit).map((save) => (
            <SaveRow key={save.id} save={save} progress={progress.get(save.id)} act={act} />
          ))}
        </ul>
      )}
      {listed.length > limit && <button onClick={() => setLimit(limit + ROWS_AT_ONCE)}>{t('queueMore')}</button>}
    </>
  );
}

/** Each answer also redraws the countdowns of the saves that wait. */
function useProgress(wanted: boolean): Map<number, SaveProgress> {
  const [progress, setProgress] = useState(new Map<number, SaveProgress>());
  useEffect(() => {
    if (!wanted) return undefined;
    const ask = async (): Promise<void> => setProgress(new Map(await queueChannel.call('progress').catch(() => [])));
    const timer = setInterval(() => void ask(), PROGRESS_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [wanted]);
  return progress;
}
