import { Inflate } from 'fflate';

/** The most by which Deflate can shrink anything. */
const GREATEST_RATIO = 1032;
/** Each piece is inflated whole, so this one gives at most 17 MB. */
const PIECE_BYTES = 16_384;

/** The first bytes of deflated data. The work ends there, where `inflateSync` would go through all the rest. */
export async function inflateUpTo(deflated: Blob, most: number): Promise<Uint8Array<ArrayBuffer>> {
  // Deflate spends under two bytes on one, besides its tables.
  const packed = await deflated.slice(0, 2 * most + PIECE_BYTES).bytes();
  const inflated = new Uint8Array(Math.min(most, packed.length * GREATEST_RATIO));
  let filled = 0;
  const inflate = new Inflate((piece) => {
    const wanted = piece.subarray(0, inflated.length - filled);
    inflated.set(wanted, filled);
    filled += wanted.length;
  });
  for (let at = 0; at < packed.length && filled < most; at += PIECE_BYTES)
    inflate.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= deflated.size);
  return inflated.subarray(0, filled);
}
