import type { Descriptor } from './descriptor.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings.ts';

/** `images` keeps only the page's pictures, in order, as for a comic. */
export const SAVE_MODES = ['page', 'article', 'selection', 'images'] as const;
export type SaveMode = (typeof SAVE_MODES)[number];

/** The settings and every matching site rule, added up for one page. */
export interface Plan {
  mode: SaveMode;
  settings: Settings;
  /** `expected` selectors were written for this site, so the result names those that match nothing. */
  deletions: { selector: string; expected: boolean }[];
  /** What the user has just picked, which is in the top document. */
  picks: string[];
  removeCookieBanners: boolean;
  articleSelector?: string;
  nextPageSelector?: string;
  links: 'absolute' | 'text';
  css: string;
  descriptor?: Descriptor;
  /** The link that lists the page as a chapter of a series. */
  chapter?: { url: string; title: string };
}

export const DEFAULT_PLAN: Plan = {
  mode: 'page',
  settings: DEFAULT_SETTINGS,
  deletions: [],
  picks: [],
  removeCookieBanners: false,
  links: 'absolute',
  css: '',
};
