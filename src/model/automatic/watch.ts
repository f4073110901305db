import * as v from 'valibot';
import { type Failure, FailureSchema } from '../failure.ts';

const HOUR_MS = 3600_000;

export const PERIOD_MS = { hourly: HOUR_MS, daily: 24 * HOUR_MS, weekly: 7 * 24 * HOUR_MS };
export const PERIODS = ['hourly', 'daily', 'weekly'] as const;
export type Period = (typeof PERIODS)[number];

/** What a look found that the user should hear of. */
const NewsSchema = v.variant('kind', [
  v.object({
    kind: v.literal('changed'),
    /** The ids of the two versions. */
    from: v.number(),
    to: v.number(),
    /** The first few, cut to the words around each change. */
    changes: v.array(v.object({ before: v.string(), after: v.string() })),
    count: v.number(),
  }),
  v.object({ kind: v.literal('chapters'), titles: v.array(v.string()), count: v.number() }),
  v.object({ kind: v.literal('gone'), failure: FailureSchema }),
]);

export type News = v.InferOutput<typeof NewsSchema>;

const WatchRequestSchema = v.object({
  url: v.string(),
  title: v.string(),
  period: v.picklist(PERIODS),
  /** For a series, whose contents page is at `url`. */
  seriesId: v.optional(v.string()),
});

export type WatchRequest = v.InferOutput<typeof WatchRequestSchema>;

/** A page or a series that is looked at again and again. Times are milliseconds since 1970. */
export const WatchSchema = v.object({
  ...WatchRequestSchema.entries,
  id: v.number(),
  addedAt: v.number(),
  lookedAt: v.optional(v.number()),
  /** The version that the next look is compared with. */
  versionId: v.optional(v.number()),
  /** Why the latest look failed, and how many in a row have. */
  trouble: v.optional(v.object({ failure: FailureSchema, looks: v.number(), isReported: v.boolean() })),
  news: v.optional(NewsSchema),
  newsAt: v.optional(v.number()),
  isUnread: v.optional(v.boolean()),
});

export type Watch = v.InferOutput<typeof WatchSchema>;

/** What one look saw. */
export type Finding = { failure: Failure } | { title?: string; versionId?: number; news?: News };

/** A server may be down for a while. One that says the page is not there is believed at once. */
const LOOKS_UNTIL_GONE = 3;

/** A watch after a look, and what the user is to be told of it, if anything. */
export function afterLook(watch: Watch, finding: Finding, now: number): { watch: Watch; news?: News } {
  const { news, ...seen } = 'failure' in finding ? troubleOf(watch, finding.failure) : changeOf(watch, finding);
  const told = news && { news, newsAt: now, isUnread: true };
  return { watch: { ...watch, ...seen, ...told, lookedAt: now }, news };
}

function troubleOf({ trouble }: Watch, failure: Failure): Partial<Watch> {
  const looks = (trouble?.looks ?? 0) + 1;
  const wasReported = trouble?.isReported ?? false;
  const isGone = failure.code === 'not-found' || looks >= LOOKS_UNTIL_GONE;
  return {
    trouble: { failure, looks, isReported: wasReported || isGone },
    news: isGone && !wasReported ? { kind: 'gone', failure } : undefined,
  };
}

function changeOf(watch: Watch, { title, versionId, news }: Exclude<Finding, { failure: Failure }>): Partial<Watch> {
  const unread = watch.isUnread ? watch.news : undefined;
  // The comparison reaches back to the last version that the user has seen.
  const joined = news?.kind === 'changed' && unread?.kind === 'changed' ? { ...news, from: unread.from } : news;
  const isUnread = unread !== undefined && unread.kind !== 'gone';
  return { title: title || watch.title, versionId, trouble: undefined, isUnread, news: joined };
}
