import type { PageMeta } from '../model/archive/archive.ts';
import type { Downloader } from '../model/archive/asset.ts';
import type { Plan } from '../model/rules/plan.ts';
import type { Problem } from '../model/archive/problem.ts';
import type { History } from '../model/library/history.ts';
import type { SaveSummary, Visit } from '../model/save.ts';
import type { Snapshot } from '../model/archive/snapshot.ts';
import type { AssetStore } from './assets/asset-store.ts';
import type { SampledDocument } from './check/sample.ts';
import type { Draft } from './draft.ts';

/** What the page and all of its frames share during one save. */
export interface PassContext {
  plan: Plan;
  signal: AbortSignal;
  download: Downloader;
  assets: AssetStore;
  report: (problem: Problem) => void;
  meta: PageMeta;
  summary: SaveSummary;
  /** Absent for a page that is taken as it is, such as an imported one. */
  visit?: Visit;
  /** Absent where the library may not be asked. */
  loadHistory?: () => Promise<History | undefined>;
  /** What the check will look for in each document. Absent where there will be no check. */
  sampled?: SampledDocument[];
  /** Off in a second build, after the first one differed from the page. */
  prunes: boolean;
  /** Takes a frame through all the passes, and gives its cleaned markup. */
  buildFrame: (snapshot: Snapshot, parent: Draft) => Promise<string>;
}

export type Pass = (draft: Draft, context: PassContext) => void | Promise<void>;

/** Starts passes in order, without waiting for one before the next. */
export function together(...passes: Pass[]): Pass {
  return async (draft, context) => {
    await Promise.all(passes.map(async (pass) => pass(draft, context)));
  };
}

/** A pass that only saves space, by dropping what it takes to be unused. */
export function pruning(pass: Pass): Pass {
  return (draft, context) => (context.prunes ? pass(draft, context) : undefined);
}

export function inFrames(pass: Pass): Pass {
  return (draft, context) => (draft.depth > 0 ? pass(draft, context) : undefined);
}

export function afterErasing(pass: Pass): Pass {
  return (draft, context) => (draft.erased.size > 0 ? pass(draft, context) : undefined);
}
