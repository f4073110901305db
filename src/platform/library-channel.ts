import type { StoreTrouble } from '../model/job.ts';
import { defineChannel } from './channel.ts';

/** A page that was saved to a file earlier, by any program. */
export interface SavedFile {
  html: Blob;
  url: string;
  encoding: string;
  savedAt: string;
}

/** From the library page to the worker. */
export const libraryChannel = defineChannel<{
  /** Cleans a file like any save and records it. */
  importFile(file: SavedFile): 'added' | 'known' | StoreTrouble;
  download(file: { content: Blob; fileName: string }): void;
}>('library');
