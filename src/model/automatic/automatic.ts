import * as v from 'valibot';
import { covering } from '../address/site.ts';

export const THINNING_DAYS = [7, 30, 365] as const;

/** What the user has switched on. These are no settings: no rule, import or backup can carry them. */
export const AutomaticSchema = v.object({
  /** Each page that is visited on these sites is saved. */
  sites: v.fallback(v.array(v.string()), () => []),
  neverSites: v.fallback(v.array(v.string()), () => []),
  /** While it is on, each page that is visited is saved with the tags. */
  isRecording: v.fallback(v.boolean(), false),
  recordingTags: v.fallback(v.array(v.string()), () => []),
  savesBookmarked: v.fallback(v.boolean(), false),
  thinAfterDays: v.fallback(v.optional(v.picklist(THINNING_DAYS)), undefined),
});

export type Automatic = v.InferOutput<typeof AutomaticSchema>;

export function followsVisits({ sites, isRecording }: Automatic): boolean {
  return isRecording || sites.length > 0;
}

export function mayBeSaved({ neverSites }: Automatic, url: string): boolean {
  return /^https?:/.test(url) && !neverSites.some(covering(url));
}

export function savesVisitTo(automatic: Automatic, url: string): boolean {
  return mayBeSaved(automatic, url) && (automatic.isRecording || automatic.sites.some(covering(url)));
}

export const SITE_CHOICES = ['ask', 'always', 'never'] as const;
export type SiteChoice = (typeof SITE_CHOICES)[number];

/** The entry that decides for an address, if there is one. */
export function siteChoiceAt({ sites, neverSites }: Automatic, url: string): { site?: string; choice: SiteChoice } {
  const [never, always] = [neverSites.find(covering(url)), sites.find(covering(url))];
  if (never) return { site: never, choice: 'never' };
  return { site: always, choice: always ? 'always' : 'ask' };
}

/** A site is on one list at most. */
export function withSiteChoice(automatic: Automatic, site: string, choice: SiteChoice): Partial<Automatic> {
  const listOf = (sites: string[], isOnIt: boolean): string[] =>
    [...sites.filter((other) => other !== site), ...(isOnIt ? [site] : [])].sort();
  return {
    sites: listOf(automatic.sites, choice === 'always'),
    neverSites: listOf(automatic.neverSites, choice === 'never'),
  };
}
