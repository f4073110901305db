/** How one element looked, on the page or in a copy. An absent field was not observed, and is not compared. */
export interface Appearance {
  shown: boolean;
  /** In the window, with the page scrolled to its top. */
  box?: [left: number, top: number, width: number, height: number];
  /** For an element with text of its own, or written by CSS. `width` is that of all its lines together. */
  text?: { font: string; colour: string; width: number };
  /** The extent of the glyphs that a web font gave the start of that text. */
  ink?: number[];
  background?: string;
  /** The size, position and repeat of each layer of a background image. */
  layers?: string;
  /** Whether it showed a picture, as its content or its background. */
  picture?: boolean;
}

/** What a copy must be laid out in to look as the page did. */
export interface Viewport {
  width: number;
  height: number;
  isDark: boolean;
  /** A font came too late for the page to use it. The copy does use it, so its text has other widths. */
  hasLateFont?: boolean;
  /** How far down the copy should be laid out as the page was. Below that, parts have been put back or are yet to load. */
  steadyUntil: number;
}
