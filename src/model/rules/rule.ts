import * as v from 'valibot';
import { DescriptorSchema } from './descriptor.ts';
import { parseFilter } from '../library/filter.ts';
import { splitSelectors } from './selector-list.ts';
import { SettingsSchema } from './settings.ts';
import { ALL_SITES, parseSite } from '../address/site.ts';

/** Of the rules file and of stored rules. Version 2 added `filters`, so a file of version 1 is read as it is. */
export const RULES_VERSION = 2;

const SiteSchema = v.pipe(
  v.string(),
  v.rawTransform(({ dataset, addIssue, NEVER }) => {
    const site = parseSite(dataset.value);
    if (site === undefined) addIssue({ expected: 'a site such as example.com' });
    return site ?? NEVER;
  }),
);

const SelectorsSchema = v.pipe(
  v.union([v.string(), v.array(v.string())]),
  v.transform((typed) => [...new Set([typed].flat().flatMap(splitSelectors))]),
);

const SelectorSchema = v.pipe(
  SelectorsSchema,
  v.transform((selectors) => selectors.join(', ')),
);

const FiltersSchema = v.pipe(
  v.union([v.string(), v.array(v.string())]),
  v.transform((typed) => [
    ...new Set(
      [typed]
        .flat()
        .join('\n')
        .match(/\S(.*\S)?/g),
    ),
  ]),
  v.rawCheck(({ dataset, addIssue }) => {
    const bad = dataset.typed ? dataset.value.find((line) => !parseFilter(line)) : undefined;
    if (bad) addIssue({ input: bad, expected: 'a line such as example.com##.ad' });
  }),
);

/** Strict, so that a misspelt field is an error and not a rule that quietly does nothing. */
export const RuleSchema = v.strictObject({
  site: v.optional(SiteSchema, ALL_SITES),
  off: v.optional(v.boolean()),
  delete: v.optional(SelectorsSchema),
  /** Lines from an ad blocker's list. */
  filters: v.optional(FiltersSchema),
  article: v.optional(SelectorSchema),
  nextPage: v.optional(SelectorSchema),
  links: v.optional(v.picklist(['absolute', 'text'])),
  css: v.optional(v.string()),
  /** Only the settings that this site changes. */
  settings: v.optional(v.strictObject(v.partial(SettingsSchema).entries)),
  descriptor: v.optional(DescriptorSchema),
});

/** What to do differently on one site. There is one rule for each site. */
export type Rule = v.InferOutput<typeof RuleSchema>;

/** A rule as it may be typed. */
export type RuleInput = v.InferInput<typeof RuleSchema>;

/** Without the fields that say nothing, which keeps files short and lets rules be compared. */
export function tidyRule({ site, ...fields }: Rule): Rule {
  const says = (value: unknown): boolean =>
    typeof value === 'object' && value !== null ? Object.values(value).some(isGiven) : Boolean(value);
  return { site, ...Object.fromEntries(Object.entries(fields).filter(([, value]) => says(value))) };
}

const isGiven = (value: unknown): boolean => value !== undefined;
