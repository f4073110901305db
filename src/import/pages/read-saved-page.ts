import { lengthOf, PARAGRAPH } from '../../extract/article/prose.ts';
import { decodePage } from '../../fetch/decode-page.ts';
import type { Asset } from '../../model/archive/asset.ts';
import { ImportError, type Remark } from '../../model/library/imported.ts';
import { LIMITS } from '../../model/limits.ts';
import type { SaveMode } from '../../model/rules/plan.ts';
import type { FileSource } from '../../model/save.ts';
import { MEGABYTE } from '../../model/rules/settings.ts';
import { nameIn, pathFrom } from '../folder.ts';
import { type Content, type FileLocation, type Importer, isMarkup } from '../importer.ts';
import { type FindPart, gatherParts, parse } from './gather-parts.ts';
import { liftEmbedded } from './lift-embedded.ts';
import { isMhtml, readMhtml } from './mhtml.ts';
import { readOwnFile } from './own-file.ts';
import { declaredInPage, firstOf, recordedBeside, recordedInPage, type RecordedOrigin } from './recorded-origin.ts';

export interface SavedPage {
  source: FileSource;
  mode: SaveMode;
  title: string;
  isOurs: boolean;
  /** Whether the program that saved it recorded its address. */
  hasRecordedAddress: boolean;
  /** It has no content, and only leads elsewhere. WebScrapBook saves a bookmark like that. */
  isOnlyRedirect: boolean;
  /** The paths of the other files that it is made of. */
  parts: string[];
  remark?: Remark;
}

/** Where "Webpage, Complete" puts a page's files. */
const IN_COMPANION_FOLDER = /(?:src|href)="(?:\.\/)?[^"/:]+_files\//;
const HTML_TAG = /<(!doctype html|html|head|body|title|meta|h1|div|p)\b/i;
const OTHER_XML = /^\s*(<\?xml.*?>\s*)?(<!--.*?-->\s*)*<(!doctype svg|svg|rss|feed|opml|rdf:RDF)\b/is;

export const htmlImporter: Importer = {
  evidence: 'syntax',
  recognises: (start) => isMarkup(start) && HTML_TAG.test(start) && !OTHER_XML.test(start),
  read: readHtmlPage,
};

export const mhtmlImporter: Importer = { evidence: 'signature', recognises: isMhtml, read: readMhtmlPage };

/** The page that only lists the others in a ZIP of ours. */
export const ownIndexImporter: Importer = {
  evidence: 'signature',
  recognises: (start) => isMarkup(start) && start.includes('<meta name="stillpage:index"'),
  read: () => Promise.resolve({ entries: [] }),
};

async function readHtmlPage(file: Blob, location: FileLocation): Promise<Content> {
  const { folder, path } = location;
  const beside = await recordedBeside(folder, path);
  const parts = new Set(beside && [beside.path]);
  let bytesLeft = LIMITS.importedParts * MEGABYTE;
  // `referrers` is the chain of files that led here. A file in it is not taken again, so loops end.
  const findFrom =
    (referrers: string[]): FindPart =>
    async (written) => {
      const found = pathFrom(folder, referrers.at(-1) ?? '', written);
      if (found === undefined || referrers.includes(found)) return undefined;
      const part = folder.get(found);
      if (!part || part.bytes > bytesLeft) return undefined;
      bytesLeft -= part.bytes;
      parts.add(found);
      // A damaged part is listed as missing.
      return part.read(LIMITS.importedParts * MEGABYTE).then(
        (body) => ({ body, find: findFrom([...referrers, found]) }),
        () => undefined,
      );
    };
  const page = await readPage(file, location, findFrom([path]), beside);
  const { source, title } = page;
  if (page.isOnlyRedirect) return { entries: [{ address: source.file.url, title, time: source.savedAt }] };
  const lacksFolder = parts.size === 0 && IN_COMPANION_FOLDER.test(await source.file.html.text());
  return { page: { ...page, parts: [...parts], remark: lacksFolder ? 'folder-missing' : page.remark } };
}

async function readMhtmlPage(file: Blob, location: FileLocation): Promise<Content> {
  const { page, date, parts } = await readMhtml(file);
  const findFrom =
    (referrers: Blob[]): FindPart =>
    (_, url) => {
      const part = parts.get(url);
      return Promise.resolve(
        part && !referrers.includes(part.body) ? { ...part, find: findFrom([...referrers, part.body]) } : undefined,
      );
    };
  return { page: await readPage(page.body, location, findFrom([page.body]), { url: page.url, savedAt: date }) };
}

async function readPage(
  file: Blob,
  location: FileLocation,
  find: FindPart,
  container?: RecordedOrigin,
): Promise<SavedPage> {
  const { html, encoding, embedded } = await decodeWithinLimits(file);
  const page = parse(html);
  const recorded = firstOf([container, recordedInPage(html, page)]);
  const { url: known, savedAt = new Date(location.modified).toISOString() } = firstOf([recorded, declaredInPage(page)]);
  const url = known ?? addressFromName(location.fullPath);
  const own = readOwnFile(html, page);
  const markup = new Blob([await gatherParts(page, url, find, embedded)]);
  return {
    source: { file: { html: markup, url, encoding }, embedded, savedAt, problems: own?.problems },
    mode: own?.mode ?? 'page',
    title: page.title,
    isOurs: own !== undefined,
    hasRecordedAddress: recorded.url !== undefined,
    isOnlyRedirect: isOnlyRedirect(page),
    parts: [],
    remark: known ? undefined : 'address-unknown',
  };
}

/** Pages with one address become versions of one another, so each `index.html` gets its folder's name too. */
function addressFromName(path: string): string {
  const names = path.split('/').slice(nameIn(path).startsWith('index.') ? -2 : -1);
  return `file:///${names.map(encodeURIComponent).join('/')}`;
}

function isOnlyRedirect(page: Document): boolean {
  const hasContent = page.body.querySelector('img, iframe, frame, svg') !== null || lengthOf(page.body) > PARAGRAPH;
  return !hasContent && page.querySelector('meta[http-equiv=refresh i][content*=url i]') !== null;
}

async function decodeWithinLimits(
  file: Blob,
): Promise<{ html: string; encoding: string; embedded: Map<string, Asset> }> {
  const fits = ({ size }: Blob): boolean => size <= LIMITS.importedMarkup * MEGABYTE;
  const { markup, embedded } = fits(file)
    ? { markup: file, embedded: new Map<string, Asset>() }
    : await liftEmbedded(file);
  if (!fits(markup)) throw new ImportError('too-large');
  const decoded = await decodePage(markup);
  const startTags = decoded.html.split(/<[a-z]/i, LIMITS.importedElements + 1).length;
  if (startTags > LIMITS.importedElements) throw new ImportError('too-large');
  return { ...decoded, embedded };
}
