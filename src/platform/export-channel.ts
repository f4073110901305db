import type { Format, PageMeta } from '../model/archive.ts';
import { defineChannel } from './channel.ts';

/** A self-contained HTML copy, as the library keeps it. */
export interface StoredCopy {
  html: Blob;
  meta: PageMeta;
}

export interface ConvertRequest extends StoredCopy {
  format: Format;
}

/** From the extension's pages to the worker. */
export const exportChannel = defineChannel<{
  /** Downloads a stored copy in any format, and resolves once the file is whole. Rejects with a SaveError. */
  convert(request: ConvertRequest): { downloadId: number; path: string };
}>('export');
