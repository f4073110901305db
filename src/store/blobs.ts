import { database } from './database.ts';
import type { Transaction } from './schema.ts';

export async function sha256(content: Blob | Uint8Array<ArrayBuffer>): Promise<string> {
  const bytes = content instanceof Blob ? await content.bytes() : content;
  return new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)).toHex();
}

export async function loadBlob(checksum: string): Promise<Blob | undefined> {
  return (await database()).get('blobs', checksum);
}

/** Stores content unless it is there already. */
export async function keepBlob(transaction: Transaction, checksum: string, content: Blob): Promise<void> {
  const blobs = transaction.objectStore('blobs');
  if (!(await blobs.count(checksum))) await blobs.put(content, checksum);
}

/** Deletes content that no page and no job names any more. */
export async function releaseBlob(transaction: Transaction, checksum: string | undefined): Promise<void> {
  if (checksum === undefined) return;
  const pages = transaction.objectStore('pages');
  const users = await Promise.all([
    pages.index('checksum').count(checksum),
    pages.index('original').count(checksum),
    transaction.objectStore('jobs').index('checksum').count(checksum),
  ]);
  if (users.every((count) => count === 0)) await transaction.objectStore('blobs').delete(checksum);
}
