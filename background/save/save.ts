/** The one way of every save. Buttons, menus, the queue, series, imports and the command line only make orders. */
import browser from 'webextension-polyfill';
import { type Failure, failureFrom, SaveError } from '../../src/model/failure.ts';
import type { Job } from '../../src/model/job.ts';
import type { Marks } from '../../src/model/marks/marks.ts';
import type { PackedArchive } from '../../src/model/archive/packed-archive.ts';
import type { CopyReport, Delivery, SaveOrder, WrittenFile } from '../../src/model/save.ts';
import { startStopwatch } from '../../src/model/stopwatch.ts';
import { fileMarksOfVersion } from '../../src/store/library/marks.ts';
import { deliver, type Receipt } from '../deliver/deliver.ts';
import { routeOfUnkept } from '../deliver/routes.ts';
import { sendWaiting } from '../deliver/send-waiting.ts';
import { keptArchive, writeFile } from '../deliver/write-file.ts';
import { previewInBackground } from '../library/previews.ts';
import { indexInBackground } from '../library/upkeep.ts';
import { marksOfSave } from '../marks/marks-of-save.ts';
import { type Profile, profileOf } from '../network/profile.ts';
import { withOffscreen } from '../offscreen-document.ts';
import { planFor } from '../rules/plan-for.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { buildPage } from './build-page.ts';
import { type Compared, compareWithLast } from './compare-with-last.ts';
import { withDeadline } from './deadline.ts';
import { keepCopy, type Keeping } from './keep-copy.ts';
import { withPage } from './load-page.ts';
import { planOf } from './plan-of.ts';
import type { OnProgress, Run } from './run.ts';

export interface SaveControl {
  cancel?: AbortSignal;
  onProgress?: OnProgress;
  /** The claimed job that the order comes from. */
  job?: Job;
}

export interface Copy extends CopyReport, Keeping {
  packed: PackedArchive;
  /** Absent for an order without a destination. */
  writing?: Promise<WrittenFile>;
  /** Resolves once its deliveries have had their first attempt. */
  sending?: Promise<void>;
  /** For an order `ifChanged`. A copy without changes is neither kept nor delivered. */
  compared?: Compared;
}

/** A copy may be kept although its file has failed. */
export type Outcome = { copy: Copy; receipt?: Receipt } | { failure: Failure; copy?: Copy };

const NEVER = new AbortController().signal;

/** Takes an order from start to end: load, build and check, keep, deliver. Never rejects. */
export async function save(order: SaveOrder, control: SaveControl = {}): Promise<Outcome> {
  const { cancel = NEVER, onProgress = () => undefined, job: claimed } = control;
  const { timings, lap } = startStopwatch();
  let copy: Copy | undefined;

  async function steps(run: Run): Promise<Outcome> {
    const readMarks = marksOfSave(run);
    const [page, built] = await withPage(run, async (loaded) => [loaded, await buildPage(loaded, run)] as const);
    const { packed, isChecked, summary } = built;
    const { settings } = page.plan;
    const compared = order.ifChanged && (await compareWithLast(packed, run));
    const report = {
      packed,
      meta: packed.record.meta,
      problems: packed.details.problems,
      isChecked,
      summary,
      compared,
    };
    if (compared?.changes.length === 0) return { copy: { ...report, direct: 'none', timings } };
    const keeping = startStopwatch();

    // Before the copy is kept, which takes its page out of the bin.
    const marksFor = await untilAborted(readMarks(page), run.deadline.overdue);

    // The file is written while the archive is being kept. A caller is no destination, and so has no tick of its own.
    const place = routeOfUnkept(order);
    const writing =
      place === 'none'
        ? undefined
        : untilAborted(writeFile(packed, order.format, settings, marksFor(place)), run.deadline.overdue);
    writing?.catch(() => undefined);
    const kept = await keepCopy(built, page, run, claimed, marksFor);
    keeping.lap('keep');
    copy = {
      ...report,
      ...kept,
      writing,
      sending: kept.deliveryIds?.length ? sendWaiting({ isEager: true }) : undefined,
      timings: { ...timings, ...built.timings, ...keeping.timings },
    };
    if (!writing || kept.direct === 'none') return { copy };

    const circumstances = { settings, cancel, claimed, holder: kept.job, profile: run.profile };
    const receipt = await deliver(writing, { ...order, destination: kept.direct }, circumstances);
    return { copy: { ...copy, problems: [...copy.problems, ...receipt.problems] }, receipt };
  }

  try {
    return await withOffscreen(async (engineReady) => {
      const { url, profile } = await placeOf(order);
      const plan = await planOf(url, order);
      return withDeadline(plan.settings, cancel, (deadline) =>
        steps({ order, profile, plan, deadline, onProgress, lap, engineReady }),
      );
    });
  } catch (error) {
    return { copy, failure: cancel.aborted ? { code: 'cancelled' } : failureFrom(error) };
  } finally {
    if (copy?.listed) indexInBackground();
    if (copy?.listed && !copy.listed.version.repeatOf) previewInBackground(copy.listed.version.id);
  }
}

/**
 * The last step alone, for an archive that is kept. It gives the same bytes each time. The file carries the `marks` that
 * are given, or with `withMarks` those of its page in the library. Rejects with a SaveError.
 */
export async function deliverKept(
  archiveId: number,
  delivery: Delivery & { marks?: Marks },
  control: SaveControl = {},
): Promise<Receipt> {
  const { cancel = NEVER, job: claimed } = control;
  const packed = await keptArchive(archiveId, delivery.format);
  const { settings } = await planFor(packed.record.meta.url);
  const marks = delivery.withMarks ? await fileMarksOfVersion(archiveId) : delivery.marks;
  return withDeadline(settings, cancel, ({ overdue }) =>
    deliver(untilAborted(writeFile(packed, delivery.format, settings, marks), overdue), delivery, {
      settings,
      cancel,
      claimed,
    }),
  );
}

/** Settled once, at the start, so that no step can take a private order for an ordinary one. */
async function placeOf({ source }: SaveOrder): Promise<{ url: string; profile: Profile }> {
  if ('file' in source) return { url: source.file.url, profile: 'ordinary' };
  if ('url' in source) {
    const { url, windowId } = source;
    return { url, profile: windowId === undefined ? 'ordinary' : profileOf(await browser.windows.get(windowId)) };
  }
  const tab = await browser.tabs.get(source.tabId).catch(() => undefined);
  if (!tab) throw new SaveError('page-gone');
  return { url: tab.url ?? '', profile: profileOf(tab) };
}
