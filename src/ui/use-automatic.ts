import { useEffect, useState } from 'preact/hooks';
import type { Automatic } from '../model/automatic/automatic.ts';
import { changeAutomatic, loadAutomatic, watchAutomatic } from '../platform/stored-automatic.ts';

export type ChangeAutomatic = (change: (current: Automatic) => Partial<Automatic>) => void;

/** The switches, kept up to date. A change shows at once, and is taken back if it cannot be stored. */
export function useAutomatic(onError: (error: unknown) => void): [Automatic | undefined, ChangeAutomatic] {
  const [automatic, setAutomatic] = useState<Automatic>();
  const load = (): void => void loadAutomatic().then(setAutomatic, onError);
  useEffect(() => {
    load();
    return watchAutomatic(load);
  }, []);
  const change: ChangeAutomatic = (changesOf) => {
    setAutomatic((current) => current && { ...current, ...changesOf(current) });
    changeAutomatic(changesOf).catch((error: unknown) => {
      onError(error);
      load();
    });
  };
  return [automatic, change];
}
