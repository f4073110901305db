import type { Format, PageMeta } from '../model/archive.ts';
import type { Problem } from '../model/problem.ts';
import type { ChapterLink, Work } from '../model/series.ts';
import { defineChannel } from './channel.ts';

/** A self-contained HTML copy, as the library keeps it. */
export interface StoredCopy {
  html: Blob;
  meta: PageMeta;
  problems?: Problem[];
}

export interface StoredChapter extends StoredCopy, ChapterLink {}

export interface ConvertRequest extends StoredCopy {
  format: Format;
}

/** From the extension's pages to the worker. */
export const exportChannel = defineChannel<{
  /** Downloads a stored copy in any format, and resolves once the file is whole. Rejects with a SaveError. */
  convert(request: ConvertRequest): { downloadId: number; path: string };
}>('export');

/** From the worker to the offscreen document. */
export const writerChannel = defineChannel<{
  write(request: StoredCopy & { format: Exclude<Format, 'html'> }): { file: Blob; extension: string };
  writeBook(request: { work: Work; cover?: Blob; chapters: StoredChapter[] }): Blob;
}>('writer');
