import fs from 'node:fs';
import path from 'node:path';
import { type Format, FORMATS } from '../src/model/archive/archive.ts';
import { traitsOf } from '../src/model/archive/format-traits.ts';
import { reasonOf } from './system-error.ts';
import { UsageError } from './usage-error.ts';

export type Destination = { kind: 'stdout' | 'file' | 'folder'; path: string };

export function formatOfName(name: string): Format | undefined {
  const extension = path.extname(name).slice(1).toLowerCase();
  return FORMATS.find((format) => format === extension || traitsOf(format).alias === extension);
}

/** What `-o` means for this many pages. Found out before any is loaded, so that no work is lost to a typing error. */
export function destinationOf(output: string, pages: number): Destination {
  if (output === '-') {
    if (pages > 1) throw new UsageError('Only one page can go to stdout. Give -o a folder.');
    return { kind: 'stdout', path: output };
  }
  const exists = fs.existsSync(output);
  const isFolder = exists
    ? fs.statSync(output).isDirectory()
    : output.endsWith('/') || output.endsWith(path.sep) || (pages > 1 && !formatOfName(output));
  if (!isFolder && pages > 1)
    throw new UsageError(`${pages} pages cannot go into the one file ${output}. Give -o a folder.`);
  try {
    const folder = isFolder ? output : path.dirname(output);
    fs.mkdirSync(folder, { recursive: true });
    fs.accessSync(exists ? output : folder, fs.constants.W_OK);
  } catch (error) {
    throw new UsageError(`Cannot write to ${output}: ${reasonOf(error)}.`);
  }
  return { kind: isFolder ? 'folder' : 'file', path: output };
}

/** Gives the path written. Synchronous, so that the handler of Ctrl-C runs before or after it and never within. */
export function writeTo({ kind, path: target }: Destination, fileName: string, bytes: Uint8Array): string {
  if (kind === 'folder') return writeUnderFreeName(path.join(target, fileName), bytes);
  if (kind === 'stdout') process.stdout.write(bytes);
  else replace(target, bytes);
  return target;
}

function writeUnderFreeName(wanted: string, bytes: Uint8Array): string {
  const { dir, name, ext } = path.parse(wanted);
  fs.mkdirSync(dir || '.', { recursive: true });
  for (let taken = 0; ; taken++) {
    const file = taken === 0 ? wanted : path.join(dir, `${name} (${taken})${ext}`);
    try {
      create(file, bytes);
      return file;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

/** The earlier file stays until the new one is whole. */
function replace(file: string, bytes: Uint8Array): void {
  const earlier = fs.statSync(file, { throwIfNoEntry: false });
  // A pipe or a device is written to, not replaced.
  if (earlier && !earlier.isFile()) return fs.writeFileSync(file, bytes);
  const target = earlier ? fs.realpathSync(file) : file;
  const partial = path.join(path.dirname(target), `.stillpage-${crypto.randomUUID()}`);
  create(partial, bytes, earlier?.mode);
  try {
    fs.renameSync(partial, target);
  } finally {
    fs.rmSync(partial, { force: true });
  }
}

function create(file: string, bytes: Uint8Array, mode?: number): void {
  const descriptor = fs.openSync(file, 'wx', mode);
  try {
    fs.writeFileSync(descriptor, bytes);
  } catch (error) {
    fs.rmSync(file);
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}
