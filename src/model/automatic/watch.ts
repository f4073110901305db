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
    /** The ids of the two versions. They are equal if the user had erased the earlier one. */
    from: v.number(),
    to: v.number(),
    /** Cut to the words around each edit. Fewer than `count` only where a page was rewritten. */
    changes: v.array(v.object({ before: v.string(), after: v.string() })),
    count: v.number(),
  }),
  v.object({ kind: v.literal('chapters'), titles: v.array(v.string()), count: v.number() }),
  /** `words` are all that a short stand-in says. */
  v.object({ kind: v.literal('gone'), failure: FailureSchema, words: v.optional(v.string()) }),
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
  /** The version that looks are compared with, until one finds a change. */
  versionId: v.optional(v.number()),
  /** Why the latest look failed, how many in a row have, and the version that holds what came in the page's place. */
  trouble: v.optional(
    v.object({
      failure: FailureSchema,
      looks: v.number(),
      isReported: v.boolean(),
      standInId: v.optional(v.number()),
      words: v.optional(v.string()),
    }),
  ),
  /** The labels of the picked parts that the latest look did not find. */
  lostParts: v.optional(v.array(v.string())),
  news: v.optional(NewsSchema),
  newsAt: v.optional(v.number()),
  isUnread: v.optional(v.boolean()),
});

export type Watch = v.InferOutput<typeof WatchSchema>;

interface Trouble {
  failure: Failure;
  standInId?: number;
  words?: string;
  /** How a stand-in differs from the one before it. */
  news?: News;
}

/** What one look saw. */
export type Finding = Trouble | { title?: string; versionId?: number; lostParts?: string[]; news?: News };

/** The comparison has the rest. */
export const MOST_LISTED_CHANGES = 500;
/** A server may be down for a while. One that says the page is not there is believed at once. */
const LOOKS_UNTIL_GONE = 3;

/** A watch after a look, and what the user is to be told of it, if anything. */
export function afterLook(watch: Watch, finding: Finding, now: number): { watch: Watch; news?: News } {
  const { news, ...seen } = 'failure' in finding ? troubleOf(watch, finding) : changeOf(watch, finding);
  // That a page has gone does not take the place of changes which the user has yet to see.
  const keepsUnread = news?.kind === 'gone' && watch.isUnread && watch.news?.kind !== 'gone';
  const told = news && !keepsUnread ? { news, newsAt: now, isUnread: true } : {};
  return { watch: { ...watch, ...seen, ...told, lookedAt: now }, news };
}

function troubleOf(
  { trouble, isUnread, news: told }: Watch,
  { failure, standInId, words, news }: Trouble,
): Partial<Watch> {
  const looks = (trouble?.looks ?? 0) + 1;
  // What passes for a notice may be the very news that the user waits for, so only a check for bots is sat out.
  const isStandIn = failure.standIn !== undefined && failure.standIn !== 'challenge';
  const isAnotherStandIn = isStandIn && failure.standIn !== trouble?.failure.standIn;
  const wasReported = trouble?.isReported === true && !isAnotherStandIn;
  const isGone = failure.code === 'not-found' || isStandIn || looks >= LOOKS_UNTIL_GONE;
  return {
    trouble: { failure, looks, isReported: wasReported || isGone, standInId, words },
    news: isGone && !wasReported ? { kind: 'gone', failure, words } : joined(news, isUnread ? told : undefined),
  };
}

function changeOf(watch: Watch, finding: Exclude<Finding, Trouble>): Partial<Watch> {
  const { title, versionId, lostParts, news } = finding;
  const unread = watch.isUnread ? watch.news : undefined;
  const isUnread = unread !== undefined && unread.kind !== 'gone';
  return {
    title: title || watch.title,
    versionId,
    lostParts,
    trouble: undefined,
    isUnread,
    news: joined(news, unread),
  };
}

/** News reaches back to what the user last saw. The latest comes first. */
function joined(news: News | undefined, unread: News | undefined): News | undefined {
  if (news?.kind === 'changed' && unread?.kind === 'changed') {
    const changes = [...news.changes, ...unread.changes].slice(0, MOST_LISTED_CHANGES);
    return { ...news, from: unread.from, changes, count: news.count + unread.count };
  }
  if (news?.kind === 'chapters' && unread?.kind === 'chapters') {
    const titles = [...news.titles, ...unread.titles].slice(0, MOST_LISTED_CHANGES);
    return { ...news, titles, count: news.count + unread.count };
  }
  return news;
}
