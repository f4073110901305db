import { latin1toString } from '@exodus/bytes/single-byte.js';
import type { Asset } from '../../model/archive/asset.ts';
import { orNothing } from '../../model/or-nothing.ts';

/** The start of a picture's or a font's address, where it is loaded from. */
const EMBEDDED = /(?:\bsrc=|url\()(?:["']|&quot;)?(data:((?:image|font)\/[\w.+-]+);base64,)/g;
const NOT_BASE64 = /[^A-Za-z\d+/=]/g;
const SHORTEST_LIFTED = 4000;

/**
 * Takes the embedded pictures and fonts out of a large file, and leaves made-up addresses in their place. In the
 * markup, each would be copied at every step of the cleaning.
 */
export async function liftEmbedded(file: Blob): Promise<{ markup: Blob; embedded: Map<string, Asset> }> {
  // A character for each byte, so that the file's encoding does not matter yet, and places in both agree.
  const text = latin1toString(await file.bytes());
  const embedded = new Map<string, Asset>();
  const pieces: BlobPart[] = [];
  let done = 0;
  for (const { 0: opening, 1: scheme = '', 2: type, index } of text.matchAll(EMBEDDED)) {
    const start = index + opening.length;
    NOT_BASE64.lastIndex = start;
    const end = NOT_BASE64.exec(text)?.index ?? text.length;
    // An address that goes on in another line, or with an escape, is left for the browser to read.
    const isWhole = /^(["')>]| \w|&quot;)/.test(text.slice(end, end + 6));
    if (!isWhole || end - start < SHORTEST_LIFTED) continue;
    const bytes = orNothing(() => Uint8Array.fromBase64(text.slice(start, end)));
    if (!bytes) continue;
    const address = `https://embedded.invalid/${embedded.size}`;
    embedded.set(address, { url: '', body: new Blob([bytes], { type }) });
    pieces.push(file.slice(done, start - scheme.length), address);
    done = end;
  }
  return { markup: new Blob([...pieces, file.slice(done)]), embedded };
}
