import type { ChapterSource } from '../../src/export/epub/chapter.ts';
import { archiveOfCopy } from '../../src/export/stored-copy.ts';
import { writeFormat } from '../../src/export/writers.ts';
import type { Archive } from '../../src/model/archive.ts';
import { type StoredChapter, type StoredCopy, writerChannel } from '../../src/platform/export-channel.ts';

export function serveExports(): void {
  writerChannel.serve({
    write: async (request) => writeFormat(request.format, await archiveOf(request)),
    async writeBook({ work, cover, chapters }) {
      const { writeBook } = await import('../../src/export/epub/epub.ts');
      return writeBook(work, cover, oneAtATime(chapters));
    },
  });
}

function archiveOf({ html, meta, problems = [] }: StoredCopy): Promise<Archive> {
  return archiveOfCopy(html, { meta, problems });
}

async function* oneAtATime(chapters: StoredChapter[]): AsyncGenerator<ChapterSource> {
  for (const { title, url, under, ...copy } of chapters) yield { title, url, under, archive: await archiveOf(copy) };
}
