import { useLayoutEffect, useState } from 'preact/hooks';
import type { Task } from '../model/tasks/task.ts';
import type { DestinationSetup } from '../model/destinations/destination.ts';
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

/** The deliveries that are waiting, by the id of their destination. */
export function useWaiting(): Map<string, Task<'deliver'>[]> {
  const { records = [] } = useTasks('deliver');
  return Map.groupBy(records, ({ destinationId }) => destinationId);
}
