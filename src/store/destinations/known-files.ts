/** Which files at a destination are Stillpage's own, and which it has read. */
import type { KnownFile } from '../../model/destinations/destination.ts';
import { database, startingWith, write } from '../database.ts';
import type { Writable } from '../schema.ts';

export async function knownFile(destinationId: string, name: string): Promise<KnownFile | undefined> {
  return (await database()).get('knownFiles', [destinationId, name]);
}

/** By name. */
export async function knownFiles(destinationId: string): Promise<Map<string, KnownFile>> {
  const files = await (await database()).getAll('knownFiles', startingWith(destinationId));
  return new Map(files.map((file) => [file.name, file]));
}

export async function noteFile(file: KnownFile): Promise<void> {
  await write(['knownFiles'], (stores) => stores.knownFiles.put(file));
}

export function forgetFile(destinationId: string, name: string): Promise<void> {
  return write(['knownFiles'], (stores) => stores.knownFiles.delete([destinationId, name]));
}

export function forgetFiles(stores: Writable<'knownFiles'>, destinationId: string): Promise<void> {
  return stores.knownFiles.delete(startingWith(destinationId));
}
