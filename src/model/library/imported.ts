import type { Failure } from '../failure.ts';
import type { PageChange } from './merge-heads.ts';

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
export type Remark =
  | 'date-unread'
  | 'parts-missing'
  | 'folder-missing'
  | 'address-unknown'
  | 'stand-in'
  | 'text-mended';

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
  /** A second thing worth knowing, of less weight. */
  remark?: Remark;
  /** For the reason `failed`. */
  failure?: Failure;
  /** Absent for what was refused. */
  effect?: Effect;
}

/** What one item did to the library. */
export interface Effect {
  pageId: number;
  addsSave: boolean;
  /** What else changed on a page that was here. Absent for a new page. */
  changes?: PageChange[];
}

/** A backup has many saves of one page, and a list may name a page twice. Each page counts once. */
export interface Tally {
  newPages: number;
  /** Zero unless there are more than the first of each new page. */
  newSaves: number;
  putBack: number;
  /** Pages that were here and gained a title, tags, marks or a bookmark. */
  changed: number;
  /** Pages that were here and gained nothing. */
  unchanged: number;
  refused: number;
}

export function tallyOf(items: ImportedItem[]): Tally {
  const effects = items.flatMap(({ effect }) => effect ?? []);
  const pages = Array.from(Map.groupBy(effects, ({ pageId }) => pageId).values(), (ofPage) => ({
    isNew: ofPage.some(({ changes }) => !changes),
    saves: ofPage.filter(({ addsSave }) => addsSave).length,
    changes: ofPage.flatMap(({ changes = [] }) => changes),
  }));
  const known = pages.filter(({ isNew }) => !isNew);
  const hasFurtherSaves = pages.some(({ isNew, saves }) => saves > Number(isNew));
  return {
    newPages: pages.length - known.length,
    newSaves: hasFurtherSaves ? effects.filter(({ addsSave }) => addsSave).length : 0,
    putBack: known.filter(({ changes }) => changes.includes('put-back')).length,
    changed: known.filter(({ changes }) => changes.some((change) => change !== 'put-back')).length,
    unchanged: known.filter(({ changes, saves }) => changes.length + saves === 0).length,
    refused: items.filter(({ status }) => status === 'refused').length,
  };
}

/** A file of which nothing can be imported. */
export class ImportError extends Error {
  readonly reason: Refusal;

  constructor(reason: Refusal) {
    super(reason);
    this.reason = reason;
  }
}
