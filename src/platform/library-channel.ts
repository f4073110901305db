import type { Format } from '../model/archive/archive.ts';
import type { Problem } from '../model/archive/problem.ts';
import type { Preview } from '../model/library/preview.ts';
import type { FileForm, WrittenFile } from '../model/save.ts';
import { defineChannel } from './channel.ts';

/** From the library page to the worker. A download resolves once its file is whole. */
export const libraryChannel = defineChannel<{
  /** Gives what the format could not take of the version. */
  downloadVersion(request: { id: number; format: Format | 'original'; withMarks?: boolean }): Problem[];
  writeVersion(request: FileForm & { id: number }): WrittenFile;
  download(file: { content: Blob; fileName: string }): void;
  /** For a version whose preview is not stored yet. */
  previewOf(versionId: number): Preview;
}>('library');
