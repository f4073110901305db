/**
 * The files that are waiting to be sent to destinations. A task goes only when its file has arrived, or the user
 * discards it.
 */
import { type DeliveryRequest, type DeliveryTask, DeliveryTaskSchema } from '../model/delivery-task.ts';
import { DOWNLOADS } from '../model/destinations/destination.ts';
import { releaseArchive } from './library/archives.ts';
import { announce } from './changes.ts';
import { intact, read, type Records, write } from './database.ts';
import type { Transaction } from './schema.ts';

/** The tasks with these ids that are still waiting, or all of them. */
export function loadDeliveries(ids?: number[]): Promise<Records<DeliveryTask>> {
  return read(async (transaction) => {
    const store = transaction.objectStore('deliveries');
    const records = await (ids ? Promise.all(ids.map((id) => store.get(id))) : store.getAll());
    return { intact: intact(DeliveryTaskSchema, records), damaged: [] };
  });
}

export function deliveriesFor(destinationId: string): Promise<DeliveryTask[]> {
  return read((transaction) => tasksFor(transaction, destinationId));
}

async function tasksFor(transaction: Transaction | Transaction<'readonly'>, id: string): Promise<DeliveryTask[]> {
  return intact(DeliveryTaskSchema, await transaction.objectStore('deliveries').index('destination').getAll(id));
}

/** Gives the ids of the new tasks. A destination that was removed meanwhile gets none. */
export async function putDeliveries(transaction: Transaction, requests: DeliveryRequest[]): Promise<number[]> {
  if (requests.length === 0) return [];
  const destinations = new Set([DOWNLOADS.id, ...(await transaction.objectStore('destinations').getAllKeys())]);
  const fresh = { addedAt: Date.now(), attempts: 0, dueAt: 0 };
  const wanted = requests.filter(({ destinationId }) => destinations.has(destinationId));
  return Promise.all(wanted.map((request) => transaction.objectStore('deliveries').add({ ...request, ...fresh })));
}

/** A request takes the place of a task that is waiting with the same page, or with an earlier file of that name. */
export function addDeliveries(requests: DeliveryRequest[]): Promise<void> {
  const keyOf = ({ destinationId, cargo }: DeliveryRequest): string =>
    [destinationId, cargo.kind === 'page' ? [cargo.archiveId, cargo.format] : cargo.name].join(' ');
  const keys = new Set(requests.map(keyOf));
  return changeDeliveries(async (transaction) => {
    const waiting = intact(DeliveryTaskSchema, await transaction.objectStore('deliveries').getAll());
    const replaced = waiting.filter((task) => keys.has(keyOf(task))).map(({ id }) => id);
    return [...(await putDeliveries(transaction, requests)), ...(await dropDeliveries(transaction, replaced))];
  });
}

/** Gives the task as it then stands, or nothing if it has gone. */
export async function changeDelivery(id: number, changes: Partial<DeliveryTask>): Promise<DeliveryTask | undefined> {
  const changed = await write(async (transaction) => {
    const store = transaction.objectStore('deliveries');
    const task = await store.get(id);
    const next = task && { ...task, ...changes, id };
    if (next) await store.put(next);
    return next;
  });
  announce('deliveries', [id]);
  return changed;
}

/** Makes everything that waits for a destination due now, also what it has refused. */
export function renewDeliveries(destinationId: string): Promise<void> {
  return changeDeliveries(async (transaction) => {
    const tried = (await tasksFor(transaction, destinationId)).filter(({ attempts }) => attempts > 0);
    const store = transaction.objectStore('deliveries');
    return Promise.all(tried.map((task) => store.put({ ...task, attempts: 1, dueAt: 0, failure: undefined })));
  });
}

export function removeDeliveries(ids: number[]): Promise<void> {
  return changeDeliveries((transaction) => dropDeliveries(transaction, ids));
}

/** With the archives that only they held. */
export async function dropDeliveries(transaction: Transaction, ids: number[]): Promise<number[]> {
  const store = transaction.objectStore('deliveries');
  for (const id of ids) {
    const cargo = (await store.get(id))?.cargo;
    await store.delete(id);
    if (cargo?.kind === 'page') await releaseArchive(transaction, cargo.archiveId);
  }
  return ids;
}

async function changeDeliveries(work: (transaction: Transaction) => Promise<number[]>): Promise<void> {
  announce('deliveries', await write(work));
}
