import { drawnAround, isWithin } from '../../src/archive/drawn-parent.ts';
import type { Observation } from '../capture/observation.ts';
import { recordApart } from '../capture/start-observation.ts';
import type { Changes } from './changes.ts';
import { RememberedChildren, type Row } from './remembered-children.ts';
import { END_OF, extentOf, overlaps, type Place, type Scroller } from './scroller.ts';
import { withoutSpacers } from './without-spacers.ts';

/** A gap between two rows of more than this many rows' height is not part of the list. */
const WIDEST_GAP_IN_ROWS = 4;
const LEAST_TELLING_SHARE = 0.05;

/** The content that one scroller has shown, for the parts that the page empties or recycles afterwards. */
export class RememberedContent {
  readonly #lists = new Map<Element, RememberedChildren>();
  readonly #scroller: Scroller;
  readonly #changes: Changes;
  readonly #observation: Observation;
  /** One row of each view is enough for the check of the copy. */
  #hasSample = false;

  constructor(scroller: Scroller, changes: Changes, observation: Observation) {
    this.#scroller = scroller;
    this.#changes = changes;
    this.#observation = observation;
  }

  /** The number of rows in the longest list. */
  get mostRows(): number {
    return this.#lists.values().reduce((most, { size }) => Math.max(most, size), 0);
  }

  /**
   * Remembers the children of the given elements. In a grid, rows lose their cells too. Gives the offset up to which
   * the lists that recycle have been read, which may be beyond the view.
   */
  remember(parents: Element[], isGrid: boolean): number {
    const { axis, inView } = this.#scroller;
    const inRows = new Set<Node>();
    const reaches: { offset: number; amount: number }[] = [];
    this.#hasSample = false;
    const visible = parents.filter(
      (parent) => this.#lists.get(parent)?.hasLostRows || overlaps(this.#scroller.placeOf(parent), inView, axis),
    );
    for (const parent of outermostFirst(visible)) {
      // A small row is recorded whole.
      if (isWithin(parent, inRows)) continue;
      const rows = this.#update(parent);
      const small = rows.filter(({ place }) => extentOf(place, axis) < this.#scroller.view() / 2);
      for (const { node } of small) inRows.add(node);
      for (const { node } of isGrid ? small : []) if (node instanceof Element) this.#update(node);
      if (this.#lists.get(parent)?.hasLostRows)
        reaches.push({ offset: this.#reachOf(rows), amount: rows.reduce((sum, { amount }) => sum + amount, 0) });
    }
    // A column of a few icons beside a list has gaps that say nothing about how far the list goes.
    const most = Math.max(...reaches.map(({ amount }) => amount));
    const telling = reaches.filter(({ amount }) => amount >= LEAST_TELLING_SHARE * most);
    return telling.length > 0 ? Math.min(...telling.map(({ offset }) => offset)) : inView[axis];
  }

  /** Has the snapshot take what is gone together with what is there. */
  restoreInto(observation: Observation): void {
    for (const [parent, list] of this.#lists) {
      const rows = parent.isConnected && list.merged();
      if (!rows) continue;
      observation.earlierChildren.set(parent, rows);
      withoutSpacers(parent, rows, this.#scroller, observation.extraStyles);
    }
  }

  #update(parent: Element): Row[] {
    const list = this.#lists.get(parent) ?? new RememberedChildren(parent, this.#scroller, this.#changes);
    this.#lists.set(parent, list);
    return list.update((node, place) => (node instanceof Text ? node.data : this.#record(node, place)));
  }

  #record(row: Element, place: Place): ReturnType<typeof recordApart> {
    const childrenOf = (parent: Element): Row[] | undefined => this.#lists.get(parent)?.merged(place);
    const record = recordApart(row, this.#observation, { childrenOf, isSampled: !this.#hasSample });
    this.#hasSample = true;
    return record;
  }

  #reachOf(rows: Row[]): number {
    const { axis, inView } = this.#scroller;
    const places = rows.filter(({ amount }) => amount > 0).map(({ place }) => place);
    let [lastStart, end] = [inView[axis], inView[axis]];
    for (const place of places.sort((one, other) => one[axis] - other[axis])) {
      if (place[axis] - end > WIDEST_GAP_IN_ROWS * extentOf(place, axis)) break;
      if (place[END_OF[axis]] > end) [lastStart, end] = [place[axis], place[END_OF[axis]]];
    }
    return lastStart;
  }
}

function outermostFirst(elements: Element[]): Element[] {
  const depths = new Map(elements.map((element) => [element, drawnAround(element).length]));
  return elements.sort((one, other) => (depths.get(one) ?? 0) - (depths.get(other) ?? 0));
}
