import type { Saves } from '../../src/compare/real-changes.ts';
import type { PassageChange } from '../../src/model/automatic/comparison.ts';
import type { PackedArchive } from '../../src/model/archive/packed-archive.ts';
import type { SaveRequest } from '../../src/model/save.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { loadArchive } from '../../src/store/library/archives.ts';
import { loadPageAt } from '../../src/store/library/pages.ts';
import { callOffscreen } from '../offscreen-document.ts';
import { buildPage } from './build-page.ts';
import { withDeadline } from './deadline.ts';
import { withPage } from './load-page.ts';
import type { SaveContext } from './save-context.ts';

export interface Compared {
  /** The id of the version that the copy was compared with. */
  since: number;
  /** None for a page that has not changed. */
  changes: PassageChange[];
}

/** What has changed on a page since its last version. Nothing if the library has none. */
export async function compareWithLast(
  after: PackedArchive,
  address: string,
  context: SaveContext,
): Promise<Compared | undefined> {
  const last = await lastVersion(address, context.order.request);
  if (!last) return undefined;
  const { id: since, archive: before } = last;
  const compare = (saves: Saves): Promise<PassageChange[]> =>
    untilAborted(callOffscreen('changes', saves), context.deadline.overdue);
  const changes = await compare({ before, after });
  // A tab of the user's is never loaded again.
  const again = changes.length > 0 && context.order.request.trigger === 'watch' ? await loadAgain(context) : undefined;
  return { since, changes: again ? await compare({ before, after, again }) : changes };
}

async function lastVersion(
  address: string,
  { mode, ifChanged }: SaveRequest,
): Promise<{ id: number; archive: PackedArchive } | undefined> {
  const saves = (await loadPageAt(address))?.versions ?? [];
  const newest = saves.findLast((save) => save.mode === mode && !save.standIn);
  for (const id of [ifChanged?.since, newest?.id].filter((known) => known !== undefined)) {
    // A damaged version is as good as none.
    const archive = await loadArchive(id).catch(() => undefined);
    if (archive) return { id, archive };
  }
  return undefined;
}

/** A second load shows what rotates by itself. It gets half of the time that is left, and may fail. */
function loadAgain(context: SaveContext): Promise<PackedArchive | undefined> {
  const settings = { ...context.order.plan.settings, deadlineSeconds: context.deadline.msLeft() / 2 / 1000 };
  return withDeadline(settings, context.deadline.due, async (deadline) => {
    const second = { ...context, deadline, lap: () => undefined };
    return (await withPage(second, (loaded) => buildPage(loaded, second))).packed;
  }).catch(() => undefined);
}
