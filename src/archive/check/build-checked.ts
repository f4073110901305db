import type { Downloader } from '../../model/archive/asset.ts';
import type { Difference } from '../../model/archive/problem.ts';
import type { Snapshot } from '../../model/archive/snapshot.ts';
import type { Shrinker } from '../assets/shrinker.ts';
import { buildArchive, type BuildOptions, type Built } from '../build-archive.ts';
import { checkCopy, problemsOf } from './check-copy.ts';
import type { Mismatch } from './compare.ts';
import { type SampledDocument, withoutSampleNumbers } from './sample.ts';

const LONGEST_CHECK_MS = 30_000;

type Saving = 'pruning' | 'shrinking' | 'subsetting';

/** The ways of saving space that can cause each fault. */
const SUSPECTS: Record<Difference['fault'], Saving[]> = {
  missing: ['pruning'],
  uncovered: ['pruning'],
  colour: ['pruning'],
  blank: ['pruning', 'shrinking'],
  font: ['pruning', 'subsetting'],
  short: ['pruning', 'shrinking', 'subsetting'],
  layout: ['pruning', 'shrinking', 'subsetting'],
};

interface Attempt {
  built: Built;
  mismatches?: Mismatch[];
}

/** Builds an archive and checks it against the page. One that differs is built again with more care, and the better kept; but not after `due`. */
export async function buildChecked(
  snapshot: Snapshot,
  options: BuildOptions,
  due?: AbortSignal,
): Promise<Built & { isChecked: boolean }> {
  const download = remembering(options.download);
  const attempt = async (without: Saving[], signal: AbortSignal): Promise<Attempt> => {
    const sampled: SampledDocument[] = [];
    const shrinker: Partial<Shrinker> = { ...options.shrinker };
    if (without.includes('shrinking')) delete shrinker.image;
    if (without.includes('subsetting')) delete shrinker.font;
    const keepsUnused = without.includes('pruning');
    const built = await buildArchive(snapshot, { ...options, signal, download, shrinker, keepsUnused, sampled });
    const start = performance.now();
    const copy = { archive: built.archive, sampled, removed: built.summary.removed };
    const stop = AbortSignal.any([signal, AbortSignal.timeout(LONGEST_CHECK_MS)]);
    // A copy that cannot be checked is still a copy. It only does not say that it was checked.
    const mismatches = await checkCopy(copy, options.plan, stop).catch(() => undefined);
    signal.throwIfAborted();
    built.timings.check = performance.now() - start;
    return { built, mismatches };
  };

  let best = await attempt([], options.signal);
  if (best.mismatches?.length) {
    const start = performance.now();
    const timings = best.built.timings;
    const suspects = best.mismatches.flatMap(({ fault }) => SUSPECTS[fault]);
    // The first copy beats none.
    const repaired = await attempt(suspects, AbortSignal.any([options.signal, due ?? options.signal])).catch(
      () => undefined,
    );
    options.signal.throwIfAborted();
    if (repaired && isBetter(repaired, best)) best = repaired;
    best.built.timings = { ...timings, repair: performance.now() - start };
  }
  const { built, mismatches } = best;
  const { html, problems } = built.archive;
  const archive = {
    ...built.archive,
    html: withoutSampleNumbers(html),
    problems: [...problemsOf(mismatches ?? []), ...problems],
  };
  return { ...built, archive, isChecked: mismatches !== undefined };
}

function isBetter(one: Attempt, other: Attempt): boolean {
  const lostIn = ({ built }: Attempt): number =>
    built.archive.problems.filter(({ weight }) => weight === 'lost').length;
  return lostIn(one) <= lostIn(other) && (one.mismatches?.length ?? Infinity) < (other.mismatches?.length ?? 0);
}

/** So that a second build asks for nothing twice. */
function remembering(download: Downloader): Downloader {
  const answers = new Map<string, ReturnType<Downloader>>();
  return (request, signal) => answers.getOrInsertComputed(JSON.stringify(request), () => download(request, signal));
}
