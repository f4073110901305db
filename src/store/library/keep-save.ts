import type { PackedArchive } from '../../model/archive/packed-archive.ts';
import type { Task } from '../../model/tasks/task.ts';
import { announce } from '../changes.ts';
import { write } from '../database.ts';
import type { Writable } from '../schema.ts';
import { putDeliveries } from '../tasks/deliveries.ts';
import type { Listed } from './add-version.ts';
import { putArchive, releaseArchive, storable } from './archives.ts';
import { DROPPING_STORES } from './delete-version.ts';
import { type Listing, listSave } from './list-save.ts';

const KEEPING_STORES = [...DROPPING_STORES, 'destinations', 'pauses', 'watches'] as const;

export type KeepingStores = Writable<(typeof KEEPING_STORES)[number]>;

export interface Keeping {
  /** Absent for a copy that stays out of the library. */
  listing?: Listing;
  /** The files that destinations are to get of it. */
  deliveries?: Pick<Task<'deliver'>, 'destinationId' | 'cargo' | 'saveId' | 'lease'>[];
  /** Runs last in the same transaction, so that a task ends together with its copy. If it throws, nothing is kept. */
  alongside?: (stores: KeepingStores, kept: Kept) => Promise<void>;
}

export interface Kept {
  archiveId: number;
  listed?: Listed;
  /** An automatic save that found nothing new, which goes to no destination. */
  isUnchanged: boolean;
  deliveries: Task<'deliver'>[];
}

/** Stores an archive, lists it in the library and hands it to its deliveries, in one transaction. */
export async function keepSave(packed: PackedArchive, { listing, deliveries = [], alongside }: Keeping): Promise<Kept> {
  const archive = await storable(packed);
  const { title, url } = archive.record.meta;
  return write(KEEPING_STORES, async (stores) => {
    const listed = listing && (await listSave(stores, archive, listing));
    const archiveId = listed?.version.id ?? (await putArchive(stores, archive));
    const { repeatOf, standIn } = listed?.version ?? {};
    const isAutomatic = listing?.automatic !== undefined;
    const isUnchanged = isAutomatic && !standIn && (!listed || repeatOf !== undefined);
    // Nobody asked for a sign-in form, and an archive server would show it in the place of the page.
    const isWithheld = isUnchanged || (isAutomatic && standIn !== undefined);
    const owed = isWithheld ? [] : deliveries.map((file) => ({ ...file, archiveId, title: title || url }));
    const kept = { archiveId, listed, isUnchanged, deliveries: await putDeliveries(stores, owed) };
    await alongside?.(stores, kept);
    if (listed) announce('pages', [listed.pageId]);
    else await releaseArchive(stores, archiveId);
    return kept;
  });
}
