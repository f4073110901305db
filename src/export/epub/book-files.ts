import type { PageMeta } from '../../model/archive/archive.ts';
import type { ChapterLink } from '../../model/series/series.ts';
import { type Markup, markup, textElement } from '../markup.ts';
import { outline } from '../outline.ts';
import { strictUri } from './book-links.ts';
import type { BookPicture } from './book-pictures.ts';
import type { Chapter } from './chapter.ts';

/** The text files of a book. */

/** The address is also the book's identifier, so that a reading system takes a longer edition for the same book. */
export type BookDetails = Pick<PageMeta, 'title' | 'url' | 'author' | 'language' | 'published' | 'series'>;

export interface ContentsEntry extends ChapterLink {
  href: string;
}

const XML = markup`<?xml version="1.0" encoding="UTF-8"?>`;
const XHTML_TYPE = 'application/xhtml+xml';

export const CONTAINER = markup`${XML}
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
  <rootfiles><rootfile full-path="EPUB/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
`.source;

export function packageFile(
  book: BookDetails,
  chapters: Chapter[],
  pictures: BookPicture[],
  cover: BookPicture | undefined,
): string {
  const idOf = (path: string): string => path.replace(/\W/g, '-');
  const item = (path: string, type: string, properties?: string): Markup =>
    markup`  <item id="${idOf(path)}" href="${path}" media-type="${type}"${properties && markup` properties="${properties}"`}/>\n`;
  const isRightToLeft = chapters.every((chapter) => chapter.rightToLeft);
  const metadata = [
    textElement('dc:title', book.title),
    textElement('dc:language', book.language ?? 'und'),
    textElement('dc:creator', book.author),
    textElement('dc:date', /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])/.exec(book.published ?? '')?.[0]),
    textElement('dc:source', book.url),
    book.series && markup`  <meta property="belongs-to-collection">${book.series}</meta>\n`,
    // Reading systems from before EPUB 3 find the cover by this.
    cover && markup`  <meta name="cover" content="${idOf(cover.path)}"/>\n`,
  ];
  const items = [
    item('contents.xhtml', XHTML_TYPE, 'nav'),
    item('cover.xhtml', XHTML_TYPE),
    item('book.css', 'text/css'),
    chapters.map(({ path, root }) => item(path, XHTML_TYPE, root.querySelector('math') ? 'mathml' : undefined)),
    pictures.map((picture) => item(picture.path, picture.type, picture === cover ? 'cover-image' : undefined)),
  ];
  const spine = [
    'cover.xhtml',
    ...(chapters.length > 1 ? ['contents.xhtml'] : []),
    ...chapters.map(({ path }) => path),
  ];
  return markup`${XML}
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
  <dc:identifier id="id">${book.url || book.title}</dc:identifier>
  <meta property="dcterms:modified">${lastSaved(chapters).replace(/\.\d+/, '')}</meta>
${metadata}</metadata>
<manifest>
${items}</manifest>
<spine page-progression-direction="${isRightToLeft ? 'rtl' : 'default'}">
${spine.map((path) => markup`  <itemref idref="${idOf(path)}"/>\n`)}</spine>
</package>
`.source;
}

/** A book's date, which does not depend on when it is written. */
export function lastSaved(chapters: Chapter[]): string {
  return new Date(Math.max(0, ...chapters.map(({ meta }) => Date.parse(meta.savedAt)))).toISOString();
}

export function coverFile(book: BookDetails, cover: BookPicture | undefined): string {
  const content = cover ? markup`<img src="${cover.path}" alt="${book.title}"/>` : book.title;
  return xhtmlFile(book, markup`<div class="centered" epub:type="cover">${content}</div>`);
}

export function contentsFile(book: BookDetails, entries: ContentsEntry[], rightToLeft: boolean): string {
  const items = entries.map((entry) => ({ ...entry, content: markup`<a href="${entry.href}">${entry.title}</a>` }));
  return xhtmlFile(
    { ...book, rightToLeft },
    markup`<nav epub:type="toc"><h1>${book.title}</h1>${outline(items)}</nav>`,
  );
}

export function chapterFile(chapter: Chapter): string {
  const { root, meta, missing } = chapter;
  const url = URL.parse(meta.url);
  const source = url?.protocol.startsWith('http') ? markup`<a href="${strictUri(url)}">${meta.url}</a>` : meta.url;
  return xhtmlFile(
    chapter,
    markup`${{ source: new XMLSerializer().serializeToString(root) }}
<footer class="source" lang="en" dir="ltr">
<p>Saved from ${source} on ${meta.savedAt.slice(0, 10)}.</p>
${missing.map((line) => markup`<p>Missing: ${line}</p>\n`)}</footer>`,
  );
}

function xhtmlFile(
  { title, language = 'und', rightToLeft }: { title: string; language?: string; rightToLeft?: boolean },
  body: Markup,
): string {
  return markup`${XML}
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="${language}" xml:lang="${language}" dir="${rightToLeft ? 'rtl' : 'ltr'}">
<head><title>${title}</title><link rel="stylesheet" href="book.css"/></head>
<body>
${body}
</body>
</html>
`.source;
}
