import { unzipSync } from 'fflate';
import type { Page } from 'playwright';

/** All that some bytes hold as text, with ZIPs unpacked and `data:` addresses decoded, at any depth. */
export function allTextIn(bytes: Buffer): string {
  if (bytes.subarray(0, 4).toString('latin1') === 'PK\x03\x04')
    return Object.entries(unzipSync(bytes))
      .map(([name, inner]) => `${name}\n${allTextIn(Buffer.from(inner))}`)
      .join('\n');
  const text = bytes.toString();
  const embedded = Array.from(text.matchAll(/;base64,([\w+/=]+)/g), ([, data]) =>
    allTextIn(Buffer.from(data, 'base64')),
  );
  return [text, ...embedded].join('\n');
}

/** The same for every key and value in the database. */
export async function allTextStored(page: Page) {
  const pieces = await page.evaluate(async () => {
    const resultOf = (request: IDBRequest) =>
      new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const found: Blob[] = [];
    const gather = (value) => {
      if (
        value instanceof Blob ||
        value instanceof ArrayBuffer ||
        ArrayBuffer.isView(value) ||
        typeof value === 'string'
      )
        found.push(new Blob([value as BlobPart]));
      else if (value && typeof value === 'object')
        (value instanceof Map ? [...value] : Object.values(value)).forEach(gather);
    };
    const database: IDBDatabase = await resultOf(indexedDB.open('stillpage'));
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name).objectStore(name);
      gather(await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]));
    }
    database.close();
    return Promise.all(found.map(async (blob) => (await blob.bytes()).toBase64()));
  });
  return pieces.map((piece) => allTextIn(Buffer.from(piece, 'base64'))).join('\n');
}
