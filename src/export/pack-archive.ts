import pLimit from 'p-limit';
import { isToken, replaceTokens, splitAtTokens, tokenMaker } from '../archive/asset-tokens.ts';
import { escapeText } from '../archive/html/escape.ts';
import { gistOf, readArchive } from '../archive/read-archive.ts';
import { parseCopy } from '../archive/reading/parse-copy.ts';
import { modeInProvenance, splitAtProvenance } from '../archive/provenance.ts';
import type { Archive } from '../model/archive/archive.ts';
import type { Asset } from '../model/archive/asset.ts';
import { sha256 } from '../model/archive/checksum.ts';
import { withoutTokens } from '../model/address/address-tokens.ts';
import type { Passage } from '../model/automatic/comparison.ts';
import { type ArchiveRecord, contentOf, type PackedArchive } from '../model/archive/packed-archive.ts';

/** More than the longest novels have. The archive holds the rest, but a search does not find it. */
export const SEARCHED_CHARACTERS = 5_000_000;
const BASE64_GROWTH = 4 / 3;
const READ_AT_ONCE = 8;
/** Fingerprints without it left out much of a page, so they must equal none of today's. */
const FINGERPRINT_EDITION = '2:';

/** Takes apart an archive whose `html` is that of its file, provenance included. Needs a DOM. */
export async function packArchive(archive: Archive, original?: Blob): Promise<PackedArchive> {
  const checksumOf = checksums();
  const assets = [...archive.assets.values()];
  const { markup, insertions } = withoutInsertions(archive);
  const bodies = [markup, ...assets.map(({ body }) => body), ...(original ? [original] : [])];
  const [content, { paragraphs, passages }] = await Promise.all([
    Promise.all(bodies.map(async (body) => [await checksumOf(body), body] as const)),
    parseCopy(archive).then((copy) => readArchive(copy, archive.meta.title)),
  ]);
  const parts = {
    markup: await checksumOf(markup),
    assets: await Promise.all(
      assets.map(async ({ url, body, served }) => ({
        checksum: await checksumOf(body),
        served: served && (await checksumOf(served)),
        type: body.type,
        url: keptAddress(url),
      })),
    ),
    insertions,
  };
  const sizeOf = (inserted: number | string): number =>
    typeof inserted === 'string' ? inserted.length : (assets[inserted]?.body.size ?? 0) * BASE64_GROWTH;
  const identities = pictureIdentities([...archive.assets.keys()], parts.assets);
  const record: ArchiveRecord = {
    ...parts,
    meta: archive.meta,
    original: original && { checksum: await checksumOf(original), type: original.type },
    bytes: Math.round(insertions.reduce((sum, [, inserted]) => sum + sizeOf(inserted), markup.size)),
    signature: await sha256(JSON.stringify(parts)),
    fingerprints: await fingerprintsOf(passages, identities),
  };
  const text = paragraphs.join('\n').slice(0, SEARCHED_CHARACTERS);
  const [textFingerprint] = await fingerprintsOf(
    passages.filter(({ kind }) => kind !== 'picture'),
    identities,
  );
  return { record, details: { text, textFingerprint, problems: archive.problems }, content: new Map(content) };
}

/** The archive that the writers take: with tokens for its assets, and without provenance. Of a PDF, its text. */
export async function unpackArchive(packed: PackedArchive): Promise<Archive> {
  const { meta, markup, assets, insertions } = packed.record;
  if (meta.type) return { html: asParagraphs(packed.details.text), assets: new Map(), meta, problems: [] };
  const nextToken = tokenMaker();
  const named = assets.map(({ checksum, type, url }): [string, Asset] => [
    nextToken(),
    { url, body: contentOf(packed, checksum, type) },
  ]);
  const bytes = await contentOf(packed, markup).bytes();
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  let html = '';
  let done = 0;
  for (const [offset, inserted] of insertions) {
    if (typeof inserted === 'string') continue;
    html += decoder.decode(bytes.subarray(done, offset)) + named[inserted]?.[0];
    done = offset;
  }
  html += decoder.decode(bytes.subarray(done));
  const mode = modeInProvenance(insertions.map(([, inserted]) => inserted).join(''));
  return { html, assets: new Map(named), meta, problems: packed.details.problems, mode };
}

function asParagraphs(text: string): string {
  return text
    .split('\n')
    .map((line) => `<p>${escapeText(line)}</p>`)
    .join('');
}

/** The markup without its provenance and its assets' tokens, and the byte offsets at which those go back in. */
function withoutInsertions({ html, assets }: Archive): { markup: Blob } & Pick<ArchiveRecord, 'insertions'> {
  const places = new Map(
    Array.from(assets.keys(), (token, place) => [token, place] as const).filter(([token]) => isToken(token)),
  );
  const encoder = new TextEncoder();
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  const insertions: ArchiveRecord['insertions'] = [];
  let offset = 0;
  for (const [index, stretch] of splitAtProvenance(html).entries()) {
    const isProvenance = index % 2 === 1;
    for (const piece of isProvenance ? [stretch] : splitAtTokens(stretch)) {
      const inserted = isProvenance ? piece : places.get(piece);
      if (inserted !== undefined) {
        insertions.push([offset, inserted]);
        continue;
      }
      const bytes = encoder.encode(piece);
      pieces.push(bytes);
      offset += bytes.length;
    }
  }
  return { markup: new Blob(pieces), insertions };
}

type PictureIdentities = (source: string) => [kept: string, served: string];

/** Names a picture by its bytes, as kept and as served. Two pictures that share a name are one, perhaps shrunk. */
export function pictureIdentities(tokens: string[], assets: ArchiveRecord['assets']): PictureIdentities {
  const byToken = new Map(tokens.map((token, place) => [token, assets[place]]));
  const kept = (token: string): string => byToken.get(token)?.checksum ?? '';
  const served = (token: string): string => byToken.get(token)?.served ?? kept(token);
  return (source) => [replaceTokens(source, kept), replaceTokens(source, served)];
}

/** Of all but the adverts: with the pictures as kept, and as served. */
async function fingerprintsOf(passages: Passage[], identitiesOf: PictureIdentities): Promise<string[]> {
  const [kept, served]: [string[], string[]] = [[], []];
  for (const passage of passages) {
    if (passage.isAdvert) continue;
    const identities = passage.source === undefined ? [] : identitiesOf(passage.source);
    kept.push(gistOf(passage, identities[0]));
    served.push(gistOf(passage, identities[1]));
  }
  const distinct = new Set([kept.join('\0'), served.join('\0')]);
  return Promise.all(Array.from(distinct, async (text) => FINGERPRINT_EDITION + (await sha256(text))));
}

type ChecksumOf = (body: Blob) => Promise<string>;

/** Reads each Blob once, and only a few at a time. */
function checksums(): ChecksumOf {
  const known = new Map<Blob, Promise<string>>();
  const limit = pLimit(READ_AT_ONCE);
  return (body) => known.getOrInsertComputed(body, () => limit(sha256, body));
}

/** A data: URL would be the asset a second time. */
function keptAddress(url: string): string {
  return /^https?:/.test(url) ? withoutTokens(url) : '';
}
