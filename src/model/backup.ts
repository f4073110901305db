import * as v from 'valibot';
import { PageRecordSchema } from './library-page.ts';
import { ProblemSchema } from './problem.ts';

export const BACKUP_VERSION = 1;
export const BACKUP_INDEX = 'stillpage-backup.json';
export const BACKUP_RULES = 'rules.json';

/** Paths are relative to the index. */
export const BackedUpPageSchema = v.object({
  ...PageRecordSchema.entries,
  problems: v.array(ProblemSchema),
  files: v.object({ html: v.string(), text: v.string(), original: v.optional(v.string()) }),
});

export type BackedUpPage = v.InferOutput<typeof BackedUpPageSchema>;

/** Each page is checked by itself, so that a damaged one costs only itself. */
export const BackupIndexSchema = v.object({
  version: v.literal(BACKUP_VERSION),
  pages: v.array(v.unknown()),
  series: v.array(v.looseObject({ id: v.string() })),
});

/** A file of which nothing could be restored. */
export class BackupError extends Error {
  readonly fault: 'not-a-zip' | 'not-a-backup' | 'newer-version';

  constructor(fault: BackupError['fault']) {
    super(fault);
    this.fault = fault;
  }
}
