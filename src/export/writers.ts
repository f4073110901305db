import type { Archive, Format, Writer } from '../model/archive.ts';

/** The formats other than HTML, each loaded when it is first asked for. */
const WRITERS: Record<Exclude<Format, 'html'>, () => Promise<Writer>> = {
  zip: async () => (await import('./zip.ts')).writeZip,
  epub: async () => (await import('./epub/epub.ts')).writeEpub,
  cbz: async () => (await import('./cbz.ts')).writeCbz,
  md: async () => (await import('./markdown.ts')).writeMarkdown,
};

export async function writeFormat(
  format: keyof typeof WRITERS,
  archive: Archive,
): Promise<{ file: Blob; extension: string }> {
  const file = await (await WRITERS[format]())(archive);
  // Markdown comes in a ZIP when it has images.
  return { file, extension: file.type === 'application/zip' ? 'zip' : format };
}
