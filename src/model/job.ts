import * as v from 'valibot';
import { FORMATS } from './archive/archive.ts';
import { RETRYABLE_REASONS } from './archive/asset.ts';
import { codeSchema, type Failure, FailureSchema } from './failure.ts';
import { FileMarksSchema } from './marks/marks.ts';
import { SAVE_MODES } from './rules/plan.ts';
import { ProblemSchema } from './archive/problem.ts';
import { TRIGGERS } from './automatic/trigger.ts';

const JobRequestSchema = v.object({
  url: v.string(),
  /** It was typed without a scheme, and its `https` is a guess. */
  isSchemeGuessed: v.optional(v.boolean()),
  mode: v.picklist(SAVE_MODES),
  title: v.optional(v.string()),
  /** A tab to read instead, while it still shows this address. */
  tabId: v.optional(v.number()),
  /** The page that linked here. A public one cannot have a private address read. */
  foundOn: v.optional(v.string()),
  /** Overrides the setting and the site's rules. */
  render: v.optional(v.picklist(['auto', 'always', 'never'])),
  /** HTML when absent. */
  format: v.optional(v.picklist(FORMATS)),
  /** Added to the page's tags in the library. */
  tags: v.optional(v.array(v.string())),
  automatic: v.optional(v.picklist(TRIGGERS)),
  /** The job writes no file: it fetches a version for a bookmark. */
  libraryOnly: v.optional(v.boolean()),
  /** A job of a series downloads no file, and keeps its copy for as long as the job is listed. */
  seriesId: v.optional(v.string()),
  /** Makes the job a look at a watched page or series. */
  watchId: v.optional(v.number()),
});

export type JobRequest = v.InferOutput<typeof JobRequestSchema>;

/** Times are milliseconds since 1970. */
export const JobSchema = v.object({
  ...JobRequestSchema.entries,
  id: v.number(),
  /** A job of the `backlog` waits behind all others, and has not been tried yet. */
  status: v.picklist(['backlog', 'pending', 'running', 'saved', 'incomplete', 'failed', 'cancelled']),
  attempts: v.number(),
  /** When it may be claimed: for a pending job the end of its back-off, for a running one the end of its lease. */
  dueAt: v.number(),
  /** Only the holder of this token may change a running job. */
  lease: v.optional(v.string()),
  /** Why it failed, or why it is waiting to be tried again. */
  failure: v.optional(FailureSchema),
  /**
   * The archive that it has made, and the marks for its file. From here on the job is a delivery, and another attempt
   * loads no page.
   */
  copy: v.optional(v.object({ id: v.number(), storedAt: v.number(), marks: v.optional(FileMarksSchema) })),
  /** The name under which its file is being written, which was free just before. */
  writing: v.optional(v.string()),
  problems: v.optional(v.array(ProblemSchema)),
  isChecked: v.optional(v.boolean()),
  /** Where the file went. */
  path: v.optional(v.string()),
  /** The copy's version in the library, or why it has none. */
  versionId: v.optional(v.number()),
  /** What the first release called `versionId`. */
  pageId: v.optional(v.number()),
  unchangedSince: v.optional(v.string()),
  unrecorded: v.optional(codeSchema()),
});

export type Job = v.InferOutput<typeof JobSchema>;

export function isOpen({ status }: Pick<Job, 'status'>): boolean {
  return status === 'backlog' || status === 'pending' || status === 'running';
}

export const MAX_ATTEMPTS = 5;
const FIRST_PAUSE_MS = 2000;
const SHORTEST_PAUSE_MS = 1000;
/** A server that asks for more than a day has in effect refused. */
const LONGEST_PAUSE_MS = 24 * 3600_000;

/** How long to wait before another attempt. Nothing where the failure is permanent or the attempts are used up. */
export function pauseAfter({ code, retryAfterMs }: Failure, attempts: number): number | undefined {
  if (attempts >= MAX_ATTEMPTS || !RETRYABLE_REASONS.some((reason) => reason === code)) return undefined;
  const pause = Math.max(retryAfterMs ?? FIRST_PAUSE_MS * 3 ** (attempts - 1), SHORTEST_PAUSE_MS);
  return pause > LONGEST_PAUSE_MS ? undefined : pause;
}
