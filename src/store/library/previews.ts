import type { Preview } from '../../model/library/preview.ts';
import { database, write } from '../database.ts';

export async function loadPreview(versionId: number): Promise<Preview | undefined> {
  return (await database()).get('previews', versionId);
}

/** Keeps nothing of a version that was deleted while it was being drawn. */
export function storePreview(versionId: number, preview: Preview): Promise<void> {
  return write(['pages', 'previews'], async (stores) => {
    const isListed = await stores.pages.index('version').count(versionId);
    if (isListed) await stores.previews.put(preview, versionId);
  });
}
