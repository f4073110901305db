import browser from 'webextension-polyfill';
import { isStuck } from '../../src/model/delivery-task.ts';
import type { DestinationSetup } from '../../src/model/destinations/destination.ts';
import { failureFrom, SaveError } from '../../src/model/failure.ts';
import { destinationsChannel } from '../../src/platform/destinations-channel.ts';
import { renewDeliveries } from '../../src/store/deliveries.ts';
import { loadDestinations } from '../../src/store/destinations/destinations.ts';
import { connect } from './connect.ts';
import { readFolder, readFolders, READING_ALARM } from './read-folder.ts';
import { sendVersions } from './send-versions.ts';
import { DELIVERY_ALARM, discard, sendWaiting } from './send-waiting.ts';

const TEST_MS = 20_000;

export function serveDestinations(): void {
  destinationsChannel.serve({
    test: async (id) => test(await setupOf(id)),
    async resume(id) {
      await renewDeliveries(id);
      void sendWaiting();
      void readFolders();
    },
    readFolder: async (id) => readFolder(await setupOf(id)),
    readFolders: () => void readFolders(),
    discard,
    send: async ({ versionIds, destinationId, withMarks }) =>
      sendVersions(versionIds, await setupOf(destinationId), withMarks),
  });
  browser.alarms.onAlarm.addListener(({ name }) => {
    if (name === DELIVERY_ALARM) void sendWaiting();
    if (name === READING_ALARM) void readFolders();
  });
  // An alarm may not survive a restart of the browser, or an update.
  browser.runtime.onStartup.addListener(resumeAll);
  browser.runtime.onInstalled.addListener(resumeAll);
  addEventListener('online', resumeAll);
}

function resumeAll(): void {
  void sendWaiting({ isEager: true });
  void readFolders();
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
    throw isStuck({ failure: failureFrom(error) }) ? new SaveError('wrong-service') : error;
  }
}
