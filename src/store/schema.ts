import type { DBSchema, IDBPDatabase, IDBPTransaction, StoreNames } from 'idb';
import type { DeliveryTask, KnownFile } from '../model/delivery-task.ts';
import type { Access, DestinationSetup } from '../model/destinations/destination.ts';
import type { Job } from '../model/job.ts';
import type { Page } from '../model/library/library-page.ts';
import type { ArchiveRecord, Details } from '../model/archive/packed-archive.ts';
import type { Preview } from '../model/library/preview.ts';
import type { Watch } from '../model/automatic/watch.ts';

/** A record before the store has given it an id. */
export type Unnumbered<Value> = Omit<Value, 'id'> & { id?: number };

/** The format is described in docs/library.md. */
export interface Stores extends DBSchema {
  pages: {
    key: number;
    value: Unnumbered<Page> & { versionIds: number[] };
    indexes: { address: string; version: number; deleted: string };
  };
  archives: {
    key: number;
    value: ArchiveRecord & { id?: number; checksums: string[] };
    indexes: { checksum: string };
  };
  details: { key: number; value: Details };
  previews: { key: number; value: Preview };
  content: { key: string; value: Blob | ArrayBuffer };
  /** The records of version 1 whose files are still to be taken apart. Each stands for the archive with its id. */
  oldCopies: { key: number; value: { id?: number }; indexes: { checksum: string; original: string } };
  words: { key: [bucket: number, block: number]; value: { bucket: number; block: number; lines: string } };
  /** The versions whose words are still to be indexed, each with what it is found by besides its text. */
  unindexed: { key: number; value: string };
  jobs: { key: number; value: Unnumbered<Job>; indexes: { status: Job['status']; series: string; copy: number } };
  /** For each series whose jobs' end is still to be announced, a token that changes when it gets more work. */
  batches: { key: string; value: { seriesId: string; token: string } };
  series: { key: string; value: { id: string } };
  destinations: { key: string; value: DestinationSetup };
  /** By the destination's id. */
  access: { key: string; value: Access };
  deliveries: { key: number; value: Unnumbered<DeliveryTask>; indexes: { destination: string; archive: number } };
  knownFiles: { key: [destinationId: string, name: string]; value: KnownFile };
  watches: { key: number; value: Unnumbered<Watch>; indexes: { address: string; due: number } };
  flags: { key: 'paused'; value: boolean };
}

export type Database = IDBPDatabase<Stores>;
export type Transaction<Mode extends IDBTransactionMode = 'readwrite'> = IDBPTransaction<
  Stores,
  ArrayLike<StoreNames<Stores>>,
  Mode
>;
