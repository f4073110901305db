import { fileName } from '../../src/export/file-name.ts';
import { fileOf } from '../../src/export/packed-file.ts';
import { extensionOf, type Format } from '../../src/model/archive/archive.ts';
import { SaveError } from '../../src/model/failure.ts';
import { holdsMarks, type Marks } from '../../src/model/marks/marks.ts';
import type { PackedArchive } from '../../src/model/archive/packed-archive.ts';
import type { WrittenFile } from '../../src/model/save.ts';
import type { Settings } from '../../src/model/rules/settings.ts';
import { writerChannel } from '../../src/platform/engine-channel.ts';
import { loadArchive } from '../../src/store/library/archives.ts';
import { withOffscreen } from '../offscreen-document.ts';

/** An archive as a file. The same archive, format and marks give the same bytes. A PDF is always itself. */
export async function writeFile(
  packed: PackedArchive,
  format: Format,
  settings: Pick<Settings, 'fileName'>,
  given?: Marks,
): Promise<WrittenFile> {
  const marks = holdsMarks(format) ? given : undefined;
  const isPdf = packed.record.meta.type !== undefined;
  const needsNoWriter = isPdf || (format === 'html' && !marks);
  const { file, extension, problems } = needsNoWriter
    ? { file: (await fileOf(packed)).file, extension: extensionOf(packed.record.meta), problems: [] }
    : await withOffscreen((ready) => ready.then(() => writerChannel.call('write', { packed, format, marks })));
  return { file, fileName: fileName(settings.fileName, packed.record.meta, extension), problems };
}

/** A stored archive, ready for the writer of this format. */
export async function keptArchive(id: number, format: Format): Promise<PackedArchive> {
  // A copy of version 1 may still be one file. If the disk has no room for its parts, the writer does without them.
  if (format !== 'html')
    await withOffscreen((ready) => ready.then(() => writerChannel.call('splitOldCopies', [id]))).catch(console.error);
  const packed = await loadArchive(id);
  if (!packed) throw new SaveError('not-kept');
  return packed;
}
