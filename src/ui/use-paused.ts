import { useEffect, useState } from 'preact/hooks';
import { watchChanges } from '../store/changes.ts';
import { isPaused } from '../store/tasks/controls.ts';

export function usePaused(): boolean {
  const [paused, setPaused] = useState(false);
  useEffect(() => {
    const load = (): void => void isPaused().then(setPaused, () => undefined);
    load();
    // Pausing is announced as a change to no task.
    return watchChanges('tasks', (ids) => ids.length === 0 && load());
  }, []);
  return paused;
}
