import * as v from 'valibot';
import { ChecksumSchema } from '../archive/checksum.ts';
import { PageHeadSchema, VersionSchema } from './library-page.ts';
import { ArchiveRecordSchema, DetailsSchema } from '../archive/packed-archive.ts';

export const BACKUP_VERSION = 2;
export const BACKUP_INDEX = 'stillpage-backup.json';
export const BACKUP_RULES = 'rules.json';

/** For bytes that no HTML file holds, such as those that the server sent. */
export const contentPath = (checksum: string): string => `content/${checksum}.bin`;

/** Paths are relative to the index. The checksum is that of the `archive` file, which has those of all the rest. */
export const BackedUpVersionSchema = v.object({
  ...v.omit(VersionSchema, ['id']).entries,
  uid: v.optional(v.string()),
  files: v.object({ html: v.string(), archive: v.string() }),
  checksum: ChecksumSchema,
});

export type BackedUpVersion = v.InferOutput<typeof BackedUpVersionSchema>;

export const BackedUpPageSchema = v.object({ ...PageHeadSchema.entries, versions: v.array(v.unknown()) });

/** With `lengths`, how many bytes each asset takes in the HTML file, that file can be cut into its parts. */
export const BackedUpArchiveSchema = v.object({
  record: ArchiveRecordSchema,
  details: DetailsSchema,
  lengths: v.array(v.number()),
});

export type BackedUpArchive = v.InferOutput<typeof BackedUpArchiveSchema>;

/** Each page is checked by itself, so that a damaged one costs only itself. */
export const BackupIndexSchema = v.object({
  version: v.picklist([1, BACKUP_VERSION]),
  pages: v.array(v.unknown()),
  series: v.array(v.looseObject({ id: v.string() })),
});
