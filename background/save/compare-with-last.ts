import type { RealChanges } from '../../src/compare/real-changes.ts';
import type { PackedArchive } from '../../src/model/archive/packed-archive.ts';
import { standInAmong } from '../../src/model/archive/problem.ts';
import type { Page } from '../../src/model/library/library-page.ts';
import { groupOf, listedVersions } from '../../src/model/library/versions.ts';
import type { SaveRequest } from '../../src/model/save.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { t } from '../../src/platform/text.ts';
import { loadArchive } from '../../src/store/library/archives.ts';
import { loadPageAt } from '../../src/store/library/pages.ts';
import { noteObserved } from '../../src/store/library/watched-parts.ts';
import { callOffscreen } from '../offscreen-document.ts';
import { buildPage } from './build-page.ts';
import { withDeadline } from './deadline.ts';
import { withPage } from './load-page.ts';
import type { SaveContext } from './save-context.ts';

/** What is chosen at random is often the same twice. Where a page is known to rotate, it gets more chances to differ. */
const LEAST_RELOADS = 2;
const MOST_RELOADS = 5;
/** Loads within one second would not show what ticks. */
const LEAST_MS_BETWEEN_LOADS = 1000;

/** `changes` is empty for a page that has not changed. */
export interface Compared extends Pick<RealChanges, 'changes' | 'lostParts' | 'lacksLess'> {
  /** The id of the version that the copy was compared with. */
  since: number;
}

/** What has changed on a page since its last version. Nothing if the library has none, or a stand-in came. */
export async function compareWithLast(
  after: PackedArchive,
  address: string,
  context: SaveContext,
): Promise<Compared | undefined> {
  if (standInAmong(after.details.problems)) return undefined;
  const { request } = context.order;
  const page = await loadPageAt(address);
  const last = await lastVersion(page, request);
  if (!last) return undefined;
  // A tab of the user's is never loaded again, and a visit announces nothing, so the user's choice of parts is not for it.
  const isWatch = request.trigger === 'watch';
  const reloads: PackedArchive[] = [];
  const saves = {
    before: last.archive,
    after,
    reloads,
    observed: page?.observed,
    parts: isWatch ? page?.watchedParts : undefined,
  };
  const pictureWord = request.purpose === 'command' ? undefined : t('comparePicture');
  const compare = (): Promise<RealChanges> =>
    untilAborted(callOffscreen('changes', { saves, pictureWord }), context.deadline.overdue);

  let found = await compare();
  while (isWatch && wantsReload(found, reloads.length)) {
    const reload = await loadAgain(reloads.at(-1) ?? after, context);
    // A site that has had enough of our requests says nothing about what rotates.
    if (!reload || standInAmong(reload.details.problems)) break;
    reloads.push(reload);
    found = await compare();
  }
  // Without these notes there is at worst one notice more.
  if (page) await noteObserved(page.id, found.observed).catch(console.error);
  const { changes, lostParts, lacksLess } = found;
  return { since: last.id, changes, lostParts, lacksLess };
}

function wantsReload({ changes, isInDoubt }: RealChanges, made: number): boolean {
  return changes.length > 0 && made < (isInDoubt ? MOST_RELOADS : LEAST_RELOADS);
}

/** Not a save that is listed under it, or changes that were each taken for noise could add up unseen. */
async function lastVersion(
  page: Page | undefined,
  { mode, ifChanged }: SaveRequest,
): Promise<{ id: number; archive: PackedArchive } | undefined> {
  const newest = page?.versions.findLast((save) => save.mode === mode && !save.standIn);
  const version = page && newest && listedVersions(page).find((listed) => groupOf(listed) === groupOf(newest));
  for (const id of [ifChanged?.since, version?.id].filter((known) => known !== undefined)) {
    // A damaged version is as good as none.
    const archive = await loadArchive(id).catch(() => undefined);
    if (archive) return { id, archive };
  }
  return undefined;
}

/** Another load shows what rotates by itself. It gets half of the time that is left, and may fail. */
async function loadAgain({ record }: PackedArchive, context: SaveContext): Promise<PackedArchive | undefined> {
  const wait = Date.parse(record.meta.savedAt) + LEAST_MS_BETWEEN_LOADS - Date.now();
  await new Promise((resolve) => setTimeout(resolve, Math.min(wait, LEAST_MS_BETWEEN_LOADS)));
  const settings = { ...context.order.plan.settings, deadlineSeconds: context.deadline.msLeft() / 2 / 1000 };
  return withDeadline(settings, context.deadline.due, async (deadline) => {
    const second = { ...context, deadline, lap: () => undefined };
    return (await withPage(second, (loaded) => buildPage(loaded, second))).packed;
  }).catch(() => undefined);
}
