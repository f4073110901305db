/** The order in which a page's saves are shown. Nothing here decides what is kept. */
import type { SaveMode } from '../rules/plan.ts';
import type { Page, Version } from './library-page.ts';

type Saves = Pick<Page, 'versions'>;

/** Equal for a version and the later saves that found nothing new. */
export function groupOf({ mode, repeatOf, meta }: Version): string {
  return `${mode} ${repeatOf ?? meta.savedAt}`;
}

/** A page's versions without the saves that are listed under them. If a version is deleted, the next leads its group. */
export function listedVersions({ versions }: Saves): Version[] {
  if (versions.length < 2) return [...versions];
  const leads = new Map(versions.toReversed().map((save) => [groupOf(save), save]));
  return versions.filter((save) => !save.repeatOf || leads.get(groupOf(save)) === save);
}

export function repeatsOf(version: Version, { versions }: Saves): Version[] {
  const later = versions.slice(versions.findIndex(({ id }) => id === version.id) + 1);
  return later.filter((save) => save.repeatOf !== undefined && groupOf(save) === groupOf(version));
}

/**
 * The save that stands for a page: its newest good one, in one of these modes if it has any. A selection does not stand
 * for its page while there is more, and a stand-in only while there is nothing else.
 */
export function shownVersion({ versions }: Saves, modes: SaveMode[] = ['page', 'article']): Version | undefined {
  if (versions.length < 2) return versions[0];
  const good = versions.filter(({ standIn, isOutranked }) => !standIn && !isOutranked);
  return good.findLast(({ mode }) => modes.includes(mode)) ?? good.at(-1) ?? versions.at(-1);
}

/** Of two saves of one moment, as when a file is imported without its folder and then with it, the whole one is later. */
export function oldestFirst(one: Version, other: Version): number {
  const isWhole = ({ status }: Version): number => Number(status === 'saved');
  return Date.parse(one.meta.savedAt) - Date.parse(other.meta.savedAt) || isWhole(one) - isWhole(other);
}

/** The title that a page has unless the user gave one. A stand-in names no page. */
export function savedTitle(page: Saves): string | undefined {
  const shown = shownVersion(page);
  return shown?.standIn ? undefined : shown?.meta.title;
}
