import { publicAddress, withoutTokens } from '../model/address/address-tokens.ts';
import type { Archive } from '../model/archive/archive.ts';
import type { Downloader } from '../model/archive/asset.ts';
import { failureFrom, failureOfStandIn, foundNoContent, SaveError } from '../model/failure.ts';
import type { Plan } from '../model/rules/plan.ts';
import type { Problem } from '../model/archive/problem.ts';
import type { CopyReport } from '../model/save.ts';
import type { Snapshot } from '../model/archive/snapshot.ts';
import { startStopwatch } from '../model/stopwatch.ts';
import { openAssetStore } from './assets/asset-store.ts';
import type { Shrinker } from './assets/shrinker.ts';
import type { SampledDocument } from './check/sample.ts';
import { draftOfSnapshot } from './draft-of-snapshot.ts';
import { cleanMarkupOf } from './html/clean-markup.ts';
import type { PassContext } from './pass.ts';
import { PASSES } from './passes.ts';

export interface BuildOptions extends Pick<PassContext, 'visit' | 'loadHistory'> {
  plan: Plan;
  download: Downloader;
  /** Aborting gives no archive. For a partial one, make `download` fail instead. */
  signal: AbortSignal;
  savedAt: string;
  /** Without one, images and fonts stay as they are. */
  shrinker?: Partial<Shrinker>;
  /** Keeps every rule, symbol and space, used or not. */
  keepsUnused?: boolean;
  /** To be filled for a check. The markup then holds sample numbers, which the check removes. */
  sampled?: SampledDocument[];
}

export type Built = Pick<CopyReport, 'summary' | 'timings'> & { archive: Archive };

/** Takes a snapshot and its frames through the passes. */
export async function buildArchive(
  snapshot: Snapshot,
  { plan, download, signal, savedAt, shrinker, keepsUnused, sampled, visit, loadHistory }: BuildOptions,
): Promise<Built> {
  const problems = new Map<string, Problem>();
  const report = (found: Problem): void => {
    const problem = found.url ? { ...found, url: withoutTokens(found.url) } : found;
    problems.set(JSON.stringify(problem), problem);
  };
  const assets = openAssetStore({ download, signal, report, shrinker, settings: plan.settings });
  const { timings, lap } = startStopwatch();
  const context: PassContext = {
    plan,
    signal,
    download,
    assets,
    report,
    meta: { url: publicAddress(snapshot.url), title: '', savedAt, encoding: snapshot.encoding },
    summary: { removed: 0, unmatched: [], invalid: [], pagesJoined: 0, folded: 0 },
    visit,
    loadHistory,
    sampled,
    prunes: !keepsUnused,
    buildFrame: (frame, parent) => buildDocument(frame, parent.depth + 1),
  };

  async function buildDocument(source: Snapshot, depth: number): Promise<string> {
    const endStage = (name: string): void => {
      signal.throwIfAborted();
      if (depth === 0) lap(name);
    };
    source.problems.forEach(report);
    const draft = await draftOfSnapshot(source, depth);
    endStage('draft');
    for (const [name, pass] of Object.entries(PASSES[plan.mode])) {
      await pass(draft, context);
      endStage(name);
    }
    return cleanMarkupOf(draft, report);
  }

  const markup = await buildDocument(snapshot, 0).catch((error: unknown) => {
    // "No article was found" would hide that a sign-in form came.
    const cause = foundNoContent(failureFrom(error)) && failureOfStandIn([...problems.values()]);
    throw cause ? new SaveError(cause) : error;
  });
  lap('clean');
  const content = await assets.collect(markup);
  lap('assets');
  signal.throwIfAborted();
  // In a fixed order, so that an unchanged page gives the same file.
  const listed = [...problems].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, problem]) => problem);
  const archive = { ...content, meta: context.meta, problems: listed };
  return { archive, summary: context.summary, timings };
}
