/** Brings into the library what Stillpage on another computer has put into a chosen folder. */
import type { DestinationSetup } from '../../src/model/destinations/destination.ts';
import { type FolderNews } from '../../src/platform/destinations-channel.ts';
import { loadAccess, loadDestinations } from '../../src/store/destinations/destinations.ts';
import { knownFile, knownFiles, noteFile } from '../../src/store/destinations/known-files.ts';
import { keepAlive } from '../keep-alive.ts';
import { callOffscreen } from '../offscreen-document.ts';
import { withDestinationLock } from './file-store.ts';
import { inFolder } from './kinds/folder.ts';

const READABLE = /\.(html|zip)$/i;
/** Sync tools give such names to deleted files, and to files that are still arriving. */
const HIDDEN = /^[.~]/;

export async function foldersToRead(): Promise<DestinationSetup[]> {
  return (await loadDestinations()).filter(({ isRead }) => isRead);
}

export async function readFolders(): Promise<void> {
  // The library and the destination's card say so where a folder needs permission.
  await Promise.allSettled((await foldersToRead()).map(readFolder));
}

export async function readFolder({ id }: DestinationSetup): Promise<FolderNews> {
  const { folder } = await loadAccess(id);
  const read = (): Promise<FolderNews> => inFolder(folder, (root) => readNewFiles(id, root));
  return navigator.locks.request(`reading ${id}`, () => keepAlive(read));
}

async function readNewFiles(destinationId: string, root: FileSystemDirectoryHandle): Promise<FolderNews> {
  const known = await knownFiles(destinationId);
  const news: FolderNews = { added: 0, refused: [] };
  for await (const [name, handle] of filesIn(root)) {
    const isOwnFile = known.get(name)?.checksum !== undefined;
    if (isOwnFile) continue;
    // A sync tool may move it away at any moment.
    const file = await handle.getFile().catch(() => undefined);
    if (!file || known.get(name)?.stamp === stampOf(file)) continue;
    const outcome = await withDestinationLock(destinationId, () => readFile(destinationId, name, file));
    if (outcome === 'added') news.added++;
    if (outcome === 'refused') news.refused.push(name);
  }
  return news;
}

async function readFile(destinationId: string, name: string, file: File): Promise<'added' | 'passed' | 'refused'> {
  const isJustDelivered = (await knownFile(destinationId, name))?.checksum !== undefined;
  if (isJustDelivered) return 'passed';
  const outcome = await callOffscreen('importShared', { name, file });
  if (outcome !== 'refused') await noteFile({ destinationId, name, stamp: stampOf(file) });
  return outcome;
}

function stampOf({ size, lastModified }: File): string {
  return `${size} ${lastModified}`;
}

async function* filesIn(folder: FileSystemDirectoryHandle, path = ''): AsyncGenerator<[string, FileSystemFileHandle]> {
  for await (const [name, handle] of folder.entries()) {
    if (HIDDEN.test(name)) continue;
    if (handle.kind === 'directory') yield* filesIn(handle, `${path}${name}/`);
    else if (READABLE.test(name)) yield [path + name, handle];
  }
}
