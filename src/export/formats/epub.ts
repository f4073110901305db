import type { Archive, Written } from '../../model/archive/archive.ts';
import { writeBook } from '../epub/epub.ts';

/** A book of one chapter. */
export async function write(archive: Archive): Promise<Written> {
  const { meta, assets } = archive;
  const cover = meta.cover ? assets.values().find(({ url }) => url === meta.cover)?.body : undefined;
  const { file, problemsByChapter } = await writeBook(meta, cover, [{ archive, title: meta.title, url: meta.url }]);
  return { file, problems: problemsByChapter.flat() };
}
