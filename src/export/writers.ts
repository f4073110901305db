import type { Archive, Format, Writer, Written } from '../model/archive/archive.ts';

/** Each file is named after its format, and is loaded when it is first asked for. */
const WRITERS = import.meta.glob<Writer>(['./formats/*.ts', '!**/*.test.ts'], { import: 'write' });

export async function writeFormat(format: Format, archive: Archive): Promise<Written & { extension: string }> {
  const write = await WRITERS[`./formats/${format}.ts`]?.();
  if (!write) throw new Error(`There is no file src/export/formats/${format}.ts.`);
  const written = await write(archive);
  // A text comes in a ZIP when it has images.
  return { ...written, extension: written.file.type === 'application/zip' ? 'zip' : format };
}
