import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { checkProperty, jumbleOf } from '../../testing/check-property.ts';
import { zipContainer } from '../../export/zip-container.ts';
import { readZipDirectory } from './zip-directory.ts';

/** Content may hold the signatures of a ZIP's own records. */
const content = jumbleOf(['PK\x01\x02', 'PK\x03\x04', 'PK\x05\x06', 'PK\x07\x08', '\0\0\0\0', 'text '], 30);
const path = jumbleOf(['a', 'é', '本', ' ', 'folder/'], 4).map((start) => `${start}.txt`);
const files = fc.dictionary(path, content, { maxKeys: 4, noNullPrototype: true });

async function read(zip) {
  const texts = Array.from(await readZipDirectory(zip), async ([name, file]) => [
    name,
    new TextDecoder().decode(await file.read()),
  ]);
  return Object.fromEntries(await Promise.all(texts));
}

const packed = (all, options = {}) =>
  zipSync(
    Object.fromEntries(Object.entries(all).map(([name, text]) => [name, new TextEncoder().encode(text)])),
    options,
  );

test('files come out of a ZIP as they went in, whether we wrote it or another program did', () =>
  checkProperty(
    fc.asyncProperty(files, fc.boolean(), content, async (all, stored, comment) => {
      const ours = await zipContainer(Object.entries(all).map(([name, body]) => ({ path: name, body, stored })));
      const other = packed(all, { level: stored ? 0 : 6, comment, extra: { 1234: new Uint8Array(3) } });
      expect([await read(ours), await read(new Blob([other]))]).toEqual([all, all]);
    }),
    100,
  ));

test('a damaged ZIP is refused, or gives no more than its size can hold', () =>
  checkProperty(
    fc.asyncProperty(files, fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1 }), async (all, damage) => {
      const bytes = packed(all);
      for (const [place, byte] of damage) bytes[place % bytes.length] = byte;
      const directory = await readZipDirectory(new Blob([bytes])).catch(() => new Map());
      for (const file of directory.values()) {
        const { buffer } = await file.read().catch(() => new Uint8Array());
        // Deflate shrinks by 1,032 to 1 at most.
        expect(buffer.byteLength).toBeLessThanOrEqual(bytes.length * 1032);
      }
    }),
    200,
  ));
