import path from 'node:path';
import { unzipSync } from 'fflate';

const SUBTYPES: Record<string, string> = { jpg: 'jpeg', svg: 'svg+xml' };

/** A text with images comes as a ZIP. Where the user asked for one text file, the images go inside it. */
export function oneTextFile(zip: Uint8Array, format: string): Buffer {
  const files = Object.entries(unzipSync(zip));
  let text = Buffer.from(files.find(([name]) => name.endsWith(`.${format}`))?.[1] ?? []).toString();
  for (const [name, bytes] of files.filter(([other]) => !other.endsWith(`.${format}`))) {
    const extension = path.extname(name).slice(1);
    const address = `data:image/${SUBTYPES[extension] ?? extension};base64,${Buffer.from(bytes).toString('base64')}`;
    text = text.replaceAll(`](${name}`, `](${address}`).replaceAll(`src="${name}"`, `src="${address}"`);
  }
  return Buffer.from(text);
}
