/** The one way in for files of every kind. It needs a DOM, so it runs in a page of the extension. */
import { type ImportedItem, ImportError } from '../model/library/imported.ts';
import { type Folder, folderIn, folderOf, type GivenFile, nameIn } from './folder.ts';
import { importBackup, isBackupIndex, pathsOfBackup } from './import-backup.ts';
import { importBookmarks } from './import-bookmarks.ts';
import { type ImportOptions, type ImportReport, type ImportRun, refusalFrom } from './import-run.ts';
import { keepPage } from './keep-page.ts';
import type { SavedPage } from './pages/read-saved-page.ts';
import { readContent } from './read-content.ts';

/** A ZIP of saved pages may hold ZIPs that are pages. */
const DEEPEST_ZIP = 2;

/** The import of the files that were given, or of those in one ZIP. */
interface FolderImport {
  folder: Folder;
  /** The ZIPs that it is in, outermost first. */
  zips: string[];
  /** The files that have turned out to be parts of something else. */
  usedAsParts: Set<string>;
  /** In a ZIP, the folders that hold one page each. What else is in them and of no use by itself is the page's. */
  pageFolders: string[];
}

/** Never rejects: whatever fails is an item of the report. */
export async function importFiles(files: GivenFile[], options: ImportOptions): Promise<ImportReport> {
  const run: ImportRun = { ...options, report: { items: [], queued: 0, seriesAdded: 0, ruleFiles: [] } };
  await importFolder(folderOf(files), [], run);
  return run.report;
}

async function importFolder(folder: Folder, zips: string[], run: ImportRun): Promise<void> {
  const current: FolderImport = { folder, zips, usedAsParts: new Set(), pageFolders: [] };
  const refusals = new Map<string, ImportedItem>();
  const paths = [...folder.keys()].filter((path) => !folder.get(path)?.isAside).sort(containersFirst);
  for (const [done, path] of paths.entries()) {
    if (run.signal?.aborted) break;
    if (current.usedAsParts.has(path)) continue;
    const file = [...zips, path].join('/');
    run.onProgress?.({ file, done, total: paths.length });
    await importFile(path, current, run).catch((error: unknown) => refusals.set(path, { file, ...refusalFrom(error) }));
  }
  // Reported last, since a later file may show that a refused one is its part.
  for (const [path, refusal] of refusals) {
    const isPartOfPage = current.usedAsParts.has(path) || (isOfNoUse(refusal) && isInPageFolder(path, current));
    if (!isPartOfPage) run.report.items.push(refusal);
  }
}

/** What names other files comes before them: a backup's index, then by depth, and in a folder its index page. */
function containersFirst(one: string, other: string): number {
  const depthOf = (path: string): number => (isBackupIndex(path) ? 0 : path.split('/').length);
  const isIndexPage = (path: string): boolean => /^index\.x?html?$/.test(nameIn(path));
  return depthOf(one) - depthOf(other) || Number(isIndexPage(other)) - Number(isIndexPage(one));
}

const isOfNoUse = ({ reason }: ImportedItem): boolean => reason === 'unknown-kind' || reason === 'empty';

const isInPageFolder = (path: string, { pageFolders }: FolderImport): boolean =>
  pageFolders.some((root) => path.startsWith(root));

async function importFile(path: string, current: FolderImport, run: ImportRun): Promise<void> {
  const { folder, zips, usedAsParts } = current;
  const file = [...zips, path].join('/');
  const given = folder.get(path);
  if (!given) return;
  if (isBackupIndex(path)) {
    for (const part of pathsOfBackup(folder, path)) if (part !== path) usedAsParts.add(part);
    return importBackup(folder, path, zips.at(-1) ?? file, run);
  }
  const content = await readContent(given, { folder, path, modified: given.modified });
  if ('zipped' in content) return importZip(content.zipped, [...zips, path], run);
  if ('page' in content) return importPage(content.page, path, current, run);
  if (content.entries.length === 0 && zips.length === 0) throw new ImportError('empty');
  for (const part of content.parts ?? []) usedAsParts.add(part);
  return importBookmarks(content.entries, file, run);
}

/** A ZIP with nothing of use in it gets one message, and not one for each of its files. */
async function importZip(folder: Folder, zips: string[], run: ImportRun): Promise<void> {
  if (zips.length > DEEPEST_ZIP) throw new ImportError('zip-too-deep');
  const { items, ruleFiles } = run.report;
  const [itemsBefore, backupsBefore] = [items.length, ruleFiles.length];
  await importFolder(folder, zips, run);
  if (!items.slice(itemsBefore).every(isOfNoUse) || ruleFiles.length > backupsBefore || run.signal?.aborted) return;
  items.length = itemsBefore;
  throw new ImportError('unknown-kind');
}

async function importPage(page: SavedPage, path: string, current: FolderImport, run: ImportRun): Promise<void> {
  const isIndexOfZip = current.zips.length > 0 && page.addressFrom === 'program' && nameIn(path).startsWith('index.');
  if (isIndexOfZip) current.pageFolders.push(folderIn(path));
  for (const part of partsOf(page, path, current.folder)) current.usedAsParts.add(part);
  const file = (isIndexOfZip ? current.zips : [...current.zips, path]).join('/');
  const outcome = await keepPage(page, run).catch(refusalFrom);
  run.report.items.push({ file, kind: 'page', title: page.title, url: page.source.file.url, ...outcome });
}

/** The files that a page names, and all the rest in the folder that a browser made for them. */
function partsOf({ parts }: SavedPage, path: string, folder: Folder): string[] {
  const stem = path.replace(/\.\w+$/, '');
  // `Page_files` is `Page-Dateien` or `Page.files` in other languages. A folder `Pages` is the user's own.
  const isCompanion = (name: string): boolean =>
    name.endsWith('_files/') || (name.startsWith(stem) && /^[_.-]\p{L}+\//u.test(name.slice(stem.length)));
  const companions = [...new Set(parts.map(folderIn))].filter((name) => name !== folderIn(path) && isCompanion(name));
  if (companions.length === 0) return parts;
  return [...parts, ...folder.keys().filter((other) => companions.some((name) => other.startsWith(name)))];
}
