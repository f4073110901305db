import type { RealChanges } from '../../src/compare/real-changes.ts';
import type { PackedArchive } from '../../src/model/archive/packed-archive.ts';
import { type StandIn, standInAmong } from '../../src/model/archive/problem.ts';
import type { Version } from '../../src/model/library/library-page.ts';
import { groupOf, listedVersions } from '../../src/model/library/versions.ts';
import type { SaveRequest } from '../../src/model/save.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { t } from '../../src/platform/text.ts';
import { loadArchive } from '../../src/store/library/archives.ts';
import { loadPageAt, savesFrom } from '../../src/store/library/pages.ts';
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

/** What has changed on a page since its last version. A stand-in is compared only with one of its kind that came just before. */
export async function compareWithLast(
  after: PackedArchive,
  address: string,
  context: SaveContext,
): Promise<Compared | undefined> {
  const standIn = standInAmong(after.details.problems);
  if (standIn === 'challenge') return undefined;
  const { request } = context.order;
  const page = await loadPageAt(address);
  const last = await firstIntact(baselinesOf(page ? savesFrom(page, address) : [], request, standIn));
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
    if (!reload) break;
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

/**
 * The ids of the versions to compare with, the best first. A version, and not its latest repeat: small changes that were
 * each taken for noise would add up unseen.
 */
function baselinesOf(saves: Version[], { mode, ifChanged }: SaveRequest, standIn: StandIn | undefined): number[] {
  const ofMode = saves.filter((save) => save.mode === mode);
  const newest = standIn ? ofMode.at(-1) : ofMode.findLast((save) => !save.standIn);
  const version = newest && listedVersions({ versions: ofMode }).find((listed) => groupOf(listed) === groupOf(newest));
  if (standIn) return version?.standIn === standIn ? [version.id] : [];
  return [ifChanged?.since, version?.id].filter((id) => id !== undefined);
}

async function firstIntact(ids: number[]): Promise<{ id: number; archive: PackedArchive } | undefined> {
  for (const id of ids) {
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
