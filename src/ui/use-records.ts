import { useLayoutEffect, useState } from 'preact/hooks';
import type { StoreTrouble } from '../model/job.ts';
import { type Change, watchChanges } from '../store/changes.ts';
import { troubleOf } from '../store/database.ts';

/** A store's records, kept up to date by loading only those that change. Neither field is set while they load. */
export function useRecords<Value extends { id: number }>(
  store: Change['store'],
  load: (ids?: number[]) => Promise<Value[]>,
): { records?: Value[]; trouble?: StoreTrouble } {
  const [state, setState] = useState<{ records?: Value[]; trouble?: StoreTrouble }>({});
  // An ordinary effect would wait for the next frame.
  useLayoutEffect(() => {
    const known = new Map<number, Value>();
    const refresh = async (ids?: number[]): Promise<void> => {
      const loaded = new Map((await load(ids)).map((record) => [record.id, record]));
      for (const id of ids ?? []) if (!loaded.has(id)) known.delete(id);
      for (const [id, record] of loaded) known.set(id, record);
      setState({ records: [...known.values()] });
    };
    const onChange = (ids?: number[]): void =>
      void refresh(ids).catch((error: unknown) => setState({ trouble: troubleOf(error) }));
    onChange();
    return watchChanges(store, onChange);
  }, [store, load]);
  return state;
}
