/** The HTML file of a packed archive, and the way back from it. Neither needs a DOM. */
import pLimit from 'p-limit';
import { bodyOfDataUrl, dataUrlOf } from '../archive/data-url.ts';
import { type ArchiveRecord, contentOf, type PackedArchive } from '../model/archive/packed-archive.ts';

const READ_AT_ONCE = 8;
/** From this length an address goes into a Blob of its own, which the browser may keep on disk. */
const LONG_ADDRESS = 1_000_000;

export interface PackedFile {
  file: Blob;
  /** How many bytes each asset takes in the file. */
  lengths: number[];
}

/** The same bytes each time. */
export async function fileOf(packed: PackedArchive): Promise<PackedFile> {
  const { meta, markup, assets, insertions } = packed.record;
  if (insertions.length === 0) return { file: contentOf(packed, markup, meta.type ?? 'text/html'), lengths: [] };
  const lengths: number[] = [];
  const [bytes, addresses] = await Promise.all([
    contentOf(packed, markup).bytes(),
    pLimit(READ_AT_ONCE).map(assets, async ({ checksum, type }, place) => {
      const address = new TextEncoder().encode(await dataUrlOf(contentOf(packed, checksum, type)));
      lengths[place] = address.length;
      return address.length < LONG_ADDRESS ? address : new Blob([address]);
    }),
  ]);
  const pieces: BlobPart[] = [];
  let done = 0;
  for (const [offset, inserted] of insertions) {
    pieces.push(bytes.subarray(done, offset), typeof inserted === 'string' ? inserted : (addresses[inserted] ?? ''));
    done = offset;
  }
  return { file: new Blob([...pieces, bytes.subarray(done)], { type: 'text/html' }), lengths };
}

/** Cuts a file at the places that its record gives. The content is by checksum, but has not been checked against it. */
export function contentOfFile(
  file: Uint8Array<ArrayBuffer>,
  lengths: number[],
  { markup, assets, insertions }: ArchiveRecord,
): Map<string, Blob> {
  const content = new Map<string, Blob>();
  const pieces: BlobPart[] = [];
  let [read, insertedBytes] = [0, 0];
  for (const [offset, inserted] of insertions) {
    const start = offset + insertedBytes;
    const length = typeof inserted === 'string' ? new TextEncoder().encode(inserted).length : (lengths[inserted] ?? 0);
    pieces.push(file.subarray(read, start));
    read = start + length;
    insertedBytes += length;
    const checksum = typeof inserted === 'string' ? undefined : assets[inserted]?.checksum;
    if (checksum === undefined || content.has(checksum)) continue;
    const body = bodyOfDataUrl(new TextDecoder().decode(file.subarray(start, read)));
    if (body) content.set(checksum, body);
  }
  return content.set(markup, new Blob([...pieces, file.subarray(read)]));
}
