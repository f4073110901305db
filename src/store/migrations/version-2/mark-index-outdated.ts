import type { IDBPTransaction } from 'idb';

/** One record, so that the upgrade takes no longer. `renewIndexBatch` does the work, while the library is in use. */
export async function markIndexOutdated(
  transaction: IDBPTransaction<unknown, string[], 'versionchange'>,
): Promise<void> {
  const newest = await transaction.objectStore('details').openKeyCursor(null, 'prev');
  if (newest) await transaction.objectStore('flags').put(newest.key, 'index outdated up to');
}
