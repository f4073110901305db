import type { IDBPDatabase, IDBPTransaction } from 'idb';
import * as v from 'valibot';
import { checksumsIn } from '../../../model/archive/packed-archive.ts';
import { keysOf } from '../../library/page-keys.ts';
import { wholeFileRecord } from '../version-1/records.ts';
import { markIndexOutdated } from './mark-index-outdated.ts';
import { ownAddresses } from './own-addresses.ts';
import { type Migrated, type OldWork, tasksOf } from './tasks-of.ts';

type Upgrade = IDBPTransaction<unknown, string[], 'versionchange'>;

const IndexedPageSchema = v.object({
  url: v.string(),
  versions: v.array(v.object({ id: v.number(), url: v.string() })),
});

/** The library waits for each batch's transaction, and a kill costs one batch's work. */
const BATCH = { copies: 32, bytes: 8 * 1024 * 1024 };

/** Gathers the jobs, deliveries, batches and looks into one table, and gives each page and version a lasting id. */
export async function toVersion3(database: IDBPDatabase, transaction: Upgrade): Promise<void> {
  database.createObjectStore('replica');
  // Together, so that the database writes one part while this thread prepares the next.
  await Promise.all([
    gatherTasks(database, transaction),
    giveLastingIds(transaction),
    listOldCopies(database, transaction),
    markIndexOutdated(transaction),
  ]);
  for (const name of ['jobs', 'deliveries', 'batches', 'oldCopies']) database.deleteObjectStore(name);
}

async function gatherTasks(database: IDBPDatabase, transaction: Upgrade): Promise<void> {
  const all = <Value>(name: string): Promise<Value[]> => transaction.objectStore(name).getAll();
  const old: OldWork = {
    jobs: await all('jobs'),
    deliveries: await all('deliveries'),
    batches: await all('batches'),
    watches: await all('watches'),
    destinations: await all('destinations'),
  };
  const tasks = database.createObjectStore('tasks', { keyPath: 'id', autoIncrement: true });
  tasks.createIndex('kind', 'kind');
  tasks.createIndex('due', ['status', 'pool', 'dueAt']);
  tasks.createIndex('lane', ['status', 'pool', 'lane', 'dueAt']);
  tasks.createIndex('subject', 'subject');
  tasks.createIndex('series', ['seriesId', 'kind', 'status']);
  tasks.createIndex('archive', 'archiveId');
  tasks.createIndex('writing', 'writing');
  tasks.createIndex('failure', ['kind', 'failure.code']);
  const pauses = database.createObjectStore('pauses', { keyPath: 'lane' });
  const add = async ({ task, pause }: Migrated): Promise<void> => {
    const taskId = await tasks.add(task);
    if (pause) await pauses.put({ ...pause, taskId });
  };
  await Promise.all(tasksOf(old).map(add));

  const watches = transaction.objectStore('watches');
  for (const name of ['due', 'address']) watches.deleteIndex(name);
  await Promise.all(old.watches.map(({ dueAt: _, ...watch }) => watches.put(watch)));
}

async function giveLastingIds(transaction: Upgrade): Promise<void> {
  const pages = transaction.objectStore('pages');
  pages.deleteIndex('address');
  pages.createIndex('address', 'addressKeys', { multiEntry: true });
  pages.createIndex('uid', 'uid');
  pages.createIndex('versionUid', 'versionUids', { multiEntry: true });
  const stored: unknown[] = await pages.getAll();
  await Promise.all(stored.map((page) => pages.put(withLastingIds(page))));
}

/** A damaged record stays as it is. */
function withLastingIds(stored: unknown): unknown {
  if (!v.is(IndexedPageSchema, stored)) return stored;
  const versions = stored.versions.map((version) => ({ ...version, uid: crypto.randomUUID() }));
  const page = { ...stored, uid: crypto.randomUUID(), addresses: ownAddresses(stored), versions };
  return { ...page, ...keysOf(page) };
}

/** A file of version 1 becomes an archive like any other, which `splitOldCopies` takes apart later. */
async function listOldCopies(database: IDBPDatabase, transaction: Upgrade): Promise<void> {
  const unmigrated = database.createObjectStore('unmigrated', { autoIncrement: true });
  const copies: { id: number }[] = await transaction.objectStore('oldCopies').getAll();
  const records = copies.map((copy) => ({ ...wholeFileRecord(copy), id: copy.id }));
  await Promise.all([
    ...records.map((record) => transaction.objectStore('archives').put({ ...record, checksums: checksumsIn(record) })),
    ...Array.from(inBatches(records), (ids) => unmigrated.add(ids)),
  ]);
}

function* inBatches(records: { id: number; bytes: number }[]): Generator<number[]> {
  let [ids, bytes]: [number[], number] = [[], 0];
  for (const record of records) {
    ids.push(record.id);
    bytes += record.bytes;
    if (ids.length < BATCH.copies && bytes < BATCH.bytes) continue;
    yield ids;
    [ids, bytes] = [[], 0];
  }
  if (ids.length > 0) yield ids;
}
