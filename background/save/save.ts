/** The one way of every save. Buttons, menus, the queue, series, imports and the command line only make requests. */
import type { PackedArchive } from '../../src/model/archive/packed-archive.ts';
import { failureFrom, SaveError } from '../../src/model/failure.ts';
import type { SaveRequest } from '../../src/model/save.ts';
import { startStopwatch } from '../../src/model/stopwatch.ts';
import { wantPreview } from '../library/previews.ts';
import { planChore } from '../queue/chores.ts';
import { withOffscreen } from '../offscreen-document.ts';
import { buildPage } from './build-page.ts';
import { compareWithLast } from './compare-with-last.ts';
import { withDeadline } from './deadline.ts';
import { handOver, type Outcome } from './hand-over.ts';
import type { KeepControl } from './keep-copy.ts';
import { withPage } from './load-page.ts';
import { resolveOrder } from './order.ts';
import type { OnProgress, SaveContext } from './save-context.ts';

export interface SaveControl extends Omit<KeepControl, 'overdue'> {
  onProgress?: OnProgress;
  /** Sees the copy before it is kept. One that it does not accept cancels the save. */
  accepts?: (packed: PackedArchive) => Promise<boolean>;
}

/** Takes a request from start to end: resolve, load, build and check, keep, deliver. Never rejects. */
export async function save(request: SaveRequest, control: SaveControl = {}): Promise<Outcome> {
  const { cancel, onProgress = () => undefined } = control;
  const { timings, lap } = startStopwatch();

  async function steps(context: SaveContext): Promise<Outcome> {
    const [page, built] = await withPage(
      context,
      async (loaded) => [loaded, await buildPage(loaded, context)] as const,
    );
    const {
      record: { meta },
      details: { problems },
    } = built.packed;
    if ((await control.accepts?.(built.packed)) === false) throw new SaveError('cancelled');
    const compared = request.ifChanged && (await compareWithLast(built.packed, page.address, context));
    const { settings } = page.order.plan;
    const copy = { ...built, meta, problems, compared, settings, timings: { ...timings, ...built.timings } };
    return handOver(copy, page, { ...control, overdue: context.deadline.overdue });
  }

  const outcome = await withOffscreen(async () => {
    const order = await resolveOrder(request);
    return withDeadline(order.plan.settings, cancel, (deadline) => steps({ order, deadline, onProgress, lap }));
  }).catch((error: unknown): Outcome => ({ failure: failureFrom(error) }));

  const version = outcome.copy?.kept?.listed?.version;
  if (version) {
    wantPreview(version.id);
    void planChore('index', 'previews');
  }
  return 'failure' in outcome && cancel?.aborted ? { ...outcome, failure: { code: 'cancelled' } } : outcome;
}
