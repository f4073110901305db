import { safeName } from '../../src/export/file-name.ts';
import { withLocalLinks } from '../../src/export/local-links.ts';
import { dataUrlOf } from '../../src/export/pictures.ts';
import { INDEX_NAME, missingChapter, seriesIndex } from '../../src/export/series-pages.ts';
import { chapterNumberIn } from '../../src/extract/chapter-number.ts';
import { isFailure } from '../../src/model/asset.ts';
import { addressKey } from '../../src/model/library-page.ts';
import { isComplete } from '../../src/model/problem.ts';
import type { Series, SeriesKind } from '../../src/model/series.ts';
import { MEGABYTE } from '../../src/model/settings.ts';
import { writerChannel } from '../../src/platform/export-channel.ts';
import { pageDownloader } from '../network/page-downloader.ts';
import { gatherChapters, type GatheredChapter } from './gather-chapters.ts';
import { type SeriesFolder, seriesFolder } from './series-folder.ts';

const MAX_COVER_BYTES = 10 * MEGABYTE;
const COVER_PATIENCE_MS = 30_000;

/** Writes the files, and marks each chapter that is now on disk as `written`. */
type SeriesWriter = (series: Series, chapters: GatheredChapter[], folder: SeriesFolder) => Promise<void>;

const WRITERS: Record<SeriesKind, SeriesWriter> = {
  pages: writeLinkedPages,
  articles: writeLinkedPages,
  epub: writeOneBook,
  cbz: writeComicBooks,
};

/** Brings a series' folder up to date, and gives the series as it then stands. Needs the offscreen document. */
export async function writeSeries(stored: Series): Promise<Series> {
  const chapters = await gatherChapters(stored);
  const folder = seriesFolder(stored);
  const series =
    stored.kind === 'epub' ? { ...stored, coverImage: stored.coverImage ?? (await coverOf(stored)) } : stored;
  if (chapters.some(({ copy }) => copy)) await WRITERS[series.kind](series, chapters, folder);
  const outcome = {
    downloadId: await folder.finish(chapters),
    failed: chapters.filter(({ failure }) => failure).length,
    incomplete: chapters.filter(({ copy }) => copy && !isComplete(copy.problems)).length,
  };
  return { ...series, chapters: chapters.map(({ url, title, written }) => ({ url, title, written })), outcome };
}

async function writeLinkedPages(series: Series, chapters: GatheredChapter[], folder: SeriesFolder): Promise<void> {
  const nameOf = ({ copy, stem, written }: GatheredChapter): string | undefined =>
    copy ? `${stem}.html` : written?.name;
  const names = new Map<string, string | undefined>([[addressKey(series.url), INDEX_NAME]]);
  for (const chapter of chapters) {
    for (const url of [chapter.copy?.meta.url, chapter.url]) if (url) names.set(addressKey(url), nameOf(chapter));
  }
  for (const chapter of chapters) {
    if (!chapter.copy) continue;
    const html = withLocalLinks(await chapter.copy.html.text(), (url) => names.get(addressKey(url)));
    const file = new Blob([html], { type: 'text/html' });
    await folder.writeChapter(chapter, `${chapter.stem}.html`, file, () => Promise.resolve(file));
  }
  const entries = chapters.map((chapter) => ({ ...chapter, title: chapter.heading, name: nameOf(chapter) }));
  await folder.write(INDEX_NAME, seriesIndex(series, entries));
}

async function writeOneBook(series: Series, chapters: GatheredChapter[], folder: SeriesFolder): Promise<void> {
  const { url, title, author, language, coverImage } = series;
  const book = await writerChannel.call('writeBook', {
    work: { url, title, author, language },
    cover: coverImage === undefined ? undefined : await (await fetch(coverImage)).blob(),
    chapters: chapters.map((chapter) => ({
      ...(chapter.copy ?? missingChapter({ ...chapter, title: chapter.heading })),
      title: chapter.heading,
      url: chapter.url,
    })),
  });
  const name = `${safeName(title) || 'Book'}.epub`;
  await folder.write(name, book);
  for (const chapter of chapters) chapter.written = chapter.copy && { name, signature: chapter.copy.checksum };
}

async function writeComicBooks(series: Series, chapters: GatheredChapter[], folder: SeriesFolder): Promise<void> {
  for (const [index, chapter] of chapters.entries()) {
    const { copy, heading, stem } = chapter;
    if (!copy) continue;
    const meta = {
      ...copy.meta,
      title: heading,
      series: series.title,
      chapter: copy.meta.chapter ?? chapterNumberIn(chapter.title) ?? String(index + 1),
      author: series.author ?? copy.meta.author,
      language: series.language ?? copy.meta.language,
    };
    const make = async (): Promise<Blob> => (await writerChannel.call('write', { ...copy, meta, format: 'cbz' })).file;
    await folder.writeChapter(chapter, `${stem}.cbz`, new Blob([copy.checksum]), make);
  }
}

async function coverOf({ url, cover }: Series): Promise<string | undefined> {
  if (!cover) return undefined;
  const request = { url: cover, kind: 'image', referrer: new URL('/', url).href, maxBytes: MAX_COVER_BYTES } as const;
  const image = await pageDownloader(url)(request, AbortSignal.timeout(COVER_PATIENCE_MS));
  return isFailure(image) ? undefined : dataUrlOf(image.body);
}
