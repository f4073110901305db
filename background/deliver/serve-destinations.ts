import type { DestinationSetup } from '../../src/model/destinations/destination.ts';
import { failureFrom, SaveError } from '../../src/model/failure.ts';
import { isFileFault } from '../../src/model/tasks/back-off.ts';
import { destinationsChannel } from '../../src/platform/destinations-channel.ts';
import { loadDestinations } from '../../src/store/destinations/destinations.ts';
import { retryDeliveries } from '../../src/store/tasks/deliveries.ts';
import { removeTasks } from '../../src/store/tasks/tasks.ts';
import { showStandingBadge } from '../automatic/standing-badge.ts';
import { planChore } from '../queue/chores.ts';
import { abort, advance } from '../queue/runner.ts';
import { connect } from './connect.ts';
import { readFolder, readFolders } from './read-folder.ts';
import { sendVersions } from './send-versions.ts';

const TEST_MS = 20_000;

export function serveDestinations(): void {
  destinationsChannel.serve({
    test: async (id) => test(await setupOf(id)),
    async resume(id) {
      await retryDeliveries(id);
      advance();
      void readFolders();
      void showStandingBadge();
    },
    readFolder: async (id) => readFolder(await setupOf(id)).finally(() => planChore('folders')),
    readFolders: () => void readFolders(),
    async discard(ids) {
      await removeTasks(ids);
      abort(ids);
      await showStandingBadge();
    },
    send: async ({ versionIds, destinationId, withMarks }) =>
      sendVersions(versionIds, await setupOf(destinationId), withMarks),
  });
}

async function setupOf(id: string): Promise<DestinationSetup> {
  const setup = (await loadDestinations()).find((other) => other.id === id);
  if (!setup) throw new SaveError('cancelled');
  return setup;
}

async function test(setup: DestinationSetup): Promise<void> {
  try {
    await (await connect(setup, AbortSignal.timeout(TEST_MS))).test();
  } catch (error) {
    // The test's file is small and plainly named, so a server that refuses it is of another kind.
    throw isFileFault(failureFrom(error)) ? new SaveError('wrong-service') : error;
  }
}
