import { comparisonAddress } from '../../src/model/automatic/comparison.ts';
import { listedVersions, shownVersion } from '../../src/model/library/versions.ts';
import type { Page, Version } from '../../src/model/library/library-page.ts';
import type { ActionContext } from '../library/screen.ts';

export function openComparison({ pages: [page], version = shownVersion(page) }: ActionContext): void {
  const other = version && counterpartOf(page, version);
  const [before, after] = page.versions.filter((one) => one === version || one === other);
  if (before && after) location.assign(comparisonAddress(before.id, after.id));
}

/** The version before this one, or else after it. Where there is a choice, one that holds the same part of the page. */
function counterpartOf(page: Page, version: Version): Version | undefined {
  const nearestOf = (versions: Version[]): Version | undefined => {
    const others = versions.filter(({ id }) => id !== version.id);
    return others.findLast(({ meta }) => meta.savedAt <= version.meta.savedAt) ?? others[0];
  };
  return nearestOf(listedVersions(page).filter(({ mode }) => mode === version.mode)) ?? nearestOf(page.versions);
}
