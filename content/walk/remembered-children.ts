import type { SnapshotNode } from '../../src/model/archive/snapshot.ts';
import { anyShadowRoot } from '../capture/elements/shadow-root.ts';
import type { Changes } from './changes.ts';
import { PlacedRows } from './placed-rows.ts';
import { type Axis, END_OF, extentOf, overlaps, type Place, type Scroller } from './scroller.ts';
import { sticksToEnd, StuckPlaces } from './stuck-places.ts';

/** Children further away than this many views are not looked at, so that a long feed costs no more than a short one. */
const NEAR_VIEWS = 3;
/** A picture counts for as much as this many characters. */
const CHARACTERS_PER_PICTURE = 200;
const WHOLE_ROW = 1e7;
const NEEDED_WITHOUT_BOX = /^(style|link|col|colgroup)$/i;

type Child = Element | Text;

/** A child of an element, as it was when last seen. */
export interface Row {
  node: Child;
  place: Place;
  /** Its text and the addresses of its pictures, by which a row is known again. */
  content: string;
  /** How much it holds, in characters. */
  amount: number;
  /** Absent for a child that is there now. */
  record?: SnapshotNode;
  version: number;
  /** Which reading of the list found it. Rows with the same number were in the document together. */
  seenAt: number;
}

/**
 * The children that one element has had, each at its place in a scroller. What a page empties, or moves to another
 * place with other content, stays here; what it shows at the same place instead takes over.
 */
export class RememberedChildren {
  hasLostRows = false;
  readonly #rows: PlacedRows<Row>;
  readonly #stuck = new StuckPlaces();
  #travel = 0;
  #readings = 0;
  #reusesNodes = false;
  readonly #parent: Element;
  readonly #scroller: Scroller;
  readonly #changes: Changes;

  constructor(parent: Element, scroller: Scroller, changes: Changes) {
    this.#rows = new PlacedRows(scroller.axis);
    this.#parent = parent;
    this.#scroller = scroller;
    this.#changes = changes;
  }

  get size(): number {
    return this.#rows.size;
  }

  /** Takes in the children that are near the view now, and gives them. */
  update(record: (node: Child, place: Place) => SnapshotNode): Row[] {
    const { axis, inView } = this.#scroller;
    const reach = NEAR_VIEWS * this.#scroller.view();
    const near = { ...inView, [axis]: inView[axis] - reach, [END_OF[axis]]: inView[END_OF[axis]] + reach };
    // A large part that was there before the walk holds lists, and is no row of one.
    const isRow = (node: Child, place: Place): boolean =>
      overlaps(place, near, axis) && (extentOf(place, axis) <= reach || this.#changes.added.has(node));
    const present = this.#present(isRow);
    const earlier = this.#rows.overlapping(near);
    const { kept, dropped } = this.#compare(earlier, present);
    for (const row of kept) row.record ??= record(row.node, row.place);
    this.#rows.replace(dropped, kept);
    this.hasLostRows ||= earlier.some((row) => row.amount > 0 && !dropped.has(row));
    return kept;
  }

  /**
   * The children for the snapshot, in order: present ones as nodes, and those that are gone as they were recorded.
   * Nothing where no content is gone. `within` leaves out what the element held when it stood at another place.
   */
  merged(within?: Place): Row[] | undefined {
    const present = this.#present();
    const earlier = this.#rows.all().filter(({ place }) => !within || overlaps(place, within, 'top'));
    const { kept, dropped } = this.#compare(earlier, present);
    const gone = earlier.filter((row) => !dropped.has(row));
    if (!gone.some(({ amount }) => amount > 0)) return undefined;
    const rows = [...gone, ...kept.map((row) => ({ ...row, record: undefined }))];
    // Children that were all there together keep their own order, which may not be that of their places.
    const wereTogether = rows.every(({ seenAt, amount }) => seenAt === gone[0]?.seenAt || amount === 0);
    const last = new Set(
      rows.filter(({ node, record }) => !record && node instanceof Element && sticksToEnd(node, this.#scroller.axis)),
    );
    const inOrder = (one: Row, other: Row): number =>
      Number(last.has(one)) - Number(last.has(other)) ||
      Math.round(one.place.top - other.place.top) ||
      one.place.left - other.place.left;
    if (!wereTogether) rows.sort(inOrder);
    const boxless = [...this.#parent.children].filter((child) => NEEDED_WITHOUT_BOX.test(child.nodeName));
    return [...boxless.map((node) => this.#rowOf(node)), ...rows];
  }

  #present(isWanted = (_node: Child, _place: Place): boolean => true): Row[] {
    this.#readings++;
    const rows: Row[] = [];
    const placeOf = this.#scroller.placesNow();
    const gridWidth = this.#scroller.isGrid ? this.#scroller.view('left') : Infinity;
    for (let node = this.#parent.firstChild; node; node = node.nextSibling) {
      if (!(node instanceof Element || (node instanceof Text && node.data !== ''))) continue;
      if (NEEDED_WITHOUT_BOX.test(node.nodeName)) continue;
      const place = placeOf(node);
      const hasBox = place.bottom > place.top || place.right > place.left;
      if (!hasBox) continue;
      // A grid's row has only the cells that are near the view, and is the same row whichever those are.
      if (extentOf(place, 'left') > gridWidth / 2) [place.left, place.right] = [-WHOLE_ROW, WHOLE_ROW];
      const steady = node instanceof Element ? this.#stuck.steady(node, place) : place;
      if (isWanted(node, steady)) rows.push(this.#rowOf(node, steady));
    }
    return rows;
  }

  #rowOf(node: Child, place = this.#scroller.placeOf(node)): Row {
    const version = this.#changes.versionOf(node instanceof Element ? node : this.#parent);
    return { node, place, ...contentOf(node), version, seenAt: this.#readings };
  }

  /** Decides which present rows to keep, and which earlier ones they replace. */
  #compare(earlier: Row[], present: Row[]): { kept: Row[]; dropped: Set<Row> } {
    const { axis, inView } = this.#scroller;
    const sameAs = this.#recognise(earlier, present);
    const dropped = new Set(sameAs.values());
    this.#followShift(sameAs);
    for (const [row, same] of sameAs) if (same.version === row.version) row.record = same.record;

    const gone = earlier.filter((row) => !dropped.has(row));
    for (const row of gone)
      if (hasMiddleIn(inView, row.place, 'top') && hasMiddleIn(inView, row.place, 'left')) dropped.add(row);
    const kept = present.filter((row) => {
      if (sameAs.has(row)) return true;
      const covered = gone.filter((old) => covers(old.place, row.place) && !dropped.has(old));
      const isPlainToSee = row.amount > 0 && (hasMiddleIn(inView, row.place, axis) || row.place.right === WHOLE_ROW);
      if (!isPlainToSee && covered.some(({ amount }) => amount > row.amount)) return false;
      for (const old of covered) dropped.add(old);
      return true;
    });
    return { kept, dropped };
  }

  /** Pairs each present row with its earlier record. A list that reuses its nodes must match by place as well. */
  #recognise(earlier: Row[], present: Row[]): Map<Row, Row> {
    const { axis } = this.#scroller;
    const byNode = Map.groupBy(earlier, ({ node }) => node);
    const byContent = Map.groupBy(present, ({ content }) => content);
    const growth = Math.abs(this.#scroller.travel() - this.#travel);
    this.#travel = this.#scroller.travel();
    const isReused = ({ node, content, place }: Row): boolean =>
      (byNode.get(node) ?? []).some((old) => {
        if (overlaps(old.place, place, axis)) return false;
        // Of rows that are all alike, one has only moved where the scroller has grown by as much.
        const isAlike = (byContent.get(content)?.length ?? 0) > 1;
        return old.content !== content || (isAlike && Math.abs(place[axis] - old.place[axis]) > growth + 1);
      });
    this.#reusesNodes ||= present.filter(({ amount }) => amount > 0).some(isReused);
    const pairs = new Map<Row, Row>();
    for (const row of present.filter(({ amount }) => amount > 0)) {
      const same = byNode
        .get(row.node)
        ?.find((old) => old.content === row.content && (!this.#reusesNodes || covers(old.place, row.place)));
      if (same) pairs.set(row, same);
    }
    return pairs;
  }

  /** Content that arrived above has moved the rows that are still here, and so the places of those that are gone. */
  #followShift(sameAs: Map<Row, Row>): void {
    const { axis } = this.#scroller;
    const [row, same] = [...sameAs][Math.floor(sameAs.size / 2)] ?? [];
    if (row && same) this.#rows.shift(row.place[axis] - same.place[axis]);
  }
}

function contentOf(node: Child): Pick<Row, 'content' | 'amount'> {
  if (node instanceof Text) return { content: node.data, amount: node.data.trim().length };
  const shadow = node.localName.includes('-') ? anyShadowRoot(node) : null;
  const text = node.textContent + (shadow?.textContent ?? '');
  const pictures = [node, ...node.querySelectorAll('img, canvas, video, svg, iframe')].flatMap(pictureIn);
  return { content: text + pictures.join(), amount: text.trim().length + CHARACTERS_PER_PICTURE * pictures.length };
}

function pictureIn(element: Element): string[] {
  if (element instanceof HTMLImageElement) return element.naturalWidth > 1 ? [element.currentSrc] : [];
  if (element instanceof HTMLCanvasElement) return element.width > 0 ? ['canvas'] : [];
  return /^(video|svg|iframe)$/.test(element.localName) ? [element.localName] : [];
}

/** Whether two boxes share most of the smaller one. */
function covers(one: Place, other: Place): boolean {
  return (
    sharesMost(one.top, one.bottom, other.top, other.bottom) && sharesMost(one.left, one.right, other.left, other.right)
  );
}

function sharesMost(start: number, end: number, otherStart: number, otherEnd: number): boolean {
  return Math.min(end, otherEnd) - Math.max(start, otherStart) >= Math.min(end - start, otherEnd - otherStart) / 2;
}

function hasMiddleIn(outer: Place, place: Place, axis: Axis): boolean {
  const middle = (place[axis] + place[END_OF[axis]]) / 2;
  return middle > outer[axis] && middle < outer[END_OF[axis]];
}
