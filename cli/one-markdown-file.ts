import path from 'node:path';
import { unzipSync } from 'fflate';

const SUBTYPES: Record<string, string> = { jpg: 'jpeg', svg: 'svg+xml' };

/** Markdown with images comes as a ZIP. Where the user asked for one text file, the images go inside it. */
export function oneMarkdownFile(zip: Uint8Array): Buffer {
  const files = Object.entries(unzipSync(zip));
  let text = Buffer.from(files.find(([name]) => name.endsWith('.md'))?.[1] ?? []).toString();
  for (const [name, bytes] of files.filter(([other]) => !other.endsWith('.md'))) {
    const extension = path.extname(name).slice(1);
    const address = `data:image/${SUBTYPES[extension] ?? extension};base64,${Buffer.from(bytes).toString('base64')}`;
    text = text.replaceAll(`](${name}`, `](${address}`).replaceAll(`src="${name}"`, `src="${address}"`);
  }
  return Buffer.from(text);
}
