import { failureFrom } from '../model/failure.ts';
import { type ImportedItem, ImportError } from '../model/library/imported.ts';
import type { Page } from '../model/library/library-page.ts';

export interface ImportProgress {
  file: string;
  /** Of the entries in that file where it has many, or else of the files. */
  done: number;
  total: number;
}

export interface ImportOptions {
  /** Whether the queue is to save a copy of each bookmark. Nothing else in an import asks the network. */
  fetchesBookmarks: boolean;
  onProgress?: (progress: ImportProgress) => void;
  /** Stops the import between two steps. What is done stays, and is reported. */
  signal?: AbortSignal;
}

export interface ImportReport {
  items: ImportedItem[];
  /** How many bookmarks now wait in the queue. */
  queued: number;
  /** How many series came back from backups. */
  seriesAdded: number;
  /** The site rules of each backup, as text, for the caller to merge. */
  ruleFiles: { file: string; text?: string }[];
}

/** One import, with the report that its steps add to. */
export type ImportRun = ImportOptions & {
  report: ImportReport;
  /** The library's pages by the address and time of each of their saves. They are read once, if a file of ours comes. */
  pagesBySave?: Promise<Map<string, Page>>;
};

export function refusalFrom(error: unknown): Pick<ImportedItem, 'status' | 'reason' | 'failure'> {
  if (error instanceof ImportError) return { status: 'refused', reason: error.reason };
  return { status: 'refused', reason: 'failed', failure: failureFrom(error) };
}
