/** Which files at a destination are Stillpage's own, and which it has read. */
import type { KnownFile } from '../../model/delivery-task.ts';
import { database, write } from '../database.ts';
import type { Transaction } from '../schema.ts';

/** An array sorts after every string. */
const allAt = (destinationId: string): IDBKeyRange => IDBKeyRange.bound([destinationId], [destinationId, []]);

export async function knownFile(destinationId: string, name: string): Promise<KnownFile | undefined> {
  return (await database()).get('knownFiles', [destinationId, name]);
}

/** By name. */
export async function knownFiles(destinationId: string): Promise<Map<string, KnownFile>> {
  const files = await (await database()).getAll('knownFiles', allAt(destinationId));
  return new Map(files.map((file) => [file.name, file]));
}

export async function noteFile(file: KnownFile): Promise<void> {
  await write((transaction) => transaction.objectStore('knownFiles').put(file));
}

export function forgetFile(destinationId: string, name: string): Promise<void> {
  return write((transaction) => transaction.objectStore('knownFiles').delete([destinationId, name]));
}

export function forgetFiles(transaction: Transaction, destinationId: string): Promise<void> {
  return transaction.objectStore('knownFiles').delete(allAt(destinationId));
}
