import { useLayoutEffect, useState } from 'preact/hooks';
import type { OwedTask } from '../model/tasks/task.ts';
import { type DestinationSetup, DOWNLOADS } from '../model/destinations/destination.ts';
import { type Failure, failureFrom } from '../model/failure.ts';
import { watchChanges } from '../store/changes.ts';
import { loadDestinations } from '../store/destinations/destinations.ts';
import { useTasks } from './use-records.ts';

/** No field is set while they load. */
export function useDestinations(): { setups?: DestinationSetup[]; failure?: Failure } {
  const [state, setState] = useState<ReturnType<typeof useDestinations>>({});
  useLayoutEffect(() => {
    const fail = (error: unknown): void => setState({ failure: failureFrom(error) });
    const load = (): void => void loadDestinations().then((setups) => setState({ setups }), fail);
    load();
    return watchChanges('destinations', load);
  }, []);
  return state;
}

/** What each destination is owed, by its id. */
export function useWaiting(): Map<string, OwedTask[]> {
  const { records: deliveries = [] } = useTasks('deliver');
  const { records: series = [] } = useTasks('assemble');
  const owed = [...deliveries, ...series.filter(({ failure }) => failure)];
  return Map.groupBy(owed, (task) => (task.kind === 'deliver' ? task.destinationId : DOWNLOADS.id));
}
