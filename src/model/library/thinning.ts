import { isMarked } from '../marks/marks.ts';
import { isInLibrary, type Page, type Version } from './library-page.ts';
import { shownVersion } from './versions.ts';
import { DAY_MS } from '../time.ts';

/** Whether a later save may take this one's place: a visit or a watch made it, and the user has done nothing with it. */
export function isExpendable(save: Version, page: Omit<Page, 'id'>): boolean {
  return (save.automatic === 'visit' || save.automatic === 'watch') && !save.isAccepted && !isMarked(page, save);
}

/**
 * The saves of a page that thinning deletes: of the expendable ones from before that many days ago, all but the last
 * good one of each month. `inUse` are the ids that watches still need.
 */
export function versionsToThin(page: Page, days: number, inUse: Set<number>, now = Date.now()): Version[] {
  if (!isInLibrary(page)) return [];
  const months = Map.groupBy(page.versions, ({ mode, meta }) => mode + meta.savedAt.slice(0, 'YYYY-MM'.length));
  const bestOfMonths = Array.from(months.values(), (versions) => shownVersion({ versions }));
  const staying = new Set([...bestOfMonths, page.versions.at(-1)]);
  const isOld = ({ lastSavedAt }: Version): boolean => Date.parse(lastSavedAt) < now - days * DAY_MS;
  return page.versions.filter(
    (save) => isOld(save) && isExpendable(save, page) && !staying.has(save) && !inUse.has(save.id),
  );
}
