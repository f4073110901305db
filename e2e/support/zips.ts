import zlib from 'node:zlib';

export interface Packed {
  packed: Buffer;
  /** The size to state. */
  bytes: number;
  method: number;
}

export const stored = (content: string | Buffer): Packed => {
  const packed = Buffer.from(content);
  return { packed, bytes: packed.length, method: 0 };
};

/** A start and then so many megabytes of one character, deflated without ever being held whole. */
export function swollen(start: string, megabytes: number, filler = ' '): Packed {
  const piece = (content: Buffer) => zlib.deflateRawSync(content, { finishFlush: zlib.constants.Z_FULL_FLUSH });
  const megabyte = piece(Buffer.alloc(2 ** 20, filler));
  const pieces = [piece(Buffer.from(start)), ...Array<Buffer>(megabytes).fill(megabyte), zlib.deflateRawSync('')];
  return { packed: Buffer.concat(pieces), bytes: start.length + megabytes * 2 ** 20, method: 8 };
}

/** Little-endian numbers, each given with its width in bytes. */
const numbers = (...fields: [width: number, value: number][]) =>
  Buffer.concat(
    fields.map(([width, value]) => {
      const field = Buffer.alloc(8);
      field.writeBigUInt64LE(BigInt(value));
      return field.subarray(0, width);
    }),
  );

/** A ZIP that states what it is told to, which no library would write. It has no checksums. */
export function zipOf(files: Record<string, Packed>, { isZip64 = false } = {}): Buffer {
  const [bodies, records]: Buffer[][] = [[], []];
  const short = (value: number): [number, number] => [4, isZip64 ? 0xffffffff : value];
  let offset = 0;
  for (const [path, { packed, bytes, method }] of Object.entries(files)) {
    const name = Buffer.from(path);
    const extra = isZip64 ? numbers([2, 1], [2, 24], [8, bytes], [8, packed.length], [8, offset]) : Buffer.alloc(0);
    const shared = Buffer.concat([
      numbers([2, 45], [2, 0], [2, method], [2, 0], [2, 0x5821], [4, 0], short(packed.length), short(bytes)),
      numbers([2, name.length], [2, extra.length]),
    ]);
    const body = Buffer.concat([Buffer.from('PK\x03\x04'), shared, name, extra, packed]);
    const place = numbers([6, 0], [4, 0], short(offset));
    records.push(Buffer.concat([Buffer.from('PK\x01\x02-\0'), shared, place, name, extra]));
    bodies.push(body);
    offset += body.length;
  }
  const [directory, count] = [Buffer.concat(records), records.length];
  const zip64End = [
    Buffer.from('PK\x06\x06'),
    numbers([8, 44], [2, 45], [2, 45], [8, 0], [8, count], [8, count], [8, directory.length], [8, offset]),
    Buffer.from('PK\x06\x07'),
    numbers([4, 0], [8, offset + directory.length], [4, 1]),
  ];
  const end = numbers([4, 0], [2, count], [2, count], short(directory.length), short(offset), [2, 0]);
  return Buffer.concat([...bodies, directory, ...(isZip64 ? zip64End : []), Buffer.from('PK\x05\x06'), end]);
}
