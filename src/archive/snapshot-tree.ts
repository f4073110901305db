import type { Snapshot, SnapshotElement, SnapshotNode } from '../model/archive/snapshot.ts';
import { HTML, XLINK } from './namespaces.ts';

/** Their content never shows where scripts run, and no copy needs it. */
const EMPTIED = new Set(['script', 'template', 'iframe', 'noembed', 'noframes']);

const LONGEST_HANDLER = 300;

export interface TreeObserver {
  /** A stand-in for a node and all within it: `null` for nothing, `undefined` to take the node as it is. */
  replace?: (node: Element | Text) => SnapshotNode | null | undefined;
  /** Adds to an element's record, whose children are already there. */
  observe?: (element: Element, record: SnapshotElement) => void;
}

/** A form's controls shadow its properties by their names, so its properties are read from the prototype. */
function read<Key extends keyof Element>(element: Element, key: Key): Element[Key] {
  return element instanceof HTMLFormElement ? Reflect.get(Element.prototype, key, element) : element[key];
}

/** An element as plain data, without comments or event handlers. */
export function snapshotTree(element: Element, observer: TreeObserver): SnapshotElement {
  const record: SnapshotElement = { tag: read(element, 'localName') };
  const namespace = read(element, 'namespaceURI');
  if (namespace !== HTML) record.namespace = namespace ?? '';
  const attributes = attributesOf(element, namespace === HTML);
  if (attributes.length > 0) record.attributes = attributes;
  const handler = attributes.includes('onclick') && Element.prototype.getAttribute.call(element, 'onclick');
  if (handler) record.handled = handler.slice(0, LONGEST_HANDLER).match(/[a-z_][\w-]*/gi) ?? [];
  const first = read(element, 'firstChild');
  // Bylines and dates are often stated only in JSON-LD.
  const isData = record.tag === 'script' && attributeOf(record, 'type') === 'application/ld+json';
  if (first && (isData || !EMPTIED.has(record.tag))) record.children = snapshotSiblings(first, observer);
  observer.observe?.(element, record);
  return record;
}

export function snapshotSiblings(first: Node | null, observer: TreeObserver): SnapshotNode[] {
  const records: SnapshotNode[] = [];
  for (let node = first; node; node = node instanceof Element ? read(node, 'nextSibling') : node.nextSibling) {
    if (!(node instanceof Element || node instanceof Text)) continue;
    const standIn = observer.replace?.(node);
    if (standIn === null) continue;
    const record = standIn ?? (node instanceof Text ? node.data : snapshotTree(node, observer));
    const last = records.at(-1);
    if (typeof record === 'string' && typeof last === 'string') records[records.length - 1] = last + record;
    else if (record !== '') records.push(record);
  }
  return records;
}

function attributesOf(element: Element, isHtml: boolean): string[] {
  const pairs: string[] = [];
  if (!isHtml) {
    for (const { namespaceURI, name, localName, value } of element.attributes) {
      pairs.push(namespaceURI === XLINK ? `xlink:${localName}` : name, isHandler(name) ? '' : value);
    }
    return pairs;
  }
  for (const name of Element.prototype.getAttributeNames.call(element)) {
    // A handler stays as an empty attribute, for selectors such as [onclick]. Cleaning removes it.
    pairs.push(name, isHandler(name) ? '' : (Element.prototype.getAttribute.call(element, name) ?? ''));
  }
  return pairs;
}

const isHandler = (name: string): boolean => name.startsWith('on');

export function attributeOf({ attributes = [] }: SnapshotElement, name: string): string | undefined {
  for (let index = 0; index < attributes.length; index += 2)
    if (attributes[index] === name) return attributes[index + 1];
  return undefined;
}

/** Sets an attribute in a record, or removes it when there is no value. */
export function setAttributeOf(record: SnapshotElement, name: string, value: string | undefined): void {
  const attributes = (record.attributes ??= []);
  const index = attributes.findIndex((entry, at) => at % 2 === 0 && entry === name);
  const pair = value === undefined ? [] : [name, value];
  attributes.splice(index < 0 ? attributes.length : index, 2, ...pair);
}

export function addStyleTo(record: SnapshotElement, declarations: string): void {
  setAttributeOf(record, 'style', [attributeOf(record, 'style'), declarations].filter(Boolean).join(';'));
}

/** Browsers report the limited quirks of a transitional or frameset doctype as standards mode. */
export function modeOf({ compatMode, doctype }: Document): Snapshot['mode'] {
  if (compatMode === 'BackCompat') return 'quirks';
  return /DTD (XHTML 1\.0|HTML 4\.01) (Transitional|Frameset)/i.test(doctype?.publicId ?? '')
    ? 'limited-quirks'
    : 'standards';
}
