import { useCallback, useLayoutEffect, useState } from 'preact/hooks';
import { type Failure, failureFrom } from '../model/failure.ts';
import type { Task, TaskKind } from '../model/tasks/task.ts';
import { type Change, watchChanges } from '../store/changes.ts';
import type { Records } from '../store/database.ts';
import { loadTasks } from '../store/tasks/tasks.ts';

interface Loaded<Value> {
  records?: Value[];
  /** How many more there are that cannot be read. */
  damaged?: number;
  failure?: Failure;
}

/** A store's records, kept up to date by loading only those that change. No field is set while they load. */
export function useRecords<Value extends { id: number }>(
  store: Change['store'],
  load: (ids?: number[]) => Promise<Records<Value>>,
): Loaded<Value> {
  const [state, setState] = useState<Loaded<Value>>({});
  // An ordinary effect would wait for the next frame.
  useLayoutEffect(() => {
    const known = new Map<number, Value>();
    const damaged = new Set<number>();
    const refresh = async (ids?: number[]): Promise<void> => {
      const loaded = await load(ids);
      const present = new Set(loaded.intact.map(({ id }) => id));
      for (const id of ids ?? [...known.keys(), ...damaged]) {
        damaged.delete(id);
        if (!present.has(id)) known.delete(id);
      }
      for (const record of loaded.intact) known.set(record.id, record);
      for (const { id } of loaded.damaged) damaged.add(id);
      setState({ records: [...known.values()], damaged: damaged.size });
    };
    // After a failure it is not known what was missed, so the next change loads all.
    let hasFailed = false;
    const onChange = (ids?: number[]): void => {
      const loading = refresh(hasFailed ? undefined : ids);
      hasFailed = false;
      loading.catch((error: unknown) => {
        hasFailed = true;
        setState((shown) => ({ ...shown, failure: failureFrom(error) }));
      });
    };
    onChange();
    return watchChanges(store, onChange);
  }, [store, load]);
  return state;
}

export function useTasks<Kind extends TaskKind>(kind: Kind): Loaded<Task<Kind>> {
  return useRecords(
    'tasks',
    useCallback((ids) => loadTasks(kind, ids), [kind]),
  );
}
