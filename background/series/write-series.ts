import { downloadCover } from '../../src/export/download-cover.ts';
import { safeName } from '../../src/export/file-name.ts';
import { linkKey, withLocalLinks } from '../../src/export/local-links.ts';
import { dataUrlOf } from '../../src/archive/data-url.ts';
import { fileOf } from '../../src/export/packed-file.ts';
import { chapterNavigation, INDEX_NAME, missingChapter, seriesIndex } from '../../src/export/series-pages.ts';
import { chapterNumberIn } from '../../src/extract/chapter-number.ts';
import { sha256 } from '../../src/model/archive/checksum.ts';
import { isComplete } from '../../src/model/archive/problem.ts';
import type { Series, SeriesChapter, SeriesKind } from '../../src/model/series/series.ts';
import { chapterSaves } from '../../src/store/tasks/tasks.ts';
import { keptArchive } from '../deliver/write-file.ts';
import { pageDownloader } from '../network/page-downloader.ts';
import { webTransport } from '../network/web-transport.ts';
import { callOffscreen } from '../offscreen-document.ts';
import { gatherChapters, type GatheredChapter } from './gather-chapters.ts';
import type { SeriesFolder } from './series-folder.ts';

/** Writes the files, marks each chapter that is now on disk as `written`, and adds to its problems what its file lacks. */
type SeriesWriter = (series: Series, chapters: GatheredChapter[], folder: SeriesFolder) => Promise<void>;

interface ChapterFile {
  name: string;
  signature: string;
  make: () => Promise<Blob>;
}

const WRITERS: Record<SeriesKind, SeriesWriter> = {
  pages: writeLinkedPages,
  articles: writeLinkedPages,
  epub: writeOneBook,
  cbz: writeComicBooks,
};

/** Brings a series' folder up to date, and gives the series as it then stands. */
export async function writeSeries(stored: Series, folder: SeriesFolder): Promise<Series> {
  const chapters = await gatherChapters(stored, await chapterSaves(stored.id));
  const hasCopies = chapters.some(({ copy }) => copy);
  const series = hasCopies && stored.kind === 'epub' ? await prepareBook(stored, chapters) : stored;
  if (hasCopies) await WRITERS[series.kind](series, chapters, folder);
  if (series.kind !== 'epub') await removeRenumbered(stored.chapters, chapters, folder);
  for (const { written, copy } of chapters)
    if (written && copy && !isComplete(copy.problems)) written.isIncomplete = true;
  const outcome = {
    downloadId: folder.downloadId,
    failed: chapters.filter(({ failure }) => failure).length,
    incomplete: chapters.filter(({ written }) => written?.isIncomplete).length,
  };
  return {
    ...series,
    chapters: chapters.map(({ url, title, under, savedAs, written }) => ({ url, title, under, savedAs, written })),
    outcome,
  };
}

/** Writes a chapter's file, unless the one on disk has this name and was made from the same things. */
async function writeChapter(
  chapter: GatheredChapter,
  folder: SeriesFolder,
  { name, signature, make }: ChapterFile,
): Promise<void> {
  const { written } = chapter;
  if (written?.name === name && written.signature === signature && !folder.lacks(name))
    return folder.keep?.(name, make);
  await folder.write(name, await make(), { overwrite: true });
  chapter.written = { name, signature };
}

async function removeRenumbered(before: SeriesChapter[], after: SeriesChapter[], folder: SeriesFolder): Promise<void> {
  // Many file systems take names that differ in case for one file.
  const current = new Set(after.map(({ written }) => written?.name.toLowerCase()));
  for (const { written } of before)
    if (written && !current.has(written.name.toLowerCase())) await folder.remove(written.name).catch(console.error);
}

async function writeLinkedPages(series: Series, chapters: GatheredChapter[], folder: SeriesFolder): Promise<void> {
  const entries = chapters.map((chapter) => ({
    ...chapter,
    title: chapter.heading,
    name: chapter.copy ? `${chapter.stem}.html` : chapter.written?.name,
  }));
  const names = new Map<string, string | undefined>([[linkKey(series.url), INDEX_NAME]]);
  for (const { copy, url, name } of entries) names.set(linkKey(copy?.meta.url ?? url), name).set(linkKey(url), name);
  for (const [index, chapter] of chapters.entries()) {
    const { copy, stem } = chapter;
    if (!copy) continue;
    // A copy's link to its own address is how it names its source.
    const nameFor = (url: string): string | undefined => (url === copy.meta.url ? undefined : names.get(linkKey(url)));
    const onward = series.kind === 'articles' ? chapterNavigation(series, entries[index - 1], entries[index + 1]) : '';
    const { file: html } = await fileOf(await keptArchive(copy.archiveId));
    const file = new Blob([withLocalLinks(await html.text(), nameFor), onward], { type: 'text/html' });
    await writeChapter(chapter, folder, {
      name: `${stem}.html`,
      signature: await sha256(file),
      make: () => Promise.resolve(file),
    });
  }
  await folder.write(INDEX_NAME, seriesIndex(series, entries), { overwrite: true });
}

/** Fetches the cover. A book that would lose a chapter becomes a new edition, so that the old file is not overwritten. */
async function prepareBook(series: Series, chapters: GatheredChapter[]): Promise<Series> {
  const cover = series.coverImage ? undefined : await downloadCover(series, pageDownloader(series.url, webTransport));
  const coverImage = cover ? await dataUrlOf(cover) : series.coverImage;
  return { ...series, coverImage, edition: losesChapters(chapters) ? series.edition + 1 : series.edition };
}

function losesChapters(chapters: GatheredChapter[]): boolean {
  return chapters.some(({ written, copy }) => written && !copy);
}

async function writeOneBook(series: Series, chapters: GatheredChapter[], folder: SeriesFolder): Promise<void> {
  const { url, title, author, language, coverImage, edition } = series;
  const book = await callOffscreen('writeBook', {
    work: { url, title, author, language },
    cover: coverImage === undefined ? undefined : await (await fetch(coverImage)).blob(),
    chapters: chapters.map((chapter) => ({
      ...(chapter.copy
        ? { archiveId: chapter.copy.archiveId }
        : { standIn: missingChapter({ ...chapter, title: chapter.heading }) }),
      title: chapter.heading,
      url: chapter.url,
      under: chapter.under,
    })),
  });
  const stem = `${safeName(title) || 'Book'}${edition > 1 ? ` (${edition})` : ''}`;
  // Only this series' own book is overwritten. Another, as of a forgotten series, may have chapters that this one lacks.
  const earlier = chapters.find(({ written }) => written)?.written?.name;
  const isOwn = earlier !== undefined && earlier.startsWith(stem) && !/[\\/]/.test(earlier) && !losesChapters(chapters);
  const name = await folder.write(isOwn ? earlier : `${stem}.epub`, book.file, { overwrite: isOwn });
  for (const [index, { copy }] of chapters.entries()) copy?.problems.push(...(book.problemsByChapter[index] ?? []));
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
    const make = async (): Promise<Blob> => {
      const kept = await keptArchive(copy.archiveId);
      const packed = { ...kept, record: { ...kept.record, meta } };
      const { file, problems } = await callOffscreen('write', { packed, format: 'cbz' });
      copy.problems.push(...problems);
      return file;
    };
    await writeChapter(chapter, folder, {
      name: `${stem}.cbz`,
      signature: await sha256(new Blob([copy.checksum])),
      make,
    });
  }
}
