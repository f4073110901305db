export type Size = [width: number, height: number];

/** Makes assets smaller. Each method answers with what it was given where it can do no better. */
export interface Shrinker {
  /** `needed` is the most pixels that any reader needs. Without it the image keeps its own. */
  image(body: Blob, needed?: Size): Promise<Blob>;
  font(body: Blob, characters: string): Promise<Blob>;
}
