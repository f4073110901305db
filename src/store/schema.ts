import type { DBSchema, IDBPDatabase, IDBPTransaction, StoreNames } from 'idb';
import type { Job } from '../model/job.ts';
import type { LibraryPage } from '../model/library-page.ts';
import type { Problem } from '../model/problem.ts';

/** A record before the store has given it an id. */
type Unnumbered<Value> = Omit<Value, 'id'> & { id?: number };

/** The format is described in docs/library.md. */
export interface Stores extends DBSchema {
  pages: {
    key: number;
    value: Unnumbered<LibraryPage> & { addresses: string[] };
    indexes: { address: string; checksum: string; original: string };
  };
  details: { key: number; value: { text: string; problems: Problem[] } };
  blobs: { key: string; value: Blob };
  words: { key: [bucket: number, block: number]; value: { bucket: number; block: number; lines: string } };
  jobs: { key: number; value: Unnumbered<Job>; indexes: { status: Job['status']; series: string; checksum: string } };
  /** For each series whose jobs' end is still to be announced, a token that changes when it gets more work. */
  batches: { key: string; value: { seriesId: string; token: string } };
  series: { key: string; value: { id: string } };
  flags: { key: 'paused'; value: boolean };
}

export type Database = IDBPDatabase<Stores>;
export type Transaction<Mode extends IDBTransactionMode = 'readwrite'> = IDBPTransaction<
  Stores,
  ArrayLike<StoreNames<Stores>>,
  Mode
>;
export type Migration = (database: Database, transaction: Transaction<'versionchange'>) => void | Promise<void>;

/** Step n takes the database from version n to n + 1. A released step is never changed: add another. */
export const MIGRATIONS: Migration[] = [
  (database) => {
    const pages = database.createObjectStore('pages', { keyPath: 'id', autoIncrement: true });
    pages.createIndex('address', 'addresses', { multiEntry: true });
    pages.createIndex('checksum', 'checksum');
    pages.createIndex('original', 'original.checksum');
    database.createObjectStore('details');
    database.createObjectStore('blobs');
    database.createObjectStore('words', { keyPath: ['bucket', 'block'] });
    const jobs = database.createObjectStore('jobs', { keyPath: 'id', autoIncrement: true });
    jobs.createIndex('status', 'status');
    jobs.createIndex('series', 'seriesId');
    jobs.createIndex('checksum', 'copy.checksum');
    database.createObjectStore('batches', { keyPath: 'seriesId' });
    database.createObjectStore('series', { keyPath: 'id' });
    database.createObjectStore('flags');
  },
];
