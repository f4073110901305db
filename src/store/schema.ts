import type { DBSchema, IDBPDatabase, IDBPObjectStore, StoreNames } from 'idb';
import type { ArchiveRecord, Details } from '../model/archive/packed-archive.ts';
import type { Watch } from '../model/automatic/watch.ts';
import type { Access, DestinationSetup, KnownFile } from '../model/destinations/destination.ts';
import type { Page } from '../model/library/library-page.ts';
import type { Preview } from '../model/library/preview.ts';
import type { Pause } from '../model/tasks/back-off.ts';
import type { NewTask } from '../model/tasks/new-task.ts';

/** A record before the store has given it an id. */
export type Unnumbered<Value> = Omit<Value, 'id'> & { id?: number };

/** What the indexes find a page by. */
export interface PageKeys {
  addressKeys: string[];
  versionIds: number[];
  versionUids: string[];
}

/** The format is described in docs/stored-formats.md. */
export interface Stores extends DBSchema {
  pages: {
    key: number;
    value: Unnumbered<Page> & PageKeys;
    indexes: { uid: string; address: string; version: number; versionUid: string; deleted: string };
  };
  archives: {
    key: number;
    value: ArchiveRecord & { id?: number; checksums: string[] };
    indexes: { checksum: string };
  };
  details: { key: number; value: Details };
  previews: { key: number; value: Preview };
  content: { key: string; value: Blob | ArrayBuffer };
  words: { key: [bucket: number, block: number]; value: { bucket: number; block: number; lines: string } };
  /** The versions whose words are still to be indexed, each with what it is found by besides its text. */
  unindexed: { key: number; value: string };
  tasks: {
    key: number;
    value: NewTask & { id?: number };
    indexes: Record<'kind' | 'due' | 'lane' | 'subject' | 'series' | 'archive' | 'writing' | 'failure', IDBValidKey>;
  };
  pauses: { key: string; value: Pause };
  series: { key: string; value: { id: string } };
  destinations: { key: string; value: DestinationSetup };
  /** By the destination's id. */
  access: { key: string; value: Access };
  knownFiles: { key: [destinationId: string, name: string]; value: KnownFile };
  watches: { key: number; value: Unnumbered<Watch> };
  /** Whether the queue is paused, when a pool that keeps gaps last started a task, and the last version to index anew. */
  flags: { key: 'paused' | `started ${string}` | 'index outdated up to'; value: boolean | number };
  /** Reserved for the shared document that merges libraries. */
  replica: { key: string; value: Uint8Array };
  /** The archives that a migration has yet to rework, as batches of their ids. */
  unmigrated: { key: number; value: number[] };
}

export type Database = IDBPDatabase<Stores>;
export type StoreName = StoreNames<Stores>;

type Store<Name extends StoreName> = IDBPObjectStore<Stores, StoreName[], Name, 'readwrite'>;

/** The stores of a transaction. The type checker holds each transaction to naming all that its work uses. */
export type Writable<Names extends StoreName> = { [Name in Names]: Store<Name> };
export type Readable<Names extends StoreName> = {
  [Name in Names]: Omit<Store<Name>, 'add' | 'put' | 'delete' | 'clear'>;
};
