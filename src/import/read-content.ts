/** Tells the kind of a file from what is in it. Its name counts for nothing. */
import { decodePage } from '../fetch/decode-page.ts';
import { ImportError } from '../model/library/imported.ts';
import { LIMITS } from '../model/limits.ts';
import { MEGABYTE } from '../model/rules/settings.ts';
import { readZipDirectory } from '../store/zip/zip-directory.ts';
import { MOZILLA_LZ4, unpackMozillaLz4 } from './bookmarks/browser-tree.ts';
import type { Entry } from './bookmarks/entry.ts';
import { entriesInJson } from './bookmarks/json.ts';
import { entriesInLines } from './bookmarks/lines.ts';
import { entriesInMarkup, isBookmarksMarkup } from './bookmarks/markup.ts';
import { entriesInTable } from './bookmarks/table.ts';
import { type Folder, type FolderFile, folderOfZip } from './folder.ts';
import { isMhtml } from './pages/mhtml.ts';
import { type FileLocation, readHtmlPage, readMhtmlPage, type SavedPage } from './pages/read-saved-page.ts';

export type Content = { zipped: Folder } | { page: SavedPage } | { entries: Entry[] };

const START_BYTES = 20_000;
/** The start of a ZIP, or of SingleFile's page that unpacks itself. */
const ZIP_START = /^PK\p{Cc}{2}|<html data-sfz[\s>]/u;
/** Books and office documents are ZIPs too. */
const DOCUMENT_MARKS = ['mimetype', '[Content_Types].xml', 'META-INF/MANIFEST.MF'];
/** Marks the page that only lists the others in a ZIP of ours. */
const OWN_INDEX = '<meta name="stillpage:index"';
/** Also after a comment or a code fence, so that such a file is told what is wrong with it. */
const JSON_START = /^\s*((\/\/|```).*\s+)?[{[]/;
const MARKUP_START = /^\s*</;
const HTML_TAG = /<(!doctype html|html|head|body|title|meta|h1|div|p)\b/i;
const OTHER_XML = /^\s*(<\?xml.*?>\s*)?(<!--.*?-->\s*)*<(!doctype svg|svg|rss|feed|opml|rdf:RDF)\b/is;

/** A file in a ZIP that is too large to unpack is refused as what its start shows it to be. */
export async function wholeOf(given: FolderFile): Promise<Blob> {
  if (!given.zipped || given.bytes <= LIMITS.importedFile * MEGABYTE) return given.read();
  const start = await decoded(await given.start(START_BYTES));
  if (ZIP_START.test(start)) throw new ImportError('inner-zip-too-large');
  throw new ImportError(isBinary(start) ? 'unknown-kind' : 'too-large');
}

/** Rejects with an ImportError where the file is of no use. */
export async function readContent(file: Blob, location: FileLocation): Promise<Content> {
  // A ZIP is read from its end, so it may follow a page or a picture, as SingleFile's does.
  const directory = await readZipDirectory(file).catch((error: unknown) => {
    if (error instanceof ImportError) throw error;
  });
  if (directory && DOCUMENT_MARKS.some((name) => directory.has(name))) throw new ImportError('unknown-kind');
  if (directory?.size) return { zipped: folderOfZip(directory) };

  const start = await decoded(file.slice(0, START_BYTES));
  if (!start.trim()) throw new ImportError('empty');
  // It starts as a ZIP does, but has no directory at its end.
  if (ZIP_START.test(start)) throw new ImportError('damaged');
  const isLz4 = (await file.slice(0, MOZILLA_LZ4.length).text()) === MOZILLA_LZ4;
  const isMarkup = MARKUP_START.test(start);
  if (isBinary(start) && !isLz4) throw new ImportError('unknown-kind');
  if (file.size > LIMITS.importedFile * MEGABYTE) throw new ImportError('too-large');

  if (start.includes(OWN_INDEX)) return { entries: [] };
  if (isMhtml(start)) return { page: await readMhtmlPage(file, location) };
  if (isBookmarksMarkup(start)) return { entries: entriesInMarkup(await decoded(file)) };
  if (isMarkup && HTML_TAG.test(start) && !OTHER_XML.test(start))
    return contentOfPage(await readHtmlPage(file, location));
  if (isMarkup) throw new ImportError('unknown-kind');
  const text = await plainTextOf(isLz4 ? await unpackMozillaLz4(file) : file);
  const entries = JSON_START.test(text) ? entriesInJson(text) : (entriesInTable(text) ?? entriesInLines(text));
  if (!entries) throw new ImportError('unknown-kind');
  return { entries };
}

const isBinary = (start: string): boolean => start.includes('\0') && !MARKUP_START.test(start) && !isMhtml(start);

function contentOfPage(page: SavedPage): Content {
  const { source, title, isOnlyRedirect } = page;
  return isOnlyRedirect ? { entries: [{ address: source.file.url, title, time: source.savedAt }] } : { page };
}

async function decoded(file: Blob): Promise<string> {
  return (await decodePage(file)).html;
}

/** UTF-8 comes first, since a page's decoder would obey a `<meta charset>` that is only part of a bookmark's title. */
async function plainTextOf(file: Blob): Promise<string> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await file.bytes());
  } catch {
    return decoded(file);
  }
}
