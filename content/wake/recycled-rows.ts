import { snapshotTree } from '../../src/archive/snapshot-tree.ts';
import type { SnapshotElement } from '../../src/model/snapshot.ts';
import type { Observation } from '../capture/observation.ts';
import { scrollAndWait, spanIn } from './scroller.ts';
import { nextFrame, requestsSettled, timersDueInMs, whileTimersRun } from './waits.ts';

const FEWEST_ROWS = 3;
const LONGEST_READ_MS = 30_000;
const MOST_ROWS = 10_000;

interface Row {
  element: Element;
  top: number;
  left: number;
  bottom: number;
  content: string;
}

/** Elements several of whose children changed: lists that may be recycling their rows. */
export function changedLists(mutations: MutationRecord[], scroller: Element): Element[] {
  const changed = new Map<Element, Set<Node>>();
  const note = (node: Node, parent: Element | null): void => {
    for (; parent && scroller.contains(parent); node = parent, parent = parent.parentElement) {
      const children = changed.get(parent) ?? new Set();
      if (children.has(node)) return;
      changed.set(parent, children.add(node));
    }
  };
  for (const { target, addedNodes, removedNodes } of mutations) {
    note(target, target.parentElement);
    for (const node of [...addedNodes, ...removedNodes])
      if (node instanceof Element && target instanceof Element) note(node, target);
  }
  return [...changed].filter(([, children]) => children.size >= FEWEST_ROWS).map(([list]) => list);
}

/** A list recycles if rows that it shows here are gone when the scroller is elsewhere. */
export async function findRecycler(
  lists: Element[],
  scroller: Element,
  elsewhere: number,
): Promise<Element | undefined> {
  const here = scroller.scrollTop;
  const before = lists.map((list) => rowsOf(list, scroller));
  const find = (): Element | undefined =>
    lists.find((list, index) => {
      const [then, now] = [before[index] ?? [], rowsOf(list, scroller)];
      const [first, last] = [now[0], now.at(-1)];
      const gone = then.filter(({ top, bottom }) => first && last && (top >= last.bottom || bottom <= first.top));
      return gone.length >= FEWEST_ROWS;
    });
  timersDueInMs();
  await scrollAndWait(scroller, elsewhere);
  await nextFrame();
  // A list may redraw only once scrolling has paused.
  const recycler = find() ?? ((await whileTimersRun(() => find() !== undefined)) ? find() : undefined);
  if (!recycler) await scrollAndWait(scroller, here);
  return recycler;
}

/** Scrolls a recycling list from end to end and records each row once. Tells whether it reached the end. */
export async function readAllRows(list: Element, scroller: Element, observation: Observation): Promise<boolean> {
  const end = performance.now() + LONGEST_READ_MS;
  const records: SnapshotElement[] = [];
  let last: Row | undefined;
  const fresh = (): Row[] => rowsAfter(last, rowsOf(list, scroller));
  const arrive = async (top: number, arrived: () => boolean): Promise<void> => {
    await scrollAndWait(scroller, top);
    if (!arrived()) await nextFrame();
    if (!arrived() && !(await whileTimersRun(arrived)) && (await requestsSettled())) await nextFrame();
  };

  await arrive(-scroller.scrollHeight, () => false);
  if (fresh().length === 0) await arrive(spanIn(scroller, list).top, () => fresh().length > 0);
  for (let rows = fresh(); rows.length > 0; rows = fresh()) {
    if (performance.now() > end || records.length >= MOST_ROWS) break;
    records.push(...rows.map(({ element }) => snapshotTree(element, observation)));
    last = rows.at(-1);
    await arrive(last?.top ?? 0, () => fresh().length > 0);
    // A row taller than the view must be passed before the next one comes.
    if (last && fresh().length === 0) await arrive(last.bottom - scroller.clientHeight / 2, () => fresh().length > 0);
  }
  observation.recycledRows.set(list, records);
  undoWindowing(list, scroller, observation);
  return fresh().length === 0;
}

function rowsOf(list: Element, scroller: Element): Row[] {
  return [...list.children]
    .map((element) => ({ element, content: element.textContent.trim() || (element.querySelector('img')?.src ?? '') }))
    .filter(({ element, content }) => content && element.checkVisibility({ visibilityProperty: true }))
    .map((row) => ({ ...row, ...spanIn(scroller, row.element), left: row.element.getBoundingClientRect().left }))
    .sort((one, other) => one.top - other.top || one.left - other.left);
}

/** Offsets shift as a list measures its rows, so the last row read is looked for by its content first. */
function rowsAfter(last: Row | undefined, rows: Row[]): Row[] {
  if (!last) return rows;
  const distance = ({ top, left }: Row): number => Math.abs(top - last.top) + Math.abs(left - last.left);
  const [same] = rows
    .filter(({ content }) => content === last.content)
    .sort((one, other) => distance(one) - distance(other));
  return same ? rows.slice(rows.indexOf(same) + 1) : rows.filter(({ top }) => top >= (last.top + last.bottom) / 2);
}

/** With every row present, the spacers and offsets that stood in for the absent ones must go. */
function undoWindowing(list: Element, scroller: Element, { extraStyles }: Observation): void {
  for (let box: Element | null = list; box && box !== scroller; box = box.parentElement) {
    const inline = box.getAttribute('style') ?? '';
    const resets = [
      /transform|(?<!-)top/.test(inline) && 'transform:none;top:0',
      /padding/.test(inline) && 'padding-block:0',
      /margin-(top|bottom)/.test(inline) && 'margin-block:0',
    ];
    if (resets.some(Boolean)) extraStyles.set(box, resets.filter(Boolean).join(';'));
  }
  const positioned = [...list.children].some((row) => getComputedStyle(row).position === 'absolute');
  for (const spacer of positioned ? [] : [list.previousElementSibling, list.nextElementSibling]) {
    if (spacer instanceof HTMLElement && spacer.style.height && !spacer.textContent.trim())
      extraStyles.set(spacer, 'display:none');
  }
}
