import { useMemo } from 'preact/hooks';
import { isOpen, type Task } from '../../../src/model/tasks/task.ts';
import type { Records } from '../../../src/store/database.ts';
import { loadTasks } from '../../../src/store/tasks/tasks.ts';
import { useRecords } from '../../../src/ui/use-records.ts';

const loadSaves = (ids?: number[]): Promise<Records<Task<'save'>>> => loadTasks('save', ids);
const loadNothing = (): Promise<Records<Task<'save'>>> => Promise.resolve({ intact: [], damaged: [] });

/** The latest save that is waiting or has failed for each address, which tells why a page has no version. */
export function useUnfinishedSaves(isNeeded: boolean): Map<string, Task<'save'>> {
  const { records } = useRecords('tasks', isNeeded ? loadSaves : loadNothing);
  return useMemo(() => {
    const saves = records?.filter((save) => isOpen(save) || save.status === 'failed');
    return new Map(saves?.map((save) => [save.url, save]));
  }, [records]);
}
