import { collapseSpace, textOf } from '../../extract/text.ts';
import { publicAddress } from '../../model/address/address-tokens.ts';
import type { Problem } from '../../model/archive/problem.ts';
import { languageTag } from '../language.ts';
import { xmlCharacters } from '../markup.ts';
import { padded } from '../numbering.ts';
import { zipContainer } from '../zip-container.ts';
import {
  type BookDetails,
  chapterFile,
  CONTAINER,
  type ContentsEntry,
  contentsFile,
  coverFile,
  lastSaved,
  packageFile,
} from './book-files.ts';
import { idGiver, linkChapters } from './book-links.ts';
import { bookPictures } from './book-pictures.ts';
import stylesheet from './book.css?raw';
import { type Chapter, type ChapterSource, makeChapter } from './chapter.ts';
import { drawCover } from './cover.ts';

const EPUB_TYPE = 'application/epub+zip';

/** An EPUB 3 of any number of chapters, which are read one at a time. */
export async function writeBook(
  details: BookDetails,
  coverImage: Blob | undefined,
  sources: Iterable<ChapterSource> | AsyncIterable<ChapterSource>,
): Promise<{ file: Blob; problemsByChapter: Problem[][] }> {
  const pictures = bookPictures();
  const chapters: Chapter[] = [];
  for await (const source of sources) {
    const path = `chapter-${padded(chapters.length, 0)}.xhtml`;
    chapters.push(await makeChapter({ ...source, title: titleOf(source) }, path, pictures));
  }
  const book = {
    ...details,
    url: publicAddress(details.url),
    title: titleOf(details),
    author: printable(details.author),
    series: printable(details.series),
    language: languageTag(details.language) ?? chapters.find(({ language }) => language)?.language,
  };
  const byline = book.author || (URL.parse(book.url)?.hostname ?? '');
  const cover = (coverImage && (await pictures.add(coverImage))) ?? (await pictures.add(drawCover(book.title, byline)));
  const idOf = idGiver();
  linkChapters(chapters, idOf);
  const contents = chapters.flatMap((chapter) => [
    { ...chapter, href: chapter.path },
    ...(chapters.length === 1 ? sectionsOf(chapter, idOf) : []),
  ]);
  const isRightToLeft = chapters.every(({ rightToLeft }) => rightToLeft);

  const files = [
    { path: 'package.opf', body: packageFile(book, chapters, pictures.all(), cover) },
    { path: 'contents.xhtml', body: contentsFile(book, contents, isRightToLeft) },
    { path: 'cover.xhtml', body: coverFile(book, cover) },
    { path: 'book.css', body: stylesheet },
    ...chapters.map((chapter) => ({ path: chapter.path, body: chapterFile(chapter) })),
    ...pictures.all(),
  ];
  const file = await zipContainer(
    [
      { path: 'mimetype', body: EPUB_TYPE, stored: true },
      { path: 'META-INF/container.xml', body: CONTAINER },
      ...files.map(({ path, body }) => ({ path: `EPUB/${path}`, body })),
    ],
    EPUB_TYPE,
    lastSaved(chapters),
  );
  return { file, problemsByChapter: chapters.map(({ problems }) => problems) };
}

function sectionsOf({ root, path, title, url }: Chapter, idOf: (target: Element) => string): ContentsEntry[] {
  return [...root.querySelectorAll('h1, h2')]
    .filter((heading) => textOf(heading) && textOf(heading) !== title)
    .map((heading) => ({ title: textOf(heading), url: '', under: url, href: `${path}#${idOf(heading)}` }));
}

const printable = (text = ''): string => collapseSpace(xmlCharacters(text));

/** A book and its chapters may not go without a title. */
function titleOf({ title, url }: { title: string; url: string }): string {
  return printable(title) || publicAddress(url) || 'Untitled';
}
