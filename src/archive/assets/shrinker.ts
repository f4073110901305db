export type Size = [width: number, height: number];

/** What a font must still be able to set. */
export interface TextNeeds {
  characters: string[];
  /** Optional OpenType features; `*` stands for all. */
  features: string[];
  /** Every word set in the font, where they are few enough to be the names of icons. */
  words?: string[];
}

/** Makes assets smaller. Each method answers with what it was given where it can do no better. */
export interface Shrinker {
  /** `needed` is the most pixels that any reader needs. Without it the image keeps its own. */
  image(body: Blob, needed?: Size): Promise<Blob>;
  font(body: Blob, text: TextNeeds): Promise<Blob>;
}
