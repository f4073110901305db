import { publicAddress } from '../../model/address/address-tokens.ts';
import { pageDelivery, type Route } from '../../model/delivery-task.ts';
import type { Job, JobRequest } from '../../model/job.ts';
import type { FileMarks } from '../../model/marks/marks.ts';
import type { PackedArchive } from '../../model/archive/packed-archive.ts';
import { putArchive, type Storable, storable } from './archives.ts';
import { announce } from '../changes.ts';
import { write } from '../database.ts';
import { putDeliveries } from '../deliveries.ts';
import { addLeasedJob, changeUnderLease } from '../leases.ts';
import { type Listed, listSave, type Origin } from './pages.ts';
import type { Transaction } from '../schema.ts';

export interface Keeping {
  origin: Origin;
  tags?: string[];
  inLibrary: boolean;
  /** The job that holds the archive until it is delivered: a running one, or one to be made for that. */
  holder?: Job | JobRequest;
  /** What the file of that job is to carry. */
  marks?: FileMarks;
  /** The destinations that are to get a file of it. */
  routes?: Route[];
}

export interface Kept {
  listed?: Listed;
  job?: Job;
  deliveryIds?: number[];
}

type Stored = Omit<Kept, 'job'> & { archiveId: number };

/**
 * Stores an archive, lists it in the library and hands it to its job and its deliveries, in one transaction. Stores and
 * gives nothing if that job has lost its lease.
 */
export async function keepSave(packed: PackedArchive, keeping: Keeping): Promise<Kept | undefined> {
  const { origin, holder, marks } = keeping;
  const archive = await storable(packed);
  const kept = await write(async (transaction): Promise<Kept | undefined> => {
    if (!holder) return store(transaction, archive, keeping);
    const held =
      'id' in holder ? holder : await addLeasedJob(transaction, { ...holder, url: publicAddress(holder.url) });
    let stored: Stored | undefined;
    const job = await changeUnderLease(transaction, held, async () => {
      stored = await store(transaction, archive, keeping);
      return {
        copy: { id: stored.archiveId, storedAt: Date.now(), marks },
        title: archive.record.meta.title,
        problems: archive.details.problems,
        isChecked: origin.isChecked,
        versionId: stored.listed?.version.id,
        unchangedSince: stored.listed?.version.repeatOf,
      };
    });
    return job && { ...stored, job };
  });
  if (kept?.listed) announce('pages', [kept.listed.pageId]);
  if (kept?.job) announce('jobs', [kept.job.id]);
  if (kept?.deliveryIds?.length) announce('deliveries', kept.deliveryIds);
  return kept;
}

async function store(transaction: Transaction, archive: Storable, keeping: Keeping): Promise<Stored> {
  const { origin, tags, inLibrary, routes = [] } = keeping;
  const listed = inLibrary ? await listSave(transaction, archive, origin, tags) : undefined;
  const archiveId = listed?.version.id ?? (await putArchive(transaction, archive));
  const isUnchangedAutomaticSave = origin.automatic !== undefined && listed?.version.repeatOf !== undefined;
  const requests = isUnchangedAutomaticSave
    ? []
    : routes.map((route) => pageDelivery(route, archiveId, archive.record.meta));
  return { archiveId, listed, deliveryIds: await putDeliveries(transaction, requests) };
}
