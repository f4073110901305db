/** A passage that was marked in another program. */
export interface MarkedPassage {
  quote: string;
  note: string;
}

/** An address that the user kept elsewhere, with what they wrote about it. */
export interface Bookmark {
  url: string;
  title: string;
  tags: string[];
  notes: string[];
  passages: MarkedPassage[];
  /** ISO 8601, UTC. Absent where the export does not say. */
  added?: string;
}
