import { setAttributeOf, snapshotTree, type TreeObserver } from '../../src/archive/snapshot-tree.ts';
import { SaveError } from '../../src/model/save.ts';
import type { SnapshotElement } from '../../src/model/snapshot.ts';

const STYLING = 'style, link[rel~=stylesheet], svg:has(symbol)';

/** Narrows a walk to what is selected. Its ancestors and the page's sheets stay, so that it keeps its look. */
export function withinSelection(observer: TreeObserver): TreeObserver {
  const selection = getSelection();
  const ranges = Array.from({ length: selection?.rangeCount ?? 0 }, (_, index) => selection?.getRangeAt(index))
    .filter((range) => range !== undefined)
    .filter((range) => !range.collapsed);
  if (ranges.length === 0) throw new SaveError('no-selection');

  return {
    replace(node) {
      if (document.head?.contains(node)) return undefined;
      const touching = ranges.filter((range) => range.intersectsNode(node));
      if (node instanceof Text) return touching.map((range) => selectedPart(node, range)).join(' ');
      return touching.length > 0 ? undefined : placeKeeper(node, observer);
    },
    observe(element, record) {
      observer.observe?.(element, record);
      if (element instanceof HTMLOListElement && !element.reversed) {
        const skipped = [...element.children].findIndex((item) => ranges.some((range) => range.intersectsNode(item)));
        if (skipped > 0) setAttributeOf(record, 'start', String(element.start + skipped));
      }
    },
  };
}

function selectedPart(text: Text, { startContainer, startOffset, endContainer, endOffset }: Range): string {
  return text.data.slice(text === startContainer ? startOffset : 0, text === endContainer ? endOffset : undefined);
}

/** An empty element that never shows, so that selectors still count what is left out. */
function placeKeeper(element: Element, observer: TreeObserver): SnapshotElement {
  if (element.matches('style, link, col, colgroup')) return snapshotTree(element, observer);
  const styling = (element.matches(STYLING) ? [element] : [...element.querySelectorAll(STYLING)]).map((part) =>
    snapshotTree(part, observer),
  );
  const keepsColumn = element instanceof HTMLTableCellElement;
  if (keepsColumn)
    return { tag: element.localName, attributes: ['colspan', String(element.colSpan)], children: styling };
  return {
    tag: element.localName === 'img' ? 'span' : element.localName,
    attributes: ['style', 'display:none!important'],
    children: styling,
    namespace: element instanceof HTMLElement ? undefined : (element.namespaceURI ?? ''),
  };
}
