import { fileName } from '../../src/export/file-name.ts';
import { SaveError } from '../../src/model/failure.ts';
import { contentOf } from '../../src/model/archive/packed-archive.ts';
import type { WrittenFile } from '../../src/model/save.ts';
import { liftStorageLimit } from '../../src/platform/browser-differences.ts';
import { libraryChannel } from '../../src/platform/library-channel.ts';
import { loadOutline } from '../../src/store/library/archives.ts';
import { downloadWritten } from '../deliver/downloads/download-copy.ts';
import { keptArchive, writeVersion } from '../deliver/write-file.ts';
import { planFor } from '../rules/plan-for.ts';
import { previewForCard } from './previews.ts';

export function serveLibrary(): void {
  libraryChannel.serve({
    async downloadVersion({ id, format, withMarks }) {
      const written = await (format === 'original' ? originalOf(id) : writeVersion(id, { format, withMarks }));
      return (await download(written, (await loadOutline(id))?.record.meta.url)).problems;
    },
    writeVersion: ({ id, ...form }) => writeVersion(id, form),
    download: async ({ content, fileName }) => void (await download({ file: content, fileName, problems: [] })),
    previewOf: previewForCard,
  });
  void liftStorageLimit();
}

async function download(written: WrittenFile, url = ''): Promise<WrittenFile> {
  return downloadWritten(written, { settings: (await planFor(url)).settings, isAttended: true });
}

/** Never cleaned, so it is named and typed as a file that no browser runs. */
async function originalOf(id: number): Promise<WrittenFile> {
  const packed = await keptArchive(id);
  const { original, meta } = packed.record;
  if (!original) throw new SaveError('not-kept');
  const file = contentOf(packed, original.checksum, 'text/plain');
  return { file, fileName: fileName('{date} {title}', meta, 'txt'), problems: [] };
}
