import { zlibSync } from 'fflate';

const SIGNATURE = 0x77_4f_46_46;
const HEADER_BYTES = 44;
const ENTRY_BYTES = 20;

const padded = (length: number): number => Math.ceil(length / 4) * 4;

/** Packs a font as https://www.w3.org/TR/WOFF/. WOFF 2 would be a fifth smaller and take twenty times as long. */
export function woffOf(sfnt: Uint8Array): Blob {
  const source = new DataView(sfnt.buffer, sfnt.byteOffset);
  const count = source.getUint16(4);
  const header = new DataView(new ArrayBuffer(HEADER_BYTES + count * ENTRY_BYTES));
  const tables: Uint8Array<ArrayBuffer>[] = [];
  let [offset, sfntSize] = [header.byteLength, 12 + count * 16];
  for (let index = 0; index < count; index++) {
    const [tag = 0, checksum = 0, start = 0, length = 0] = [0, 4, 8, 12].map((field) =>
      source.getUint32(12 + index * 16 + field),
    );
    const plain = sfnt.subarray(start, start + length);
    const packed = zlibSync(plain, { level: 9 });
    const data = packed.length < length ? packed : plain;
    [tag, offset, data.length, length, checksum].forEach((value, field) =>
      header.setUint32(HEADER_BYTES + index * ENTRY_BYTES + field * 4, value),
    );
    const table = new Uint8Array(padded(data.length));
    table.set(data);
    tables.push(table);
    offset += table.length;
    sfntSize += padded(length);
  }
  [SIGNATURE, source.getUint32(0), offset, count << 16, sfntSize].forEach((value, field) =>
    header.setUint32(field * 4, value),
  );
  return new Blob([header, ...tables], { type: 'font/woff' });
}
