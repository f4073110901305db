import { BACKUP_INDEX } from '../model/library/backup.ts';
import type { BackedUpFile } from '../store/backup/open-backup.ts';
import { restore } from '../store/backup/restore.ts';
import { type Folder, type FolderFile, folderIn, nameIn } from './folder.ts';
import type { ImportRun } from './import-run.ts';

/** The folders and files at the top of a backup, of either version. */
const OF_A_BACKUP = /^((pages|archives|content|text|originals|unreadable)\/|(index\.html|rules\.json)$)/;

export const isBackupIndex = (path: string): boolean => nameIn(path) === BACKUP_INDEX;

/** The files of the backup that has this index, in a ZIP or unpacked. */
export function pathsOfBackup(folder: Folder, index: string): string[] {
  const root = folderIn(index);
  return [...folder.keys()].filter(
    (path) => path === index || (path.startsWith(root) && OF_A_BACKUP.test(path.slice(root.length))),
  );
}

export async function importBackup(folder: Folder, index: string, file: string, run: ImportRun): Promise<void> {
  const files = new Map<string, BackedUpFile>();
  for (const path of pathsOfBackup(folder, index)) {
    const given = folder.get(path);
    if (given) files.set(path.slice(folderIn(index).length), given.zipped ?? unzipped(given));
  }
  const { items, seriesAdded, rules } = await restore(files, {
    signal: run.signal,
    onProgress: (done, total) => run.onProgress?.({ file, done, total }),
  });
  for (const item of items) run.report.items.push({ file, ...item });
  run.report.seriesAdded += seriesAdded;
  run.report.ruleFiles.push({ file, text: rules });
}

function unzipped(file: FolderFile): BackedUpFile {
  return { bytes: file.bytes, read: async () => (await file.read()).bytes() };
}
