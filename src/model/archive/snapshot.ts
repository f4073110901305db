import type { Appearance, Viewport } from './appearance.ts';
import type { Problem } from './problem.ts';

/** A page at one moment, as plain data. */
export interface Snapshot {
  url: string;
  baseUrl: string;
  encoding: string;
  /** For a page that was never shown. A live one keeps its policy to itself. */
  referrerPolicy?: ReferrerPolicy;
  mode: 'standards' | 'limited-quirks' | 'quirks';
  /** The root SnapshotElement as JSON. A Blob crosses between contexts without a copy or a size limit. */
  tree: Blob;
  /** The length of the tree without the files that are embedded in it, which take far less memory. */
  markupSize: number;
  /** Pixels that have no address of their own: canvases, video frames, revoked blobs. */
  pictures: Blob[];
  /** Keyed by the `frame` of the element that shows each. */
  frames: Map<string, Snapshot>;
  problems: Problem[];
  /** Absent for a page that was parsed but never shown. */
  live?: LivePage;
}

export interface LivePage {
  frameId: number;
  pixelRatio: number;
  window: Pick<Viewport, 'width' | 'height' | 'isDark'>;
  /** Present where the appearances of some elements were noted, for the check. */
  viewport?: Viewport;
  /** Adopted sheets, which roots name by their index here. */
  sheets: SnapshotSheet[];
  /** The document's adopted sheets. */
  adopted: number[];
  /** The text of linked and imported sheets that the page could read, by the address that it asked for. */
  sheetFiles: Map<string, SheetFile>;
  /** Whether each address that the page asked for arrived. `undefined` where the page cannot tell. */
  requests: Map<string, boolean | undefined>;
  /** The addresses that the document had before a script changed its route, the latest first. */
  earlierBases: string[];
  /** What the page's service worker may have answered, in a way that the page can read. */
  fromServiceWorker: Set<string>;
  /** Revoked blobs that the copy does not need, since each box that shows one has a `background`. */
  photographed: Set<string>;
  fonts: LiveFonts;
  /** Custom properties that a script registered, with their initial values. */
  registeredProperties: { name: string; initial: string; inherits: boolean }[];
}

export interface SnapshotSheet {
  text: string;
  media: string;
}

export interface SheetFile {
  text: string;
  finalUrl: string;
  referrerPolicy?: ReferrerPolicy;
}

export interface LiveFonts {
  faces: LiveFace[];
  /** The characters set in each computed font, hidden text included; and the words, where they may name icons. */
  uses: { families: string; weight: number; italic: boolean; text: string; words?: string[] }[];
}

export interface LiveFace {
  family: string;
  weight: string;
  style: string;
  stretch: string;
  unicodeRange: string;
  status: FontFaceLoadStatus;
  /** Descriptors such as `ascent-override`, as declarations. */
  descriptors?: string[];
  /** For a face that a script added: the file that it came from, where that could be found. */
  scripted?: { url?: string };
  /** For a face whose rule names a blob: a file with the same font, where the page fetched one. */
  file?: string;
}

export type SnapshotNode = SnapshotElement | string;

export interface SnapshotElement {
  tag: string;
  /** Absent for HTML. */
  namespace?: string;
  /** Names and values in turn. */
  attributes?: string[];
  children?: SnapshotNode[];
  shadow?: { children: SnapshotNode[]; adopted: number[]; closed: boolean };
  /** The names in its `onclick`, of which one may be the id of a part that it opens. */
  handled?: string[];
  live?: LiveElement;
}

/** What the browser knew about an element that its markup does not say. */
export interface LiveElement {
  /** Pseudo-classes that matched, where no markup can make them match again: `:modal`, `:state(on)`. */
  states?: string[];
  /** A style or link element whose sheet is not in force. */
  inactive?: true;
  /** The media query of a style or link element's sheet. */
  media?: string;
  image?: LiveImage;
  appearance?: Appearance;
  /** An index into `pictures`. */
  picture?: number;
  /** An index into `pictures`: the box's background, from the screen. */
  background?: number;
  /** What the addresses in the style attribute were resolved against, on a page that has changed its route. */
  styleBase?: string;
  /** A noscript element whose content shows. */
  shown?: true;
  /** For a reading copy, which has none of the page's CSS: the element had no box that showed. */
  isUndrawn?: true;
  /** Why the tab did not show it. `by-style`: its style, or that of something within it, may be why. */
  concealed?: 'by-style' | Extract<Concealment, 'cut' | 'flat' | 'off-page' | 'camouflaged'>;
  /** How its own style concealed it in the tab, should the copy lack that sheet. */
  concealedAs?: Concealment;
  /** For concealed text that takes up room: the widths of the lines of each of the element's own texts. */
  lines?: number[][];
  /** A box that cuts off what it holds. A `pane` is so large, or so scrolled, that a script may move its content. */
  cuts?: 'box' | 'pane';
  /** Such a box whose edge runs through a text. */
  endsInText?: true;
  /** Moved by a transform, within such a box. */
  isShifted?: true;
  /** Left, top, width and height, where the element or a sibling is cut off. */
  place?: [number, number, number, number];
  /** A key of `frames`. */
  frame?: string;
  /** The laid-out size of a picture, frame, player, menu or box with a background, in CSS pixels. */
  size?: [width: number, height: number];
  /** The address that a player had chosen, or that a link's sheet came from. */
  source?: string;
  /** For a pane, or a frame's root, that was scrolled. */
  scroll?: { top: number; left: number; positioned: boolean };
  /** A modal dialog or open popover. `trapped` when an ancestor would clip or cover it outside the top layer. */
  topLayer?: { display: string; backdrop: string; trapped: boolean };
  /** Names for a slot that a script filled by hand, and for an element that it put there. */
  slot?: string;
  slotted?: string;
  /** Runs of white space in this element's own text show as written. */
  keepsSpace?: true;
}

/** The ways in which a page keeps something from showing. */
export type Concealment =
  /** `display: none`, and the like: it has no box. */
  | 'undrawn'
  | 'invisible'
  | 'faded'
  /** Scaled or clipped to nothing. */
  | 'shrunk'
  /** In a box of no height or width. */
  | 'flat'
  | 'off-page'
  /** Beyond the edge of a box that does not scroll. */
  | 'cut'
  /** Letters of no size or colour. */
  | 'inkless'
  /** In the colour of what is behind it, or under a plain bar. */
  | 'camouflaged'
  | 'blurred'
  /** Shown as dots. */
  | 'masked';

export interface Concealed {
  how: Concealment;
  /** `text`: only the element's own words, since what is within it may show. */
  scope: 'box' | 'text';
  /** Only the tab's layout tells. No style does. */
  byLayout?: true;
}

export interface LiveImage {
  /** The candidate that the browser chose, or will. May be empty until it has loaded. */
  source: string;
  state: 'loaded' | 'broken' | 'pending';
  naturalWidth: number;
}
