import * as v from 'valibot';

const between = (least: number, most: number) => v.pipe(v.number(), v.minValue(least), v.maxValue(most));

/** One field for each setting: its type, its check and its default. */
export const SettingsSchema = v.object({
  fileName: v.optional(v.pipe(v.string(), v.nonEmpty()), '{date} {title}'),
  askWhereToSave: v.optional(v.boolean(), false),
  /** A bar at the foot of the copy with its source and date. */
  sourceBar: v.optional(v.boolean(), false),
  keepOriginalImages: v.optional(v.boolean(), false),
  embedMedia: v.optional(v.boolean(), false),
  /** For a tab that the user is looking at. */
  removeCookieBanners: v.optional(v.boolean(), false),
  removeCookieBannersUnattended: v.optional(v.boolean(), true),
  recordInLibrary: v.optional(v.boolean(), true),
  /** How a queued link is read: `auto` fetches it, and opens a tab only when that gives an empty shell. */
  render: v.optional(v.picklist(['auto', 'always', 'never']), 'auto'),
  maxAssetMegabytes: v.optional(between(1, 1000), 100),
  maxTotalMegabytes: v.optional(between(1, 2000), 500),
  /** For the HTML of a page fetched without a tab. */
  maxPageMegabytes: v.optional(between(1, 200), 5),
  deadlineSeconds: v.optional(between(5, 600), 90),
});

export type Settings = v.InferOutput<typeof SettingsSchema>;

export const DEFAULT_SETTINGS: Settings = v.parse(SettingsSchema, {});

export const MEGABYTE = 1024 * 1024;
