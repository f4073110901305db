import { withoutCredentials } from '../../src/model/address/credentials.ts';
import { DOWNLOADS } from '../../src/model/destinations/destination.ts';
import { type Failure, failureFrom, SaveError } from '../../src/model/failure.ts';
import type { Job } from '../../src/model/job.ts';
import type { BuiltCopy } from '../../src/model/save.ts';
import { noteRefusal } from '../../src/platform/refusals.ts';
import { loadDestinations } from '../../src/store/destinations/destinations.ts';
import { type Kept, keepSave } from '../../src/store/library/keep-save.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { routeOfUnkept, type Routes, routesOf } from '../deliver/routes.ts';
import type { MarksFor } from '../marks/marks-of-save.ts';
import type { LoadedPage } from './load-page.ts';
import type { Run } from './run.ts';

export interface Keeping extends Kept, Pick<Routes, 'direct'> {
  /** Why a copy that belongs in the library is not there. */
  unrecorded?: Failure;
}

/**
 * Stores an archive: in the library, and for its job and deliveries until they have ended. If the database refuses it,
 * the order fails only when it has no file to download either.
 */
export async function keepCopy(
  built: BuiltCopy,
  page: LoadedPage,
  run: Run,
  job: Job | undefined,
  marksFor: MarksFor,
): Promise<Keeping> {
  const { order, deadline } = run;
  const direct = routeOfUnkept(order);
  if (run.profile === 'private') return { direct };
  const { source, inLibrary = page.plan.settings.recordInLibrary } = order;
  const url = 'url' in source ? source.url : page.url;
  let mustBeKept = inLibrary;

  async function keep(): Promise<Keeping | undefined> {
    const { mode, format, tags, automatic } = order;
    const routes = routesOf({ ...order, inLibrary }, built.packed.record.meta, await loadDestinations());
    const holder = job ?? (routes.direct === 'downloads' ? { url, mode, format } : undefined);
    mustBeKept ||= routes.later.length > 0;
    if (!mustBeKept && !holder) return { direct: routes.direct };
    const origin = { url, mode, httpStatus: page.httpStatus, isChecked: built.isChecked, automatic };
    const later = routes.later.map((route) => ({ ...route, marks: marksFor(route.destinationId) }));
    const marks = routes.direct === 'downloads' ? marksFor(DOWNLOADS.id) : undefined;
    const kept = await keepSave(built.packed, { origin, tags, inLibrary, holder, marks, routes: later });
    return kept && { ...kept, direct: routes.direct };
  }

  let kept: Keeping | undefined;
  try {
    kept = await untilAborted(keep(), deadline.overdue);
  } catch (error) {
    if (direct === 'none') throw error;
    if (!mustBeKept) return { direct };
    const unrecorded = failureFrom(error);
    await noteRefusal('library', { ...unrecorded, url: withoutCredentials(url) });
    return { direct, unrecorded };
  }
  if (!kept) throw new SaveError('cancelled');
  if (kept.listed) void noteRefusal('library', undefined);
  return kept;
}
