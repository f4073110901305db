import { SaveError } from '../../src/model/failure.ts';
import type { Task } from '../../src/model/tasks/task.ts';
import { loadDestinations } from '../../src/store/destinations/destinations.ts';
import { unlessDeleted } from '../../src/store/library/marks.ts';
import { finishTask } from '../../src/store/tasks/leases.ts';
import type { TaskControl } from '../queue/runner.ts';
import { planFor } from '../rules/plan-for.ts';
import { connect } from './connect.ts';
import type { Destination } from './destination.ts';
import { keptArchive, writeFile } from './write-file.ts';

/** fetch() does not show how an upload is getting on, so an attempt gets a time limit that grows with the file. */
const BASE_LIMIT_MS = 60_000;
const SLOWEST_BYTES_PER_MS = 25;

/** One attempt at taking a file to its destination. */
export async function deliver(task: Task<'deliver'>, { cancel }: TaskControl): Promise<void> {
  const { destinationId, cargo, archiveId, attempts, isResent = false } = task;
  const setup = (await loadDestinations()).find(({ id }) => id === destinationId);
  if (!setup) throw new SaveError('damaged');
  const mayBeSent = attempts > 1 || isResent;
  const connectFor = (file?: Blob): Promise<Destination> => {
    const limit = BASE_LIMIT_MS + Math.ceil((file?.size ?? 0) / SLOWEST_BYTES_PER_MS);
    return connect(setup, AbortSignal.any([cancel, AbortSignal.timeout(limit)]));
  };
  if (cargo.kind === 'series-file') {
    const { name: fileName, file } = cargo;
    const { series } = await connectFor(file);
    await (file ? series?.update({ fileName, file, mayBeSent }) : series?.remove(fileName));
    return finishTask(task);
  }
  const packed = await keptArchive(archiveId);
  const { meta } = packed.record;
  const { settings } = await planFor(meta.url);
  // The settings and the site's rules name the files in Downloads.
  const naming = task.pool === 'downloads' ? settings : { ...settings, fileName: setup.fileName };
  const { file, fileName, problems } = await writeFile(packed, cargo.format, naming, await unlessDeleted(cargo.marks));
  const path = await (await connectFor(file)).send({ file, fileName, meta, task, mayBeSent });
  await finishTask(task, { path: path ?? undefined, problems });
}
