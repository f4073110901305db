import type { DeliveryTask } from '../../src/model/delivery-task.ts';
import type { DestinationSetup } from '../../src/model/destinations/destination.ts';
import { unlessDeleted } from '../../src/store/library/marks.ts';
import { planFor } from '../rules/plan-for.ts';
import { connect } from './connect.ts';
import type { Destination } from './destination.ts';
import { keptArchive, writeFile } from './write-file.ts';

/** fetch() does not show how an upload is getting on, so an attempt gets a time limit that grows with the file. */
const BASE_LIMIT_MS = 60_000;
const SLOWEST_BYTES_PER_MS = 25;

/** One attempt. `task` is as it stood before it. Rejects with a SaveError. */
export async function sendTask(task: DeliveryTask, setup: DestinationSetup, cancel: AbortSignal): Promise<void> {
  const { cargo, attempts, isResent = false } = task;
  const mayBeSent = attempts > 0 || isResent;
  const connectFor = (file?: Blob): Promise<Destination> => {
    const limit = BASE_LIMIT_MS + Math.ceil((file?.size ?? 0) / SLOWEST_BYTES_PER_MS);
    return connect(setup, AbortSignal.any([cancel, AbortSignal.timeout(limit)]));
  };
  if (cargo.kind === 'series-file') {
    const { name: fileName, file } = cargo;
    const { series } = await connectFor(file);
    return file ? series?.update({ fileName, file, mayBeSent }) : series?.remove(fileName);
  }
  const packed = await keptArchive(cargo.archiveId, cargo.format);
  const { meta } = packed.record;
  const naming = setup.kind === 'downloads' ? (await planFor(meta.url)).settings : setup;
  const { file, fileName } = await writeFile(packed, cargo.format, naming, await unlessDeleted(cargo.marks));
  await (await connectFor(file)).send({ file, fileName, meta, task, mayBeSent });
}
