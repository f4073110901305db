/** Tells the kind of a file from what is in it. Its name counts for nothing. */
import { decodePage } from '../fetch/decode-page.ts';
import { ImportError } from '../model/library/imported.ts';
import { LIMITS } from '../model/limits.ts';
import { MEGABYTE } from '../model/rules/settings.ts';
import { readZipDirectory } from '../store/zip/zip-directory.ts';
import { jsonImporter } from './bookmarks/json.ts';
import { linesImporter } from './bookmarks/lines.ts';
import { markupImporter } from './bookmarks/markup.ts';
import { mozillaLz4Importer } from './bookmarks/mozilla-lz4.ts';
import { tableImporter } from './bookmarks/table.ts';
import { type Folder, type FolderFile, folderOfZip } from './folder.ts';
import { type Content, EVIDENCE, type FileLocation, type Importer } from './importer.ts';
import { pdfImporter } from './pages/pdf.ts';
import { htmlImporter, mhtmlImporter, ownIndexImporter } from './pages/read-saved-page.ts';

/** In any order. */
export const IMPORTERS = [
  htmlImporter,
  jsonImporter,
  linesImporter,
  markupImporter,
  mhtmlImporter,
  mozillaLz4Importer,
  ownIndexImporter,
  pdfImporter,
  tableImporter,
];

const START_BYTES = 20_000;
/** The start of a ZIP, or of SingleFile's page that unpacks itself. */
const ZIP_START = /^PK\p{Cc}{2}|<html data-sfz[\s>]/u;
/** Books and office documents are ZIPs too. */
const DOCUMENT_MARKS = ['mimetype', '[Content_Types].xml', 'META-INF/MANIFEST.MF'];

/** A ZIP is a folder of more files, and any other file is an importer's. Rejects with an ImportError if it is of no use. */
export async function readContent(
  given: FolderFile,
  location: FileLocation,
  importers = IMPORTERS,
): Promise<Content | { zipped: Folder }> {
  const isTooLarge = given.bytes > LIMITS.importedFile * MEGABYTE;
  // A file that is too large to unpack is refused as what its start shows it to be.
  const file = isTooLarge && given.zipped ? undefined : await given.read();
  const zipped = file && (await folderInZip(file));
  if (zipped) return { zipped };

  const first = file?.slice(0, START_BYTES) ?? (await given.start(START_BYTES));
  const { html: start } = await decodePage(first);
  if (!start.trim()) throw new ImportError(file ? 'empty' : 'too-large');
  if (ZIP_START.test(start)) throw new ImportError(file ? 'damaged' : 'inner-zip-too-large');
  const importer = importerFor(start, await first.bytes(), importers);
  if (importer && isTooLarge) throw new ImportError('too-large');
  const content = file && (await importer?.read(file, location));
  if (!content) throw new ImportError('unknown-kind');
  return content;
}

/** A ZIP is read from its end, so it may follow a page or a picture, as SingleFile's does. */
async function folderInZip(file: Blob): Promise<Folder | undefined> {
  const directory = await readZipDirectory(file).catch((error: unknown) => {
    if (error instanceof ImportError) throw error;
  });
  if (directory && DOCUMENT_MARKS.some((name) => directory.has(name))) throw new ImportError('unknown-kind');
  return directory?.size ? folderOfZip(directory) : undefined;
}

function importerFor(start: string, bytes: Uint8Array, importers: Importer[]): Importer | undefined {
  const willing = importers.filter((importer) => importer.recognises(start, bytes));
  const strongest = EVIDENCE.find((kind) => willing.some(({ evidence }) => evidence === kind));
  const [importer, rival] = willing.filter(({ evidence }) => evidence === strongest);
  if (rival) throw new Error(`Two importers recognise this file by its ${strongest}.`);
  return importer;
}
