import * as v from 'valibot';
import { BACKUP_INDEX, BACKUP_VERSION, BackupIndexSchema } from '../../model/library/backup.ts';
import { sha256 } from '../../model/archive/checksum.ts';
import { ImportError } from '../../model/library/imported.ts';
import { LIMITS } from '../../model/limits.ts';
import { MEGABYTE } from '../../model/rules/settings.ts';
import type { ZippedFile } from '../zip/zip-directory.ts';

const NewerIndexSchema = v.object({ version: v.pipe(v.number(), v.gtValue(BACKUP_VERSION)) });

/** One that is not in a ZIP has no `crc`. */
export type BackedUpFile = Pick<ZippedFile, 'bytes' | 'read'> & { crc?: number };

export interface Backup {
  index: v.InferOutput<typeof BackupIndexSchema>;
  /** Throws if the file is missing or too large. */
  file(path: string): BackedUpFile;
}

export const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** Takes a backup's files by their paths from its index. Rejects with an ImportError if that cannot be read. */
export async function openBackup(files: Map<string, BackedUpFile>): Promise<Backup> {
  const indexFile = files.get(BACKUP_INDEX);
  if (indexFile && indexFile.bytes > LIMITS.backupIndex * MEGABYTE) throw new ImportError('backup-index-too-large');
  const index = await indexFile
    ?.read()
    .then((bytes): unknown => JSON.parse(textOf(bytes)))
    .catch(() => undefined);
  if (v.is(NewerIndexSchema, index)) throw new ImportError('newer-backup');
  if (!v.is(BackupIndexSchema, index)) throw new ImportError('damaged');
  return {
    index,
    file(path) {
      const file = files.get(path);
      if (!file) throw new Error(`${path} is missing.`);
      if (file.bytes > LIMITS.backedUpFile * MEGABYTE) throw new ImportError('backup-file-too-large');
      return file;
    },
  };
}

export async function verified<Content extends Blob | Uint8Array<ArrayBuffer>>(
  content: Content,
  checksum: string,
): Promise<Content> {
  if ((await sha256(content)) !== checksum) throw new Error(`The content ${checksum} has changed.`);
  return content;
}
