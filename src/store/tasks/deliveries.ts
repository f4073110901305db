/** The files that destinations are owed. */
import { DOWNLOADS } from '../../model/destinations/destination.ts';
import { destinationLane } from '../../model/tasks/new-task.ts';
import type { Task, TaskRequest } from '../../model/tasks/task.ts';
import { read, startingWith, write } from '../database.ts';
import { ARCHIVE_STORES, type ArchiveStores } from '../library/archives.ts';
import type { Readable, Writable } from '../schema.ts';
import { putTasks, replaceTasks, tasksBy } from './tasks.ts';

/** A destination that was removed meanwhile gets none. One that was out of reach is tried at once. */
export async function putDeliveries(
  stores: ArchiveStores & Writable<'destinations' | 'pauses'>,
  requests: Omit<TaskRequest<'deliver'>, 'kind' | 'addedAt'>[],
): Promise<Task<'deliver'>[]> {
  if (requests.length === 0) return [];
  const known = new Set([DOWNLOADS.id, ...(await stores.destinations.getAllKeys())]);
  const wanted = requests.filter(({ destinationId }) => known.has(destinationId));
  const deliveries = await replaceTasks(
    stores,
    wanted.map((request) => ({ ...request, kind: 'deliver', addedAt: Date.now() })),
  );
  await shortenPauses(stores, new Set(deliveries.map(({ lane }) => lane)));
  return deliveries as Task<'deliver'>[];
}

export async function addDeliveries(requests: Parameters<typeof putDeliveries>[1]): Promise<void> {
  await write([...ARCHIVE_STORES, 'destinations', 'pauses'], (stores) => putDeliveries(stores, requests));
}

/** Ends the pauses of these lanes, or of all, but for those that the other side needs. */
export async function shortenPauses({ pauses }: Writable<'pauses'>, lanes?: Set<string>): Promise<void> {
  const own = (await pauses.getAll()).filter(({ lane, isFirm }) => !isFirm && (lanes?.has(lane) ?? true));
  await Promise.all(own.map((pause) => pauses.put({ ...pause, until: Date.now() })));
}

export async function deliveriesIn(stores: Readable<'tasks'>, destinationId: string): Promise<Task<'deliver'>[]> {
  // A delivery's subject starts with its lane and a space, and "!" sorts right after that.
  const lane = destinationLane(destinationId);
  return (await tasksBy(stores, 'subject', IDBKeyRange.bound(`${lane} `, `${lane}!`))) as Task<'deliver'>[];
}

export function deliveriesFor(destinationId: string): Promise<Task<'deliver'>[]> {
  return read(['tasks'], (stores) => deliveriesIn(stores, destinationId));
}

/** Makes everything that waits for a destination due now, also what it has refused. */
export function retryDeliveries(destinationId: string): Promise<void> {
  return write(['tasks', 'pauses'], async (stores) => {
    // A series writes its own files to Downloads.
    const series = destinationId === DOWNLOADS.id ? await tasksBy(stores, 'failure', startingWith('assemble')) : [];
    const failed = [...(await deliveriesIn(stores, destinationId)), ...series].filter(({ failure }) => failure);
    await putTasks(
      stores,
      failed.map((task) => ({ ...task, status: 'waiting', dueAt: 0, failure: undefined })),
    );
    for (const lane of [destinationLane(destinationId), ...series.map((task) => task.lane)])
      await stores.pauses.delete(lane);
  });
}

/** Whether some file has failed to reach its destination, and is still owed. */
export function hasFailedDeliveries(): Promise<boolean> {
  return read(['tasks'], async ({ tasks }) => {
    const failed = ['deliver', 'assemble'].map((kind) => tasks.index('failure').getKey(startingWith(kind)));
    return (await Promise.all(failed)).some(Boolean);
  });
}
