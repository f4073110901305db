import type { IDBPDatabase, IDBPTransaction } from 'idb';
import { toVersion2 } from './version-1/to-version-2.ts';
import { toVersion3 } from './version-2/to-version-3.ts';

export type Upgrade = IDBPTransaction<unknown, string[], 'versionchange'>;

/** Without today's types, since each step works on the stores of its own day. */
export type Migration = (database: IDBPDatabase, transaction: Upgrade) => void | Promise<void>;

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
  toVersion2,
  toVersion3,
];
