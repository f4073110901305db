import type { ChapterSource } from '../../src/export/epub/chapter.ts';
import { unpackArchive } from '../../src/export/pack-archive.ts';
import { writeFormat } from '../../src/export/writers.ts';
import type { Archive } from '../../src/model/archive/archive.ts';
import { SaveError } from '../../src/model/failure.ts';
import { type BookChapter, type OffscreenHandlers } from '../../src/platform/offscreen-channel.ts';
import { loadArchive } from '../../src/store/library/archives.ts';
import { splitOldCopies } from '../../src/store/migrations/version-1/split-old-copies.ts';

export const writers = {
  async write({ packed, format, marks, words }) {
    const archive = await unpackArchive(packed);
    if (!marks) return writeFormat(format, archive);
    const { withMarks } = await import('../../src/export/marks/with-marks.ts');
    return writeFormat(format, withMarks(archive, marks, format, words));
  },
  async writeBook({ work, cover, chapters }) {
    const { writeBook } = await import('../../src/export/epub/epub.ts');
    return writeBook(work, cover, oneAtATime(chapters));
  },
  splitOldCopies,
} satisfies OffscreenHandlers;

async function* oneAtATime(chapters: BookChapter[]): AsyncGenerator<ChapterSource> {
  for (const chapter of chapters) {
    const { title, url, under } = chapter;
    yield { title, url, under, archive: await archiveOf(chapter) };
  }
}

async function archiveOf(chapter: BookChapter): Promise<Archive> {
  if ('standIn' in chapter) {
    const meta = { title: chapter.title, url: chapter.url, savedAt: new Date().toISOString(), encoding: 'UTF-8' };
    return { html: chapter.standIn, assets: new Map(), meta, problems: [] };
  }
  const packed = await loadArchive(chapter.archiveId);
  if (!packed) throw new SaveError('not-kept');
  return unpackArchive(packed);
}
