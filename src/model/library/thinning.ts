import { isInLibrary, isRepeatOf, listedVersions, type Page, type Version } from './library-page.ts';
import { isMarked } from '../marks/marks.ts';

const DAY_MS = 24 * 3600_000;

/**
 * The versions of a page that thinning deletes: of those that visits and watches made before that many days ago, all
 * but the last of each month. `inUse` are the ids that watches still need.
 */
export function versionsToThin(page: Page, days: number, inUse: Set<number>, now = Date.now()): Version[] {
  if (!isInLibrary(page)) return [];
  const isExpendable = (save: Version): boolean =>
    (save.automatic === 'visit' || save.automatic === 'watch') &&
    Date.parse(save.lastSavedAt) < now - days * DAY_MS &&
    !isMarked(page, save) &&
    !inUse.has(save.id);
  const months = Map.groupBy(listedVersions(page), ({ mode, meta }) => mode + meta.savedAt.slice(0, 'YYYY-MM'.length));
  return [...months.values()]
    .flatMap((versions) => versions.slice(0, -1))
    .filter((version) => [version, ...page.versions.filter((save) => isRepeatOf(save, version))].every(isExpendable));
}
