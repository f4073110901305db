import type { Archive, Written } from '../../model/archive/archive.ts';
import { writeHtml } from '../html.ts';

export async function write(archive: Archive): Promise<Written> {
  return { file: await writeHtml(archive), problems: [] };
}
