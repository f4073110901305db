import { readableUrl } from '../extract/resolve-url.ts';
import { ImportError } from '../model/library/imported.ts';
import { LIMITS } from '../model/limits.ts';
import { MEGABYTE } from '../model/rules/settings.ts';
import { freePath } from '../store/zip/free-path.ts';
import type { ZipDirectory, ZippedFile } from '../store/zip/zip-directory.ts';

/** A file as the user gave it. */
export interface GivenFile {
  /** With `/` between its folders. */
  path: string;
  file: File;
  /** Not imported itself, but there in case a page needs it: the command line adds a page's folder unasked. */
  isAside?: boolean;
}

export interface FolderFile {
  bytes: number;
  /** Milliseconds since 1970. */
  modified: number;
  isAside?: boolean;
  /** A file in a ZIP is refused, unread, if it is stated to be larger than this, or by default than a file to import. */
  read(mostBytes?: number): Promise<Blob>;
  /** Its first bytes, whatever its size. */
  start(bytes: number): Promise<Blob>;
  /** Where it is in a ZIP. */
  zipped?: ZippedFile;
}

/** Files by their paths, on disk or in a ZIP. */
export type Folder = Map<string, FolderFile>;

/** What operating systems leave in folders and ZIPs, and a ZIP's entries for its folders. */
const SYSTEM_FILE = /(^|\/)(__MACOSX\/|\._[^/]*$|\.DS_Store$|Thumbs\.db$|desktop\.ini$)|\/$/;

export function folderOf(files: GivenFile[]): Folder {
  const folder: Folder = new Map();
  for (const { path, file, isAside } of files.filter((given) => !SYSTEM_FILE.test(given.path))) {
    const read = (): Promise<Blob> => Promise.resolve(file);
    const start = (bytes: number): Promise<Blob> => Promise.resolve(file.slice(0, bytes));
    folder.set(freePath(path.normalize(), folder), {
      bytes: file.size,
      modified: file.lastModified,
      isAside,
      read,
      start,
    });
  }
  return folder;
}

export function folderOfZip(directory: ZipDirectory): Folder {
  const folder: Folder = new Map();
  for (const [path, zipped] of directory.entries().filter(([name]) => !SYSTEM_FILE.test(name))) {
    const { bytes, modified, obstacle } = zipped;
    if (obstacle) throw new ImportError(obstacle);
    const read = async (mostBytes = LIMITS.importedFile * MEGABYTE): Promise<Blob> => {
      if (bytes > mostBytes) throw new ImportError('too-large');
      return blobOf(zipped.read());
    };
    folder.set(path, { bytes, modified, read, start: (most) => blobOf(zipped.start(most)), zipped });
  }
  return folder;
}

async function blobOf(unpacking: Promise<Uint8Array<ArrayBuffer>>): Promise<Blob> {
  return new Blob([await unpacking.catch(() => Promise.reject(new ImportError('damaged')))]);
}

/** With its closing `/`, or empty. */
export const folderIn = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

export const nameIn = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The path of the file that a relative address in another file names. */
export function pathFrom(folder: Folder, from: string, written: string): string | undefined {
  const asPath = written.replace(/[?#].*/s, '');
  // Chromium writes a name as it is, even one with a `%` or a `#`.
  return [readableUrl(asPath), asPath, written]
    .map((relative) => joined(folderIn(from), relative.trim().normalize()))
    .find((path) => folder.has(path));
}

function joined(base: string, relative: string): string {
  const steps = base.split('/').slice(0, -1);
  for (const step of relative.split('/')) {
    if (step === '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps.join('/');
}
