import * as v from 'valibot';
import { PageMetaSchema } from '../archive/archive.ts';
import { MarksSchema } from '../marks/marks.ts';
import { SAVE_MODES } from '../rules/plan.ts';
import { TRIGGERS } from '../automatic/trigger.ts';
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
  /** The last time that a save found the page like this. */
  lastSavedAt: TimeSchema,
  status: v.picklist(['saved', 'incomplete']),
  /** Whether it was compared with the page in a tab. */
  isChecked: v.optional(v.boolean()),
  /** Known only for a page that was loaded by its address. */
  httpStatus: v.optional(v.number()),
  bytes: v.number(),
  /** For a save that found nothing new: the `savedAt` of the version that it is kept under. */
  repeatOf: v.optional(TimeSchema),
  /** What set off the save. Absent for one that the user asked for. */
  automatic: v.optional(v.picklist(TRIGGERS)),
});

export type Version = v.InferOutput<typeof VersionSchema>;

/** What the user owns of a page, whichever versions it has. */
export const PageHeadSchema = v.object({
  /** The same on every computer. A page gets one as it is first stored. */
  uid: v.optional(v.string()),
  /** Where the page is, without a scroll fragment. No other page has this one. */
  url: v.string(),
  /** That address, and each that has led to it. */
  addresses: v.array(v.string()),
  title: v.string(),
  /** Whether the user gave the title. Otherwise it follows the newest version. */
  hasOwnTitle: v.optional(v.boolean()),
  tags: v.array(v.string()),
  ...MarksSchema.entries,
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
});

/** Small, so that the whole library can be listed at once. */
export type Page = v.InferOutput<typeof PageSchema>;

export function isInLibrary({ deletedAt }: PageHead): boolean {
  return deletedAt === undefined;
}

export function isRepeatOf(save: Version, version: Version): boolean {
  return save.repeatOf === version.meta.savedAt && save.mode === version.mode && version.repeatOf === undefined;
}

/** A page's versions without the saves that are kept under them. */
export function listedVersions({ versions }: Pick<Page, 'versions'>): Version[] {
  return versions.filter((save) => !save.repeatOf || !versions.some((version) => isRepeatOf(save, version)));
}

export function newestFirst(one: Version, other: Version): number {
  return Number(one.lastSavedAt < other.lastSavedAt) - Number(one.lastSavedAt > other.lastSavedAt);
}

/** An address without the part that only says where to scroll. A `#/`, `#!` or `#inbox/1` fragment chooses a page in an app. */
export function addressKey(url: string): string {
  return url.replace(/#(?!!|[\w-]*\/).*/s, '');
}
