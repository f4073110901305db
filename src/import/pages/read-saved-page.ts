import { withoutFragment } from '../../model/address/fragment.ts';
import { lengthOf, PARAGRAPH } from '../../extract/article/prose.ts';
import { decodePage } from '../../fetch/decode-page.ts';
import type { Asset } from '../../model/archive/asset.ts';
import { ImportError } from '../../model/library/imported.ts';
import { LIMITS } from '../../model/limits.ts';
import type { SaveMode } from '../../model/rules/plan.ts';
import type { FileSource, Markup } from '../../model/save.ts';
import { MEGABYTE } from '../../model/rules/settings.ts';
import { pathFrom } from '../folder.ts';
import { type Content, type FileLocation, type Importer, isMarkup } from '../importer.ts';
import { type FindPart, gatherParts, parse } from './gather-parts.ts';
import { liftEmbedded } from './lift-embedded.ts';
import { isMhtml, type MhtmlPart, readMhtml } from './mhtml.ts';
import { isOwnFile, readOwnFile } from './own-file.ts';
import { firstOf, recordedBeside, recordedInPage, type RecordedOrigin } from './recorded-origin.ts';
import { addressFromName, addressOfItsOwn, declaredAddress } from './unrecorded-address.ts';

export interface SavedPage {
  source: FileSource;
  mode: SaveMode;
  title: string;
  isOurs: boolean;
  /** Who says where it is from: the program that saved it, the page itself, or nobody. Then its bytes give the address. */
  addressFrom: 'program' | 'page' | 'bytes';
  /** The paths of the other files that it is made of. */
  parts: string[];
  /** It names files in a browser's folder that did not come with it. */
  lacksFolder?: boolean;
}

/** A page's markup, with what the file or folder around it gives. */
interface Contained {
  markup: Blob;
  find: FindPart;
  origin?: RecordedOrigin;
  hasEveryBackground?: boolean;
}

type ReadPage = SavedPage & {
  source: { file: Markup };
  /** It has no content, and only leads elsewhere. WebScrapBook saves a bookmark like that. */
  isOnlyRedirect: boolean;
};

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
  const page = await readPage(file, location, { markup: file, find: findFrom([path]), origin: beside });
  const { source, title } = page;
  if (page.isOnlyRedirect) return { entries: [{ address: source.file.url, title, time: source.savedAt }] };
  const lacksFolder = parts.size === 0 && IN_COMPANION_FOLDER.test(await source.file.html.text());
  return { page: { ...page, parts: [...parts], lacksFolder } };
}

async function readMhtmlPage(file: Blob, location: FileLocation): Promise<Content> {
  const { page, url, date, parts, hasEveryBackground } = await readMhtml(file);
  const findFrom =
    (referrers: MhtmlPart[]): FindPart =>
    (written, address) => {
      const inMessage = withoutFragment(URL.parse(written, referrers.at(-1)?.url)?.href ?? '');
      const part = parts.get(address) ?? parts.get(inMessage);
      return Promise.resolve(
        part && !referrers.includes(part) ? { ...part, find: findFrom([...referrers, part]) } : undefined,
      );
    };
  const contained = { markup: page.body, find: findFrom([page]), origin: { url, savedAt: date }, hasEveryBackground };
  return { page: await readPage(file, location, contained) };
}

async function readPage(file: Blob, location: FileLocation, contained: Contained): Promise<ReadPage> {
  const { html, encoding, embedded } = await decodeWithinLimits(contained.markup);
  const page = parse(html);
  const recorded = firstOf([contained.origin, recordedInPage(html, page)]);
  const savedAt = recorded.savedAt ?? new Date(location.modified).toISOString();
  const own = isOwnFile(page) ? readOwnFile(html, page, savedAt) : undefined;
  const { url, addressFrom } = await addressOf(file, location, page, recorded.url);
  const gathered = await gatherParts(page, url, contained.find, embedded);
  return {
    source: {
      file: { html: new Blob([gathered.html]), url, encoding },
      embedded,
      neverShown: contained.hasEveryBackground ? gathered.unsavedBackgrounds : undefined,
      savedAt,
      isUndated: recorded.savedAt === undefined,
      address: own?.address,
      problems: own?.problems,
      marks: own?.marks,
    },
    mode: own?.mode ?? 'page',
    title: page.title,
    isOurs: own !== undefined,
    addressFrom,
    isOnlyRedirect: isOnlyRedirect(page),
    parts: [],
  };
}

async function addressOf(
  file: Blob,
  { path }: FileLocation,
  page: Document,
  recorded: string | undefined,
): Promise<Pick<SavedPage, 'addressFrom'> & { url: string }> {
  // A path on somebody's disk may have held any number of pages. In a file of ours it is the library's own address.
  if (recorded && (isOwnFile(page) || !recorded.startsWith('file:'))) return { url: recorded, addressFrom: 'program' };
  const declared = recorded ? undefined : declaredAddress(page);
  if (declared) return { url: declared, addressFrom: 'page' };
  return { url: await addressOfItsOwn(file, recorded ?? addressFromName(path)), addressFrom: 'bytes' };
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
