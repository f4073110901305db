import type { Archive, Format, Writer } from '../model/archive.ts';
import type { Downloader } from '../model/asset.ts';
import { downloadCover } from './download-cover.ts';

/** The formats other than HTML, each loaded when it is first asked for. */
const WRITERS: Record<Exclude<Format, 'html'>, () => Promise<Writer>> = {
  zip: async () => (await import('./zip.ts')).writeZip,
  epub: async () => (await import('./epub/epub.ts')).writeEpub,
  cbz: async () => (await import('./cbz.ts')).writeCbz,
  md: async () => (await import('./markdown.ts')).writeMarkdown,
};

/** With `download`, a book gets the cover that a descriptor names even if the page does not show it. */
export async function writeFormat(
  format: keyof typeof WRITERS,
  archive: Archive,
  download?: Downloader,
): Promise<{ file: Blob; extension: string }> {
  const body = format === 'epub' && download ? await downloadCover(archive.meta, download) : undefined;
  const assets = body ? new Map(archive.assets).set('cover', { url: archive.meta.cover ?? '', body }) : archive.assets;
  const file = await (await WRITERS[format]())({ ...archive, assets });
  // Markdown comes in a ZIP when it has images.
  return { file, extension: file.type === 'application/zip' ? 'zip' : format };
}
