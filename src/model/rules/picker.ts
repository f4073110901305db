/** The one element that the picker adds to a page. A save that begins while it is open leaves it out. */
export const PICKER_TAG = 'stillpage-picker';

/** What a selector would remove from the library's other pages of a site. */
export interface Trial {
  /** How many pages it was tried on. */
  tried: number;
  /** Only the pages where it matched. */
  pages: TrialPage[];
}

export interface TrialPage {
  title: string;
  /** The start of each part's text, or of its pictures' descriptions. */
  parts: { text: string; hasPicture: boolean }[];
  /** The parts are a large share of the page's main content. */
  isLarge: boolean;
}

export interface Picks {
  /** For this save. */
  selectors: string[];
  /** To add to the site's rule. */
  stored: string[];
  /** Whether a rule that is switched off is to be switched on. Absent until the user has been asked. */
  switchOn?: boolean;
}
