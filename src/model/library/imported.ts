import type { Failure } from '../failure.ts';

/** Why a file, or one entry of it, was not imported. */
export type Refusal =
  | 'unknown-kind'
  | 'empty'
  | 'damaged'
  | 'bad-json'
  | 'too-large'
  | 'passwords'
  | 'locked'
  | 'zip-method'
  | 'zip-too-many-files'
  | 'zip-too-large'
  | 'zip-too-deep'
  | 'inner-zip-too-large'
  | 'backup-index-too-large'
  | 'backup-file-too-large'
  | 'newer-backup'
  | 'damaged-version'
  | 'no-address'
  | 'not-web'
  | 'open-quote'
  | 'failed';

/** What is worth knowing about something that was imported all the same. */
export type Remark = 'date-unread' | 'parts-missing' | 'folder-missing' | 'address-unknown' | 'text-mended';

/** What became of one page, bookmark or version, or of a file that gave none. */
export interface ImportedItem {
  /** The path as it was given. For a file in a ZIP, its path there follows. */
  file: string;
  /** Absent for a file that was refused as a whole. */
  kind?: 'page' | 'bookmark' | 'version';
  title?: string;
  url?: string;
  status: 'added' | 'known' | 'refused';
  reason?: Refusal | Remark;
  /** For the reason `failed`. */
  failure?: Failure;
}

/** A file of which nothing can be imported. */
export class ImportError extends Error {
  readonly reason: Refusal;

  constructor(reason: Refusal) {
    super(reason);
    this.reason = reason;
  }
}
