import * as v from 'valibot';
import type { Format } from '../archive/archive.ts';
import { withoutAnchor } from '../address/fragment.ts';
import type { SaveMode } from '../rules/plan.ts';

export const SERIES_VERSION = 1;

/** What a series can be saved as, and how each chapter is saved for it. A book is made from HTML copies at the end. */
export const SERIES_KINDS = {
  pages: { mode: 'page', format: 'html' },
  articles: { mode: 'article', format: 'html' },
  epub: { mode: 'article', format: 'epub' },
  cbz: { mode: 'images', format: 'cbz' },
} as const satisfies Record<string, { mode: SaveMode; format: Format }>;

export type SeriesKind = keyof typeof SERIES_KINDS;

/** What a contents page says about the work. */
const WorkSchema = v.object({
  url: v.string(),
  title: v.string(),
  author: v.optional(v.string()),
  cover: v.optional(v.string()),
  language: v.optional(v.string()),
});

export type Work = v.InferOutput<typeof WorkSchema>;

const ChapterLinkSchema = v.object({
  url: v.string(),
  title: v.string(),
  /** The chapter that the contents page shows this one as a part of. */
  under: v.optional(v.string()),
});

export type ChapterLink = v.InferOutput<typeof ChapterLinkSchema>;

const ChapterSchema = v.object({
  ...ChapterLinkSchema.entries,
  /** The address that its copy is stored under, where the site has renamed it since. */
  savedAs: v.optional(v.string()),
  /** Set once the chapter is on disk: in which file of the series' folder, and a checksum of what went into it. */
  written: v.optional(v.object({ name: v.string(), signature: v.string(), isIncomplete: v.optional(v.boolean()) })),
});

export type SeriesChapter = v.InferOutput<typeof ChapterSchema>;

export const SeriesSchema = v.object({
  ...WorkSchema.entries,
  version: v.literal(SERIES_VERSION),
  id: v.string(),
  kind: v.picklist(['pages', 'articles', 'epub', 'cbz']),
  /** Where the command line puts its folder. Absent for the downloads folder. */
  output: v.optional(v.string()),
  /** No other series writes here. */
  folder: v.string(),
  /** In reading order. */
  chapters: v.array(ChapterSchema),
  /** The addresses of the chapters that the user has unticked. */
  skipped: v.optional(v.array(v.string())),
  /** A data: URL, so that a backup can hold the record as JSON. */
  coverImage: v.optional(v.pipe(v.string(), v.startsWith('data:'))),
  /** Rises when a book can no longer be written with all that it had, so that the earlier file stays. */
  edition: v.number(),
  /** Whether the chapters' own titles are better than their links' because a descriptor finds them. */
  titledByPage: v.boolean(),
  /** When the user last asked for it, in milliseconds since 1970. */
  askedAt: v.number(),
  /** Absent while chapters are being fetched or written. */
  outcome: v.optional(
    v.union([
      v.object({ downloadId: v.optional(v.number()), failed: v.number(), incomplete: v.number() }),
      v.object({ error: v.string() }),
    ]),
  ),
});

export type Series = v.InferOutput<typeof SeriesSchema>;

/** A contents page has one series of each kind for each place that is written to. */
export function seriesId(contentsUrl: string, kind: SeriesKind, output?: string): string {
  return [kind, withoutAnchor(contentsUrl), ...(output ? [output] : [])].join(' ');
}

/** The details of a stored series may be the user's own corrections, so they beat those that the page gives now. */
export function workAsSaved(found: Work, series: Series | undefined): Work {
  if (!series) return found;
  return { ...found, title: series.title, author: series.author ?? found.author, cover: series.cover ?? found.cover };
}

/**
 * The chapters after a visit: the chosen ones in their order, with what was written of them. A written chapter that
 * the site no longer lists stays, after the one that it followed.
 */
export function mergeChapters(known: readonly SeriesChapter[], chosen: readonly ChapterLink[]): SeriesChapter[] {
  const stored = new Map(known.map((chapter) => [chapter.url, chapter]));
  const merged: SeriesChapter[] = chosen.map(({ url, title, under }) => ({ ...stored.get(url), url, title, under }));
  const listed = new Set(chosen.map(({ url }) => url));
  const leading: SeriesChapter[] = [];
  const following = new Map<string, SeriesChapter[]>();
  let run = leading;
  for (const chapter of known) {
    if (listed.has(chapter.url)) following.set(chapter.url, (run = []));
    else if (chapter.written) run.push(chapter);
  }
  return [...leading, ...merged.flatMap((chapter) => [chapter, ...(following.get(chapter.url) ?? [])])];
}
