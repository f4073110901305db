import { latestFailure } from '../../src/model/delivery-task.ts';
import type { WaitingFiles } from '../../src/platform/command-line.ts';
import { deliveriesFor } from '../../src/store/deliveries.ts';
import { loadDestinations } from '../../src/store/destinations/destinations.ts';
import { sendWaiting } from '../deliver/send-waiting.ts';

export async function finishDeliveries(): Promise<WaitingFiles[]> {
  await sendWaiting();
  const waiting: WaitingFiles[] = [];
  for (const { id, name, address, kind } of await loadDestinations()) {
    const tasks = await deliveriesFor(id);
    if (tasks.length > 0)
      waiting.push({ destination: name || address || kind, files: tasks.length, failure: latestFailure(tasks) });
  }
  return waiting;
}
