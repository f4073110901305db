import { fileName } from '../../src/export/file-name.ts';
import type { MarkWords } from '../../src/export/marks/mark-words.ts';
import { fileOf } from '../../src/export/packed-file.ts';
import { extensionOf, type Format } from '../../src/model/archive/archive.ts';
import { traitsOf } from '../../src/model/archive/format-traits.ts';
import { SaveError } from '../../src/model/failure.ts';
import { holdsMarks, type Marks } from '../../src/model/marks/marks.ts';
import type { PackedArchive } from '../../src/model/archive/packed-archive.ts';
import type { FileForm, WrittenFile } from '../../src/model/save.ts';
import type { Settings } from '../../src/model/rules/settings.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { interfaceWords } from '../../src/platform/interface-words.ts';
import { loadArchive } from '../../src/store/library/archives.ts';
import { fileMarksOfVersion } from '../../src/store/library/marks.ts';
import { planFor } from '../rules/plan-for.ts';
import { withDeadline } from '../save/deadline.ts';
import { callOffscreen } from '../offscreen-document.ts';

/** An archive as a file. The same archive, format, marks and words give the same bytes. A PDF is always itself. */
export async function writeFile(
  packed: PackedArchive,
  format: Format,
  settings: Settings,
  given?: Marks,
  words: MarkWords = interfaceWords(),
): Promise<WrittenFile> {
  const marks = holdsMarks(format) ? given : undefined;
  const isPdf = packed.record.meta.type !== undefined;
  const needsNoWriter = isPdf || (traitsOf(format).isKeptForm && !marks);
  const { file, extension, problems } = needsNoWriter
    ? { file: (await fileOf(packed)).file, extension: extensionOf(packed.record.meta), problems: [] }
    : await withDeadline(settings, undefined, ({ overdue }) =>
        untilAborted(callOffscreen('write', { packed, format, marks, words }), overdue),
      );
  return { file, fileName: fileName(settings.fileName, packed.record.meta, extension), problems };
}

export async function keptArchive(id: number | undefined): Promise<PackedArchive> {
  const packed = id === undefined ? undefined : await loadArchive(id);
  if (!packed) throw new SaveError('not-kept');
  return packed;
}

/** A version's file, named as the rules for its site say. With `withMarks` it carries those of its page. */
export async function writeVersion(
  id: number,
  { format, withMarks }: FileForm,
  words?: MarkWords,
): Promise<WrittenFile> {
  const packed = await keptArchive(id);
  const { settings } = await planFor(packed.record.meta.url);
  const marks = withMarks ? await fileMarksOfVersion(id) : undefined;
  return writeFile(packed, format, settings, marks, words);
}
