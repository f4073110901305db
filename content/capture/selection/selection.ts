import { setValueOf } from '../../../src/archive/secrets/secret-fields.ts';
import {
  addStyleTo,
  attributeOf,
  setAttributeOf,
  snapshotSiblings,
  snapshotTree,
  type TreeObserver,
} from '../../../src/archive/snapshot-tree.ts';
import { SaveError } from '../../../src/model/failure.ts';
import type { SnapshotElement } from '../../../src/model/archive/snapshot.ts';
import { liveOf } from '../observation.ts';
import { selectedRanges } from './selected-ranges.ts';
import { anyShadowRoot } from '../elements/shadow-root.ts';

const STYLING = 'style, link[rel~=stylesheet], svg:has(symbol)';

/** Narrows a walk to what is selected. Its ancestors and the page's sheets stay, so that it keeps its appearance. */
export function withinSelection(observer: TreeObserver): TreeObserver {
  const { ranges, inBox } = selectedRanges();
  if (ranges.size === 0) throw new SaveError('no-selection');

  function touching(node: Node): Range[] {
    const slot = ranges.size > 1 && slotOf(node);
    // A range around a component holds all of its children, wherever its shadow root shows them.
    if (slot && ranges.has(slot.getRootNode()) && touching(slot).length === 0) return [];
    return (ranges.get(node.getRootNode()) ?? []).filter((range) => range.intersectsNode(node));
  }

  const narrowing: TreeObserver = {
    replace(node) {
      if (document.head?.contains(node)) return undefined;
      if (node instanceof Text)
        return touching(node)
          .map((range) => selectedPart(node, range))
          .join(' ');
      return touching(node).length > 0 ? undefined : placeholderFor(node, observer);
    },
    observe(element, record) {
      observer.observe?.(element, record);
      const root = record.shadow && anyShadowRoot(element);
      if (record.shadow && root && ranges.has(root))
        record.shadow.children = snapshotSiblings(root.firstChild, narrowing);
      if (element === inBox?.box) keepOnly(inBox.text, record);
      if (element instanceof HTMLOListElement && !element.reversed) {
        const skipped = [...element.children].findIndex((item) => touching(item).length > 0);
        if (skipped > 0) setAttributeOf(record, 'start', String(element.start + skipped));
      }
    },
  };
  return narrowing;
}

/** `assignedSlot` does not tell of a closed root's slots. */
function slotOf(node: Node): HTMLSlotElement | undefined {
  const root = node.parentElement && anyShadowRoot(node.parentElement);
  return Array.from(root?.querySelectorAll('slot') ?? []).find((slot) => slot.assignedNodes().includes(node));
}

function keepOnly(text: string, box: SnapshotElement): void {
  const value = box.tag === 'textarea' ? box.children?.[0] : attributeOf(box, 'value');
  // The record lacks what is secret, and does not get it back.
  setValueOf(box, typeof value === 'string' && value.includes(text) ? text : '');
}

function selectedPart(text: Text, { startContainer, startOffset, endContainer, endOffset }: Range): string {
  return text.data.slice(text === startContainer ? startOffset : 0, text === endContainer ? endOffset : undefined);
}

/** An empty element that never shows, so that selectors still count what is left out. */
function placeholderFor(element: Element, observer: TreeObserver): SnapshotElement {
  if (element.matches('style, link, col, colgroup')) return snapshotTree(element, observer);
  const styling = (element.matches(STYLING) ? [element] : [...element.querySelectorAll(STYLING)]).map((part) =>
    snapshotTree(part, observer),
  );
  const keepsColumn = element instanceof HTMLTableCellElement;
  if (keepsColumn)
    return { tag: element.localName, attributes: ['colspan', String(element.colSpan)], children: styling.map(hidden) };
  return hidden({
    tag: element.localName === 'img' ? 'span' : element.localName,
    children: styling,
    namespace: element instanceof HTMLElement ? undefined : (element.namespaceURI ?? ''),
  });
}

function hidden(record: SnapshotElement): SnapshotElement {
  addStyleTo(record, 'display:none!important');
  liveOf(record).concealed = 'by-style';
  return record;
}
