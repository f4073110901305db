import { fileName } from '../../src/export/file-name.ts';
import { SaveError } from '../../src/model/failure.ts';
import { contentOf } from '../../src/model/archive/packed-archive.ts';
import { liftStorageLimit } from '../../src/platform/browser-differences.ts';
import { libraryChannel } from '../../src/platform/library-channel.ts';
import { loadSettings } from '../../src/platform/stored-settings.ts';
import { downloadFile } from '../deliver/download-file.ts';
import { keptArchive } from '../deliver/write-file.ts';
import { deliverKept } from '../save/save.ts';
import { servePreviews } from './previews.ts';
import { catchUp } from './upkeep.ts';

export function serveLibrary(): void {
  libraryChannel.serve({
    async downloadVersion({ id, format, withMarks }) {
      if (format === 'original') return downloadOriginal(id).then(() => []);
      return (await deliverKept(id, { format, withMarks, destination: 'downloads', unattended: false })).problems;
    },
    writeVersion: ({ id, ...form }) => deliverKept(id, { ...form, destination: 'caller', unattended: true }),
    download: (file) => download(file.content, file.fileName),
  });
  servePreviews();
  void liftStorageLimit();
  void catchUp();
}

async function download(content: Blob, name: string): Promise<void> {
  await downloadFile(content, name, { ask: (await loadSettings()).askWhereToSave || undefined });
}

/** Never cleaned, so it is named and typed as a file that no browser runs. */
async function downloadOriginal(id: number): Promise<void> {
  const packed = await keptArchive(id, 'html');
  const { original, meta } = packed.record;
  if (!original) throw new SaveError('not-kept');
  await download(contentOf(packed, original.checksum, 'text/plain'), fileName('{date} {title}', meta, 'txt'));
}
