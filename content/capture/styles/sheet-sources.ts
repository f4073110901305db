import { decodeStylesheet } from '../../../src/fetch/decode-stylesheet.ts';
import { isFailure } from '../../../src/model/archive/asset.ts';
import type { SheetFile } from '../../../src/model/archive/snapshot.ts';
import { orNothing } from '../../../src/model/or-nothing.ts';
import { fetchAsPage } from '../network/fetch-as-page.ts';

/** The source is nearly always in the cache. Where it is slow to come, the CSSOM will do. */
const SOURCE_PATIENCE_MS = 2000;

/** Reads each sheet's file once. The document's own are asked for at once, to be there when the walk is over. */
export function sheetSources(): (url: string) => Promise<SheetFile> {
  const sources = new Map<string, Promise<SheetFile>>();
  const sourceOf = (url: string): Promise<SheetFile> => sources.getOrInsertComputed(url, read);
  for (const sheet of document.styleSheets)
    if (sheet.href && isReadable(sheet) && sheet.cssRules.length > 0) void sourceOf(sheet.href);
  return sourceOf;
}

export function isReadable(sheet: CSSStyleSheet): boolean {
  return Boolean(orNothing(() => sheet.cssRules));
}

async function read(url: string): Promise<SheetFile> {
  const fetched = await fetchAsPage(
    { url, kind: 'stylesheet', loadedByPage: true },
    AbortSignal.timeout(SOURCE_PATIENCE_MS),
  );
  if (isFailure(fetched)) return { text: '', finalUrl: url };
  const { body, url: finalUrl, referrerPolicy } = fetched;
  return { text: await decodeStylesheet(body, document.characterSet), finalUrl, referrerPolicy };
}
