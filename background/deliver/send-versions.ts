import type { DestinationSetup } from '../../src/model/destinations/destination.ts';
import { loadOutline } from '../../src/store/library/archives.ts';
import { fileMarksOfVersion } from '../../src/store/library/marks.ts';
import { addDeliveries } from '../../src/store/tasks/deliveries.ts';
import { advance } from '../queue/runner.ts';
import { formatsAt, takesCopy } from '../save/routes.ts';

/** Gives the number of deliveries, which are under way when this resolves. */
export async function sendVersions(ids: number[], setup: DestinationSetup, withMarks = false): Promise<number> {
  const [format = 'html'] = formatsAt(setup, []);
  const requests = [];
  for (const archiveId of ids) {
    const meta = (await loadOutline(archiveId))?.record.meta;
    if (!meta || !takesCopy(setup, meta)) continue;
    const cargo = { kind: 'page', format, marks: withMarks ? await fileMarksOfVersion(archiveId) : undefined } as const;
    requests.push({ destinationId: setup.id, title: meta.title || meta.url, archiveId, cargo, isResent: true });
  }
  await addDeliveries(requests);
  advance();
  return requests.length;
}
