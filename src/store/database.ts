import { type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import * as v from 'valibot';
import { SaveError, type StoreTrouble } from '../model/failure.ts';
import { type Migration, MIGRATIONS } from './migrations/migrations.ts';
import type { Database, Readable, StoreName, Writable } from './schema.ts';

export const DATABASE_NAME = 'stillpage';

const RECORDS_IN_PART = 500;
const RESERVED_BYTES = 1e6;

let connection: Promise<Database> | undefined;

/** This context's connection. Rejects as `newer-version`, and touches nothing, if a later release wrote the data. */
export function database(): Promise<Database> {
  const forget = (): void => {
    connection = undefined;
  };
  connection ??= openDatabase(MIGRATIONS, forget).then(
    (opened) => opened as unknown as Database,
    (error: unknown) => {
      forget();
      return rejectAsSaveError(error);
    },
  );
  return connection;
}

/** Runs the migrations that the stored version lacks, all or none. */
export async function openDatabase(migrations: Migration[], onClosed?: () => void): Promise<IDBPDatabase> {
  let upgraded: Promise<void> | undefined;
  const opening = openDB(DATABASE_NAME, migrations.length, {
    upgrade(upgrading, version, _, transaction) {
      const migrate = async (): Promise<void> => {
        for (const step of migrations.slice(version)) await step(upgrading, transaction);
      };
      upgraded = allOrNothing(transaction, migrate);
      upgraded.catch(console.error);
    },
    blocking() {
      opened.close();
      onClosed?.();
    },
    terminated: onClosed,
  });
  const opened: IDBPDatabase = await opening.catch(async (error: unknown) => {
    // This says only "aborted", where the upgrade's own failure may say that the disk is full.
    await upgraded;
    throw error;
  });
  return opened;
}

/** One view of these stores. The work may await nothing but the database. */
export function read<Name extends StoreName, Result>(
  names: readonly Name[],
  work: (stores: Readable<Name>) => Promise<Result>,
): Promise<Result> {
  return transact(names, 'readonly', work);
}

/** All or nothing, and on disk when this resolves. The work may await nothing but the database. */
export async function write<Name extends StoreName, Result>(
  names: readonly Name[],
  work: (stores: Writable<Name>) => Promise<Result>,
): Promise<Result> {
  // Chromium closes a database whose log it could not write, and cannot open it again without room.
  // Firefox has a quota instead, which only deleting pages gets under.
  if (location.protocol === 'chrome-extension:' && (await freeBytes()) < RESERVED_BYTES)
    throw new SaveError('disk-full');
  return transact(names, 'readwrite', work);
}

async function transact<Name extends StoreName, Result>(
  names: readonly Name[],
  mode: 'readonly' | 'readwrite',
  work: (stores: Writable<Name>) => Promise<Result>,
): Promise<Result> {
  const opened = await database();
  try {
    const transaction = opened.transaction(names, mode, { durability: 'strict' });
    const stores = Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)]));
    return await allOrNothing(transaction, () => work(stores as unknown as Writable<Name>));
  } catch (error) {
    return rejectAsSaveError(error);
  }
}

async function allOrNothing<Result>(
  transaction: Pick<IDBPTransaction, 'done' | 'abort' | 'error'>,
  work: () => Promise<Result>,
): Promise<Result> {
  const working = work().catch((error: unknown) => {
    // The browser has already aborted a transaction that has an error.
    if (!transaction.error) transaction.abort();
    throw transaction.error ?? error;
  });
  const [result] = await Promise.all([working, transaction.done]);
  return result;
}

const TROUBLES: Record<string, StoreTrouble> = { QuotaExceededError: 'disk-full', VersionError: 'newer-version' };

/** A failed write is taken back, so a disk that had no room for a large page still has some. */
const NEARLY_FULL_BYTES = 100e6;

/**
 * The database rejects with DOMExceptions. On a full disk Chromium says QuotaExceededError only when it opens, and
 * UnknownError or DataError when it writes.
 */
async function rejectAsSaveError(error: unknown): Promise<never> {
  if (!(error instanceof DOMException)) throw error;
  const guess = (await freeBytes()) < NEARLY_FULL_BYTES ? 'disk-full' : 'write-failed';
  throw new SaveError(TROUBLES[error.name] ?? guess, error.message);
}

/** With unlimited storage, the quota that is left is the disk's free space. */
async function freeBytes(): Promise<number> {
  const { quota = Infinity, usage = 0 } = await navigator.storage.estimate().catch((): StorageEstimate => ({}));
  return quota - usage;
}

/** The records that fit their schema, so that a damaged one costs only itself. */
export function intact<Value>(schema: v.GenericSchema<Value>, records: unknown[]): Value[] {
  return records.filter((record) => v.is(schema, record));
}

export interface Records<Value> {
  intact: Value[];
  /** Those that do not fit the schema, for a list or a backup to report. */
  damaged: { id: number }[];
}

export function sortOut<Value>(schema: v.GenericSchema<Value>, loaded: unknown[]): Records<Value> {
  const records: Records<Value> = { intact: [], damaged: [] };
  for (const record of loaded) {
    if (v.is(schema, record)) records.intact.push(record);
    else if (record) records.damaged.push(record as { id: number });
  }
  return records;
}

/** The records with these ids that still exist, or all of them in the order that they were added. */
export function readRecords<Value>(
  name: 'watches' | 'pages',
  schema: v.GenericSchema<Value>,
  ids?: number[],
): Promise<Records<Value>> {
  return read([name], async ({ [name]: store }) => {
    if (ids) return sortOut(schema, await Promise.all(ids.map((id) => store.get(id))));
    const lastId = (await store.openKeyCursor(null, 'prev'))?.key ?? 0;
    // In parts, so that the database reads the next while this thread unpacks one.
    const reading = Array.from({ length: Math.ceil(lastId / RECORDS_IN_PART) }, async (_, part) =>
      sortOut(schema, await store.getAll(IDBKeyRange.bound(part * RECORDS_IN_PART + 1, (part + 1) * RECORDS_IN_PART))),
    );
    const parts = await Promise.all(reading);
    return { intact: parts.flatMap((part) => part.intact), damaged: parts.flatMap((part) => part.damaged) };
  });
}

/** The keys of an index that start with these parts. An array sorts after every other key. */
export function startingWith(...parts: IDBValidKey[]): IDBKeyRange {
  return IDBKeyRange.bound(parts, [...parts, []]);
}

export async function hasRecords(name: 'unindexed' | 'unmigrated'): Promise<boolean> {
  return read([name], async (stores) => (await stores[name].openKeyCursor()) !== null);
}
