/** A paragraph, heading, list item or table row. */
export interface TextPassage {
  kind: 'title' | 'heading' | 'item' | 'text';
  text: string;
  /** The text without its clocks, counters and tokens. Two passages with one gist say the same. */
  gist: string;
}

export interface PicturePassage {
  kind: 'picture';
  /** Its description, if it has one. */
  text: string;
  body: Blob;
  /** Of the picture as it is kept and as it was served. Two pictures that share one are the same. */
  checksums: string[];
}

export type Passage = TextPassage | PicturePassage;

/** One step through two versions. What was added has no `before`, and what was removed no `after`. */
export interface Step {
  kind: 'same' | 'changed' | 'added' | 'removed' | 'moved';
  before?: Passage;
  after?: Passage;
}

export interface Comparison {
  /** Through the title and the main content, with what stayed the same. */
  steps: Step[];
  /** What differs in menus, sidebars, adverts and clocks. */
  asides: Step[];
}

/** A passage as it was and as it is. One side is empty for a passage that was added or removed. */
export interface PassageChange {
  before: string;
  after: string;
}

/** The fragment of the options page that compares two versions. */
export function comparisonAddress(beforeId: number, afterId: number): string {
  return `#compare/${beforeId}/${afterId}`;
}
