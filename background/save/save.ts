/** The one way of every save. Buttons, menus, the queue, series, imports and the command line only make requests. */
import { type Failure, failureFrom } from '../../src/model/failure.ts';
import type { SaveRequest } from '../../src/model/save.ts';
import { startStopwatch } from '../../src/model/stopwatch.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { downloadAttended, downloadWritten, type Receipt } from '../deliver/downloads/download-copy.ts';
import { writeFile } from '../deliver/write-file.ts';
import { wantPreview } from '../library/previews.ts';
import { withOffscreen } from '../offscreen-document.ts';
import { planChore } from '../queue/chores.ts';
import { advance, withLease } from '../queue/runner.ts';
import { buildPage } from './build-page.ts';
import { compareWithLast } from './compare-with-last.ts';
import { withDeadline } from './deadline.ts';
import { type Copy, keepCopy, type TaskLink } from './keep-copy.ts';
import { withPage } from './load-page.ts';
import { resolveOrder } from './order.ts';
import { filesOwed, type OwedFile } from './owed-files.ts';
import type { OnProgress, SaveContext } from './save-context.ts';

export interface SaveControl extends TaskLink {
  cancel?: AbortSignal;
  onProgress?: OnProgress;
}

/** A copy may be kept although its file has failed. */
export type Outcome = { copy: Copy; receipt?: Receipt } | { failure: Failure; copy?: Copy };

/** Takes a request from start to end: resolve, load, build and check, keep, deliver. Never rejects. */
export async function save(request: SaveRequest, control: SaveControl = {}): Promise<Outcome> {
  const { cancel, onProgress = () => undefined } = control;
  const { timings, lap } = startStopwatch();
  let copy: Copy | undefined;

  async function steps(context: SaveContext): Promise<Outcome> {
    const [page, built] = await withPage(
      context,
      async (loaded) => [loaded, await buildPage(loaded, context)] as const,
    );
    const { packed } = built;
    const { overdue } = context.deadline;
    const { plan, profile } = page.order;
    const compared = request.ifChanged && (await compareWithLast(packed, context));
    const made = {
      ...built,
      meta: packed.record.meta,
      problems: packed.details.problems,
      compared,
      settings: plan.settings,
      timings: { ...timings, ...built.timings },
    };
    if (compared?.changes.length === 0) return { copy: made };

    const owed = await untilAborted(filesOwed(page, made.meta), overdue);
    const write = ({ format, marks }: OwedFile): ReturnType<typeof writeFile> =>
      untilAborted(writeFile(packed, format, plan.settings, marks), overdue);
    // The file that the user is waiting for is written while the archive is being kept.
    const writing = owed.awaited && write(owed.awaited);
    writing?.catch(() => undefined);

    return withLease(async (lease) => {
      copy = await keepCopy(made, page, owed, { ...control, lease, overdue });
      const options = { settings: plan.settings, isAttended: request.purpose === 'button', profile, cancel };
      const task = copy.kept?.deliveries.find((delivery) => delivery.lease === lease);
      if (copy.kept?.deliveries.some((delivery) => delivery !== task)) advance();
      if (task && writing) return withReceipts(copy, [await downloadAttended(task, writing, options)]);
      const receipts = [];
      for (const file of copy.kept ? [] : owed.ifUnstored)
        receipts.push(await downloadWritten(writing ?? write(file), options));
      return withReceipts(copy, receipts);
    });
  }

  try {
    return await withOffscreen(async (engineReady) => {
      const order = await resolveOrder(request);
      return withDeadline(order.plan.settings, cancel, (deadline) =>
        steps({ order, deadline, onProgress, lap, engineReady }),
      );
    });
  } catch (error) {
    return { copy, failure: cancel?.aborted ? { code: 'cancelled' } : failureFrom(error) };
  } finally {
    const version = copy?.kept?.listed?.version;
    if (version && !version.repeatOf) wantPreview(version.id);
    if (version) void planChore('index', 'previews');
  }
}

function withReceipts(copy: Copy, receipts: Receipt[]): Outcome {
  const problems = [...copy.problems, ...receipts.flatMap((receipt) => receipt.problems)];
  return { copy: { ...copy, problems }, receipt: receipts[0] };
}
