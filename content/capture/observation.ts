import type { TreeObserver } from '../../src/archive/snapshot-tree.ts';
import type { Problem } from '../../src/model/problem.ts';
import type { LiveElement, LiveFonts, SheetFile, SnapshotElement, SnapshotNode } from '../../src/model/snapshot.ts';

/** All that one capture of one frame gathers on its walk. */
export interface Observation extends TreeObserver {
  records: Map<Element, SnapshotElement>;
  shadowRoots: ShadowRoot[];
  /** Every row of a list that shows only some at a time, by the list. */
  recycledRows: Map<Element, SnapshotNode[]>;
  /** Declarations that the copy needs on an element, which must not touch the page. */
  extraStyles: Map<Element, string>;
  /** Elements that need more than a glance, looked at after the walk. */
  drawings: (HTMLCanvasElement | HTMLVideoElement | HTMLImageElement)[];
  sheetOwners: (HTMLStyleElement | HTMLLinkElement | SVGStyleElement)[];
  frames: (HTMLIFrameElement | HTMLObjectElement)[];
  scrolledPanes: Element[];
  passwords: Set<string>;
  fontUses: Map<string, LiveFonts['uses'][number]>;
  requests: Map<string, boolean | undefined>;
  sourceOf: (sheetUrl: string) => Promise<SheetFile>;
  problems: Problem[];
}

export function liveOf(record: SnapshotElement): LiveElement {
  return (record.live ??= {});
}
