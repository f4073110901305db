import type { PageMeta } from '../../src/model/archive/archive.ts';
import type { Task } from '../../src/model/tasks/task.ts';
import type { Access, DestinationSetup } from '../../src/model/destinations/destination.ts';

export interface Connection extends Access {
  setup: DestinationSetup;
  signal: AbortSignal;
}

export interface Parcel {
  file: Blob;
  /** With its sub-folders and extension. */
  fileName: string;
  /** Whether it may be there already, so that the destination has to look first. */
  mayBeSent: boolean;
}

export interface PageParcel extends Parcel {
  meta: PageMeta;
  task: Task<'deliver'>;
}

/** Each method rejects with a SaveError that names what is wrong, and holds nothing that a server has said. */
export interface Destination {
  /** Tries what sending needs, and leaves nothing behind. */
  test(): Promise<void>;
  /** Resolves once the page is there, whole. Downloads gives the file's path. */
  send(parcel: PageParcel): Promise<string | void>;
  /** For a destination that keeps files by name. Both touch only a file that is still as Stillpage wrote it. */
  series?: { update(parcel: Parcel): Promise<void>; remove(name: string): Promise<void> };
}

export type Connect = (connection: Connection) => Destination;
