import { spellingsOf } from '../../../src/export/file-name.ts';
import { type DeliveryTrouble, SaveError } from '../../../src/model/failure.ts';
import { isUnlocked } from '../../../src/platform/chosen-folder.ts';
import type { Connect } from '../destination.ts';
import { fileDestination } from '../file-store.ts';

const TROUBLES: Record<string, DeliveryTrouble> = {
  NotAllowedError: 'folder-locked',
  NotFoundError: 'no-folder',
  NoModificationAllowedError: 'not-allowed',
  QuotaExceededError: 'no-room',
  // A name that the browser does not allow, and a file where a folder should be.
  TypeError: 'file-refused',
  TypeMismatchError: 'file-refused',
};

/** Runs work in a folder that is there and may be used. Rejects with a SaveError. */
export async function inFolder<Result>(
  root: FileSystemDirectoryHandle | undefined,
  work: (root: FileSystemDirectoryHandle) => Promise<Result>,
): Promise<Result> {
  if (!root) throw new SaveError('no-folder');
  if (!(await isUnlocked(root))) throw new SaveError('folder-locked');
  try {
    // A folder that was moved keeps its permission.
    await root.keys().next();
    return await work(root);
  } catch (error) {
    const trouble = TROUBLES[(error as Error).name];
    throw trouble ? new SaveError(trouble) : error;
  }
}

export const connectTo: Connect = ({ setup, folder: chosen }) =>
  fileDestination(setup.id, {
    spell: (name) => inFolder(chosen, (root) => firstAllowed(root, spellingsOf(name))),
    read: (name) =>
      inFolder(chosen, async (root) => {
        const handle = await fileAt(root, name, { create: false }).catch(unlessMissing);
        return handle?.getFile();
      }),
    write: (name, file) =>
      inFolder(chosen, async (root) => {
        // Chromium writes to a file of this name first, and leaves it if it is killed.
        await removeAt(root, `${name}.crswap`).catch(() => undefined);
        const handle = await fileAt(root, name, { create: true });
        await file.stream().pipeTo(await handle.createWritable());
        return true;
      }),
    remove: (name) => inFolder(chosen, (root) => removeAt(root, name)),
  });

async function firstAllowed(root: FileSystemDirectoryHandle, paths: string[]): Promise<string> {
  // The browser judges a name before it looks for the file, so any folder can be asked about each part of a path.
  const isAllowed = (part: string): Promise<boolean> =>
    root.getFileHandle(part).then(
      () => true,
      (error: Error) => error.name !== 'TypeError',
    );
  for (const path of paths) if ((await Promise.all(path.split('/').map(isAllowed))).every(Boolean)) return path;
  throw new SaveError('file-refused');
}

async function fileAt(
  root: FileSystemDirectoryHandle,
  path: string,
  options: { create: boolean },
): Promise<FileSystemFileHandle> {
  const [parent, name] = await parentOf(root, path, options);
  return parent.getFileHandle(name, options);
}

async function removeAt(root: FileSystemDirectoryHandle, path: string): Promise<void> {
  const [parent, name] = await parentOf(root, path, { create: false });
  await parent.removeEntry(name);
}

async function parentOf(
  root: FileSystemDirectoryHandle,
  path: string,
  options: { create: boolean },
): Promise<[parent: FileSystemDirectoryHandle, name: string]> {
  const folders = path.split('/');
  const name = folders.pop() ?? '';
  let parent = root;
  for (const next of folders) parent = await parent.getDirectoryHandle(next, options);
  return [parent, name];
}

function unlessMissing(error: Error): undefined {
  if (error.name !== 'NotFoundError') throw error;
}
