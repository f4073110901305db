/**
 * Reads single files out of a ZIP on disk. fflate can only load the whole of one, or stream it by looking for
 * signatures, which a few gigabytes of compressed data hold by chance. Offsets are from sections 4.3 and 4.5.3 of
 * https://pkware.cachefly.net/webdocs/casestudies/APPNOTE.TXT
 */
import { ImportError } from '../../model/library/imported.ts';
import { LIMITS } from '../../model/limits.ts';
import { orNothing } from '../../model/or-nothing.ts';
import { MEGABYTE } from '../../model/rules/settings.ts';
import { freePath } from './free-path.ts';
import { inflateUpTo } from './inflate-up-to.ts';
import { type Decode, inUtf8, legacyDecoder } from './name-decoder.ts';

const SIGNATURE = { end: 0x06054b50, zip64Locator: 0x07064b50, entry: 0x02014b50 };
const BYTES = { end: 22, longestComment: 0xffff, zip64Locator: 20, zip64End: 56, entry: 46, localHeader: 30 };
/** A kilobyte for each of the most files. No more is read, whatever the ZIP states. */
const LONGEST_DIRECTORY = LIMITS.zippedFiles * 1024;
const METHOD = { stored: 0, deflated: 8 };
const ENCRYPTED = 1;
const FIELD = { zip64: 1, unicodePath: 0x7075 };
/** A version and a checksum come before the name in that field. */
const UNICODE_PATH_START = 5;
const SEE_ZIP64 = 0xffffffff;

export interface ZippedFile {
  /** As the ZIP states it. */
  bytes: number;
  crc: number;
  /** Milliseconds since 1970. */
  modified: number;
  /** Why it cannot be read. */
  obstacle?: 'locked' | 'zip-method';
  /** Rejects as soon as the file turns out to have another size than is stated. */
  read(): Promise<Uint8Array<ArrayBuffer>>;
  /** Unpacks only this many of its first bytes. */
  start(bytes: number): Promise<Uint8Array<ArrayBuffer>>;
}

interface Listed {
  name: Uint8Array;
  /** Absent where the name is not in UTF-8. */
  path?: string;
  file: ZippedFile;
}

/** By path. */
export type ZipDirectory = Map<string, ZippedFile>;

/** Unpacks nothing. Rejects with an ImportError past the limits, and with another if this is no whole ZIP. */
export async function readZipDirectory(zip: Blob): Promise<ZipDirectory> {
  const { start, length } = await placeOfDirectory(zip);
  const entries = await viewOf(zip.slice(start, start + Math.min(length, LONGEST_DIRECTORY)));
  const listed: Listed[] = [];
  let bytes = 0;
  // The entries are counted, since some programs let the stated count wrap around at 65,536.
  for (let at = 0; at < length;) {
    if (entries.getUint32(at, true) !== SIGNATURE.entry) throw new RangeError('The directory is damaged.');
    if (listed.length >= LIMITS.zippedFiles) throw new ImportError('zip-too-many-files');
    const entry = new DataView(entries.buffer, at);
    const nameBytes = entry.getUint16(28, true);
    const name = new Uint8Array(entries.buffer, at + BYTES.entry, nameBytes);
    const file = fileOf(entry, zip);
    listed.push({ name, path: inUtf8(name) ?? unicodePathOf(entry), file });
    bytes += file.bytes;
    at += BYTES.entry + nameBytes + entry.getUint16(30, true) + entry.getUint16(32, true);
  }
  if (bytes > LIMITS.unpackedZip * MEGABYTE) throw new ImportError('zip-too-large');
  return byPath(listed);
}

/** Two entries may have one name, and both are kept. */
function byPath(listed: Listed[]): ZipDirectory {
  const directory: ZipDirectory = new Map();
  let decode: Decode | undefined;
  const legacyNames = listed.filter(({ path }) => path === undefined).map(({ name }) => name);
  for (const { name, path = (decode ??= legacyDecoder(legacyNames))(name), file } of listed)
    directory.set(freePath(path.replaceAll('\\', '/').normalize(), directory), file);
  return directory;
}

/** Info-ZIP, WinRAR and others add the name in UTF-8: section 4.6.9. */
function unicodePathOf(entry: DataView): string | undefined {
  const field = orNothing(() => extraFieldOf(entry, FIELD.unicodePath));
  return field && inUtf8(new Uint8Array(field.buffer, field.byteOffset, field.byteLength).subarray(UNICODE_PATH_START));
}

async function placeOfDirectory(zip: Blob): Promise<{ start: number; length: number }> {
  const tail = await viewOf(zip.slice(-BYTES.zip64Locator - BYTES.end - BYTES.longestComment));
  let end = tail.byteLength - BYTES.end;
  // Without the signature, this runs off the start and throws.
  while (tail.getUint32(end, true) !== SIGNATURE.end) end--;
  const locator = end - BYTES.zip64Locator;
  if (locator < 0 || tail.getUint32(locator, true) !== SIGNATURE.zip64Locator)
    return { start: tail.getUint32(end + 16, true), length: tail.getUint32(end + 12, true) };
  const at = uint64(tail, locator + 8);
  const zip64End = await viewOf(zip.slice(at, at + BYTES.zip64End));
  return { start: uint64(zip64End, 48), length: uint64(zip64End, 40) };
}

function fileOf(entry: DataView, zip: Blob): ZippedFile {
  const method = entry.getUint16(10, true);
  const { bytes, packedBytes, offset } = sizesIn(entry);
  const start: ZippedFile['start'] = async (most) => {
    const header = await viewOf(zip.slice(offset, offset + BYTES.localHeader));
    const first = offset + BYTES.localHeader + header.getUint16(26, true) + header.getUint16(28, true);
    const packed = zip.slice(first, first + packedBytes);
    return method === METHOD.stored ? packed.slice(0, most).bytes() : inflateUpTo(packed, most);
  };
  return {
    bytes,
    crc: entry.getUint32(16, true),
    modified: timeOf(entry.getUint16(14, true), entry.getUint16(12, true)),
    obstacle: obstacleOf(entry.getUint16(8, true), method),
    start,
    async read() {
      const content = await start(bytes + 1);
      if (content.length !== bytes) throw new RangeError('The file does not have its stated size.');
      return content;
    },
  };
}

function obstacleOf(flags: number, method: number): ZippedFile['obstacle'] {
  if (flags & ENCRYPTED) return 'locked';
  return Object.values(METHOD).includes(method) ? undefined : 'zip-method';
}

/** ZIP64 moves any of these to an extra field, in this order. */
function sizesIn(entry: DataView): Record<'bytes' | 'packedBytes' | 'offset', number> {
  let moved = 0;
  const numberAt = (place: number): number => {
    const stated = entry.getUint32(place, true);
    return stated === SEE_ZIP64 ? uint64(extraFieldOf(entry, FIELD.zip64), 8 * moved++) : stated;
  };
  return { bytes: numberAt(24), packedBytes: numberAt(20), offset: numberAt(42) };
}

function extraFieldOf(entry: DataView, id: number): DataView {
  const first = entry.byteOffset + BYTES.entry + entry.getUint16(28, true);
  const fields = new DataView(entry.buffer, first, entry.getUint16(30, true));
  let at = 0;
  // Without such a field, this runs off the end and throws.
  while (fields.getUint16(at, true) !== id) at += 4 + fields.getUint16(at + 2, true);
  return new DataView(entry.buffer, first + at + 4, fields.getUint16(at + 2, true));
}

const viewOf = async (part: Blob): Promise<DataView> => new DataView(await part.arrayBuffer());

const uint64 = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

/** A ZIP has local times, in the bit fields of MS-DOS. */
function timeOf(date: number, time: number): number {
  const [year, month, day] = [1980 + (date >> 9), (date >> 5) & 15, date & 31];
  return new Date(year, month - 1, day, time >> 11, (time >> 5) & 63, (time & 31) * 2).getTime();
}
