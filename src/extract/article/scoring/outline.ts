/** An element as plain data, so that the same code can score it in a browser and be fitted in Node. */
export interface Box {
  tag: string;
  attributes: Record<string, string>;
  byDefuddle: boolean;
  byReadability: boolean;
  children: (Box | string)[];
}

/** All that the model knows of a page. Nothing in it needs a tab. */
export interface Outline {
  url: string;
  title: string;
  description: string;
  /** What the page says it is, in Open Graph's and schema.org's words. */
  types: string;
  body: Box;
}
