import * as v from 'valibot';
import { FORMATS } from '../archive/archive.ts';
import { DEFAULT_SETTINGS } from '../rules/settings.ts';
import { KIND_NAMES, kindOf } from './kinds.ts';

const text = v.optional(v.string(), '');

/** What the user has set up. It holds no secret. A kind leaves empty the fields that it has no use for. */
export const DestinationSetupSchema = v.object({
  id: v.string(),
  kind: v.picklist(KIND_NAMES),
  name: text,
  /** Whether it gets the saves that the user asks for. */
  takesSaves: v.optional(v.boolean(), true),
  takesAutomatic: v.optional(v.boolean(), false),
  /** Whether its files carry highlights and notes when the user was not asked, as with a shortcut or the queue. */
  takesMarks: v.optional(v.boolean(), false),
  /** When absent, the format that the save was asked in. */
  format: v.optional(v.picklist(FORMATS)),
  fileName: v.optional(v.string(), DEFAULT_SETTINGS.fileName),
  /** A server's address, which ends in a slash, or a folder's own name. */
  address: text,
  /** A user name, or the id of an access key. */
  user: text,
  /** With the folder inside it, if any: `bucket/folder`. */
  bucket: text,
  region: text,
  /** Whether files that others put into the folder enter the library. */
  isRead: v.optional(v.boolean(), false),
});

export type DestinationSetup = v.InferOutput<typeof DestinationSetupSchema>;

/** A password, key or token. It is kept apart from the setup, and is in no backup. */
export interface Access {
  secret?: string;
  folder?: FileSystemDirectoryHandle;
}

export const DOWNLOADS: DestinationSetup = v.parse(DestinationSetupSchema, { id: 'downloads', kind: 'downloads' });

type Kinded = Pick<DestinationSetup, 'kind'>;

export function isFileStore(setup: Kinded): boolean {
  return kindOf(setup).keeps === 'files';
}

export function isArchiveServer(setup: Kinded): boolean {
  return kindOf(setup).keeps === 'pages';
}

export function isServer(setup: Kinded): boolean {
  return kindOf(setup).place === 'server';
}

export function takes(setup: DestinationSetup, isAutomatic: boolean): boolean {
  return isAutomatic ? setup.takesAutomatic : setup.takesSaves;
}

export function isSameServer(one: DestinationSetup, other: DestinationSetup): boolean {
  return URL.parse(one.address)?.origin === URL.parse(other.address)?.origin;
}

/** A file that Stillpage wrote to a destination, or read from it. */
export interface KnownFile {
  destinationId: string;
  name: string;
  /** Of what was written. Absent for a file that was only read. */
  checksum?: string;
  /** The size and time that it had when it was read. */
  stamp?: string;
}
