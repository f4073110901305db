import type { TreeObserver } from '../../src/archive/snapshot-tree.ts';
import type { Problem } from '../../src/model/archive/problem.ts';
import type {
  LiveElement,
  LiveFonts,
  SheetFile,
  SnapshotElement,
  SnapshotNode,
} from '../../src/model/archive/snapshot.ts';

/** All that one capture of one frame gathers. */
export interface Observation extends TreeObserver {
  records: Map<Element, SnapshotElement>;
  shadowRoots: ShadowRoot[];
  /** As they were when the save began. A site may change both to those of the story that is scrolled to. */
  opening: { url: string; title: string };
  /** The copy will have none of the page's CSS. */
  forReading: boolean;
  /** Nothing may move or flicker, so nothing is photographed. */
  isStill?: boolean;
  /** For an element that has lost content since it was in view: all of its children. */
  earlierChildren: Map<Element, EarlierChild[]>;
  /** For an element that has been hidden since it was in view: how it was then. */
  earlierAppearances: Map<Element, EarlierAppearance>;
  /** What showed within those. */
  shownEarlier: Set<Element>;
  /** Shadow roots that were recorded in passing. Their adopted sheets are known only at the end. */
  earlierShadows: [ShadowRoot, NonNullable<SnapshotElement['shadow']>][];
  /** A box that does not scroll, and whose content a script moves as the window does. */
  scrolledByScript?: Element;
  pictures: Blob[];
  /** Declarations that the copy needs on an element, which must not touch the page. */
  extraStyles: Map<Element, string>;
  /** These four lists hold elements that are slow to observe, and wait until the tree has been read. */
  drawings: (HTMLCanvasElement | HTMLVideoElement | HTMLImageElement)[];
  sheetOwners: (HTMLStyleElement | HTMLLinkElement | SVGStyleElement)[];
  frames: (HTMLIFrameElement | HTMLObjectElement)[];
  scrolledPanes: Element[];
  /** The values of secret fields, and what an automatic save found in any field. */
  secrets: Set<string>;
  typed: Set<string>;
  fontUses: Map<string, LiveFonts['uses'][number]>;
  /** Whether each address that the page asked for arrived; `undefined` where that cannot be told. */
  requests: Map<string, boolean | undefined>;
  sourceOf: (sheetUrl: string) => Promise<SheetFile>;
  problems: Problem[];
}

/** A node that is still there, or the record of one that is gone. */
export interface EarlierChild {
  node: Element | Text;
  record?: SnapshotNode;
}

export interface EarlierAppearance {
  attributes: string[];
  /** What scripted animations set, as declarations. */
  animated: string;
}

export function liveOf(record: SnapshotElement): LiveElement {
  return (record.live ??= {});
}
