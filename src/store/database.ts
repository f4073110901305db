import { openDB } from 'idb';
import * as v from 'valibot';
import { type JobFailure, saveFailure, type StoreTrouble } from '../model/job.ts';
import { type Database, type Migration, MIGRATIONS, type Stores, type Transaction } from './schema.ts';

export const DATABASE_NAME = 'stillpage';

let connection: Promise<Database> | undefined;

/** This context's connection. Rejects with a VersionError, and touches nothing, if a later release wrote the data. */
export function database(): Promise<Database> {
  const forget = (): void => (connection = undefined);
  connection ??= openDatabase(MIGRATIONS, forget).catch((error: unknown) => {
    forget();
    throw error;
  });
  return connection;
}

/** Runs the migrations that the stored version lacks, all or none. */
export async function openDatabase(migrations: Migration[], onClosed?: () => void): Promise<Database> {
  const opened: Database = await openDB<Stores>(DATABASE_NAME, migrations.length, {
    upgrade(upgrading, version, _, transaction) {
      const migrate = async (): Promise<void> => {
        for (const step of migrations.slice(version)) await step(upgrading, transaction);
      };
      // The failure reaches the caller as the failure to open.
      allOrNothing(transaction, migrate).catch(console.error);
    },
    blocking() {
      opened.close();
      onClosed?.();
    },
    terminated: onClosed,
  });
  return opened;
}

/** One transaction over every store, on disk when this resolves. The work may await nothing but the database. */
export async function write<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
  const opened = await database();
  const transaction = opened.transaction(opened.objectStoreNames, 'readwrite', { durability: 'strict' });
  return allOrNothing(transaction, () => work(transaction));
}

async function allOrNothing<Result>(
  transaction: Pick<Transaction, 'done' | 'abort' | 'error'>,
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

export function troubleOf(error: unknown): StoreTrouble {
  const name = error instanceof Error ? error.name : '';
  if (name === 'QuotaExceededError') return 'disk-full';
  return name === 'VersionError' ? 'newer-version' : 'write-failed';
}

/** The records that fit their schema, so that a damaged one costs only itself. */
export function intact<Value>(schema: v.GenericSchema<Value>, records: unknown[]): Value[] {
  return records.filter((record) => v.is(schema, record));
}

/** Whatever a save or a write rejected with, as a failure. The database rejects with DOMExceptions. */
export function failureFrom(error: unknown): JobFailure {
  return error instanceof DOMException ? { trouble: troubleOf(error) } : saveFailure(error);
}
