/** A paragraph, heading, list item, table row or picture. */
export interface Passage {
  kind: 'title' | 'heading' | 'item' | 'text' | 'picture';
  /** As a reader sees it, with its ticks and strokes. Of a picture, its description. */
  text: string;
  /** Where its links lead. */
  links: string[];
  /** The picture itself, or the box that holds the text. */
  element: Element;
  /** The elements in it that say for programs which moment or count they show. */
  figures: Element[];
  /** Of a picture: an asset's token, a `data:` address, or the markup of a drawing. */
  source?: string;
  isAdvert: boolean;
  /** Whether it is in a part that the watch is limited to. */
  isPicked: boolean;
}

export interface ComparedPassage extends Passage {
  /** All that is compared of it, beginning with its text. Two passages with one gist are the same. */
  gist: string;
  /** A picture's file, and where that came from. */
  body?: Blob;
  url?: string;
}

/** One step through two versions. What was added has no `before`, and what was removed no `after`. */
export interface Step {
  kind: 'same' | 'changed' | 'added' | 'removed' | 'moved';
  before?: ComparedPassage;
  after?: ComparedPassage;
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

/** The fragment of the options page on which the parts to watch of a page are picked. */
export function partsAddress(pageId: number): string {
  return `#parts/${pageId}`;
}
