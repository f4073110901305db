import { type DeliveryRequest, pageDelivery } from '../../src/model/delivery-task.ts';
import type { DestinationSetup } from '../../src/model/destinations/destination.ts';
import { loadOutline } from '../../src/store/library/archives.ts';
import { addDeliveries } from '../../src/store/deliveries.ts';
import { fileMarksOfVersion } from '../../src/store/library/marks.ts';
import { routeTo } from './routes.ts';
import { sendWaiting } from './send-waiting.ts';

/** Gives the number of deliveries, which are under way when this resolves. */
export async function sendVersions(ids: number[], setup: DestinationSetup, withMarks = false): Promise<number> {
  const requests: DeliveryRequest[] = [];
  for (const id of ids) {
    const meta = (await loadOutline(id))?.record.meta;
    const route = meta && routeTo(setup, meta, 'html');
    if (!route) continue;
    const marks = withMarks ? await fileMarksOfVersion(id) : undefined;
    requests.push({ ...pageDelivery({ ...route, marks }, id, meta), isResent: true });
  }
  if (requests.length === 0) return 0;
  await addDeliveries(requests);
  void sendWaiting({ isEager: true });
  return requests.length;
}
