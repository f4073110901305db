import * as v from 'valibot';
import { PageMetaSchema } from '../archive/archive.ts';
import { STAND_INS } from '../archive/problem.ts';
import { MarksSchema } from '../marks/marks.ts';
import { SAVE_MODES } from '../rules/plan.ts';
import { TRIGGERS } from '../automatic/trigger.ts';
import { WatchedPartsSchema } from '../automatic/watched-parts.ts';
import { TimeSchema } from '../time.ts';

/** What the list shows of one save. */
export const VersionSchema = v.object({
  /** Its number on this computer, which its archive and the search index share. */
  id: v.number(),
  /** The same on every computer. */
  uid: v.string(),
  /** Absent for a version from a release that did not record it. */
  origin: v.optional(v.picklist(['tab', 'fetched', 'imported'])),
  /** The address that was asked for. `meta.url` is where it led. */
  url: v.string(),
  mode: v.picklist(SAVE_MODES),
  meta: v.object({ ...PageMetaSchema.entries, savedAt: TimeSchema }),
  /** Later than `meta.savedAt` only in a version from an earlier release, which noted repeated saves here. */
  lastSavedAt: TimeSchema,
  status: v.picklist(['saved', 'incomplete']),
  /** Whether it was compared with the page in a tab. */
  isChecked: v.optional(v.boolean()),
  /** Known only for a page that was loaded by its address. */
  httpStatus: v.optional(v.number()),
  bytes: v.number(),
  /** What the site sent in the place of the page, until the user accepts the save. */
  standIn: v.optional(v.picklist(STAND_INS)),
  isAccepted: v.optional(v.boolean()),
  /** For an incomplete save that has no text which an earlier whole one lacks. That one is shown in its place. */
  isOutranked: v.optional(v.boolean()),
  /** For a save that found nothing new: the `savedAt` of the version that it is listed under. */
  repeatOf: v.optional(TimeSchema),
  /** What set off the save. Absent for one that the user asked for. */
  automatic: v.optional(v.picklist(TRIGGERS)),
});

export type Version = v.InferOutput<typeof VersionSchema>;

/** An address, title and date as the user had them: in a bookmark, or on a page that was merged into another. */
const BookmarkEntrySchema = v.object({ url: v.string(), title: v.string(), added: TimeSchema });

export type BookmarkEntry = v.InferOutput<typeof BookmarkEntrySchema>;

/** What the user owns of a page, whichever versions it has. */
export const PageHeadSchema = v.object({
  /** The same on every computer. A page gets one as it is first stored. */
  uid: v.optional(v.string()),
  /** The address that the user asked for, wherever it leads. */
  url: v.string(),
  /** Those whose saves it takes: its own, and those of pages merged into it. None if it was split off a page at its address. */
  addresses: v.array(v.string()),
  bookmarks: v.optional(v.array(BookmarkEntrySchema)),
  title: v.string(),
  /** Whether the user gave the title. Otherwise it follows the version that is shown. */
  hasOwnTitle: v.optional(v.boolean()),
  tags: v.array(v.string()),
  ...MarksSchema.entries,
  watchedParts: v.optional(WatchedPartsSchema),
  added: TimeSchema,
  /** When it went into the bin. */
  deletedAt: v.optional(TimeSchema),
});

export type PageHead = v.InferOutput<typeof PageHeadSchema>;

export const PageSchema = v.object({
  ...PageHeadSchema.entries,
  id: v.number(),
  uid: v.string(),
  /** Oldest first. None for a bookmark that has not been saved. */
  versions: v.array(VersionSchema),
  /** Hashes of what its repeated loads have shown to move by itself, the latest last. No backup has them. */
  observed: v.optional(v.array(v.string())),
});

/** Small, so that the whole library can be listed at once. */
export type Page = v.InferOutput<typeof PageSchema>;

export function isInLibrary({ deletedAt }: PageHead): boolean {
  return deletedAt === undefined;
}
