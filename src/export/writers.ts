import type { Format, Writer } from '../model/archive.ts';

export interface FileFormat {
  write: Writer;
  extension: string;
}

/** The formats other than HTML, each loaded when it is first asked for. */
export function loadFormat(format: Exclude<Format, 'html'>): Promise<FileFormat> {
  return Promise.reject(new Error(`There is no writer for ${format}.`));
}
