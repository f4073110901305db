import { type FolderFile, folderOf, folderOfZip } from '../../src/import/folder.ts';
import { readZipDirectory } from '../../src/store/zip/zip-directory.ts';
import type { OffscreenHandlers } from '../../src/platform/offscreen-channel.ts';

const OWN_COMMENT = /<!--\s+Saved with Stillpage\s/;
const EDGE_BYTES = 8192;

export const sharedFiles = {
  async importShared({ name, file }) {
    const page = await pageIn(name, file).catch(() => undefined);
    if (!page || !OWN_COMMENT.test(await textOf(page.start(EDGE_BYTES)))) return 'passed';
    // A file that a sync tool is still writing would become a version with half of the page.
    const end = await textOf(page.read().then((whole) => whole.slice(-EDGE_BYTES)));
    if (!end.includes('</html>')) return 'refused';
    const { importFiles } = await import('../../src/import/import-files.ts');
    const { items } = await importFiles([{ path: name, file }], { fetchesBookmarks: false });
    if (items.some(({ status }) => status === 'refused')) return 'refused';
    return items.some(({ status }) => status === 'added') ? 'added' : 'passed';
  },
} satisfies OffscreenHandlers;

async function pageIn(name: string, file: File): Promise<FolderFile | undefined> {
  if (/\.zip$/i.test(name)) return folderOfZip(await readZipDirectory(file)).get('index.html');
  return folderOf([{ path: 'index.html', file }]).get('index.html');
}

/** Empty where the file cannot be read. */
function textOf(reading: Promise<Blob>): Promise<string> {
  return reading.then((part) => part.text()).catch(() => '');
}
