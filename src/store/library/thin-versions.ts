import { versionsToThin } from '../../model/library/thinning.ts';
import { deleteVersion } from './delete-version.ts';
import { loadPages } from './pages.ts';
import { loadWatches } from '../watches.ts';

export async function countThinnable(days: number): Promise<number> {
  const [{ intact: pages }, inUse] = await Promise.all([loadPages(), versionsInUse()]);
  return pages.flatMap((page) => versionsToThin(page, days, inUse)).length;
}

/** Deletes old automatic versions for good. */
export async function thinVersions(days: number): Promise<void> {
  const [{ intact: pages }, inUse] = await Promise.all([loadPages(), versionsInUse()]);
  for (const { id } of pages.filter((page) => versionsToThin(page, days, inUse).length > 0)) {
    for (;;) {
      // The page is read anew each time, since the user may be writing a note on it.
      const [page] = (await loadPages([id])).intact;
      const [version] = page ? versionsToThin(page, days, inUse) : [];
      if (!version) break;
      await deleteVersion(version.id);
    }
  }
}

/** The versions that watches compare their next check with, and those that their latest notices open. */
async function versionsInUse(): Promise<Set<number>> {
  const { intact: watches } = await loadWatches();
  return new Set(
    watches.flatMap(({ versionId, news }) =>
      [versionId ?? [], news?.kind === 'changed' ? [news.from, news.to] : []].flat(),
    ),
  );
}
