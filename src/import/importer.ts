import { decodePage } from '../fetch/decode-page.ts';
import type { Entry } from './bookmarks/entry.ts';
import type { Folder } from './folder.ts';
import type { SavedPage } from './pages/read-saved-page.ts';

/**
 * Strongest first. `signature`: what only this kind of file has, such as a doctype. `syntax`: the language that it is
 * in, such as HTML or JSON. `header`: a line that names columns. `none`: any text might be one.
 */
export const EVIDENCE = ['signature', 'syntax', 'header', 'none'] as const;

export interface Importer {
  /** What `recognises` goes by. Of the importers that recognise a file, the one with the strongest evidence reads it. */
  evidence: (typeof EVIDENCE)[number];
  /** From the file's first 20 kB: decoded, and as they are. */
  recognises(start: string, bytes: Uint8Array): boolean;
  /** Gives nothing if the file is of another kind after all. Rejects with an ImportError where it is of no use. */
  read(file: Blob, location: FileLocation): Promise<Content | undefined>;
}

/** `parts` are the paths of the other files that the entries were read from. */
export type Content = { page: SavedPage } | { entries: Entry[]; parts?: string[] };

/** The file that is being read. */
export interface FileLocation {
  folder: Folder;
  path: string;
  modified: number;
}

export const isMarkup = (start: string): boolean => /^\s*</.test(start);

export const isPlainText = (start: string): boolean => !isMarkup(start) && !start.includes('\0');

/** UTF-8 comes first, since a page's decoder would obey a `<meta charset>` that is only part of a bookmark's title. */
export async function plainTextOf(file: Blob): Promise<string> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await file.bytes());
  } catch {
    return (await decodePage(file)).html;
  }
}
