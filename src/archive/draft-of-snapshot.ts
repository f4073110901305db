import type { Snapshot, SnapshotElement, SnapshotNode } from '../model/archive/snapshot.ts';
import { orNothing } from '../model/or-nothing.ts';
import { addStyle, create, type Draft } from './draft.ts';
import { noFolds } from './folds/folds.ts';
import { HTML, MATHML, XLINK } from './namespaces.ts';

export const DOCTYPES: Record<Snapshot['mode'], string> = {
  standards: '<!doctype html>',
  'limited-quirks': '<!doctype html public "-//W3C//DTD XHTML 1.0 Transitional//EN">',
  quirks: '',
};

/** A name on one of these hides a property of its form or document: https://html.spec.whatwg.org/#dom-form-nameditem */
const NAMED = /^(input|button|select|textarea|fieldset|output|object|embed|img|form|iframe)$/;

export async function draftOfSnapshot(snapshot: Snapshot, depth: number): Promise<Draft> {
  const document = new DOMParser().parseFromString(DOCTYPES[snapshot.mode], 'text/html');
  const draft: Draft = {
    snapshot,
    document,
    depth,
    live: new Map(),
    shadowRoots: new Map(),
    adopted: new Map([[document, snapshot.live?.adopted ?? []]]),
    sheets: new Map(),
    addedSheets: new Map(),
    frames: new Map(),
    originals: new Map(),
    handled: new Map(),
    folds: noFolds(),
    erased: new Map(),
  };
  const root = elementOf(JSON.parse(await snapshot.tree.text()) as SnapshotElement, draft);
  if (root instanceof HTMLHtmlElement) document.documentElement.replaceWith(root);
  else {
    // An SVG or XML file has no body of its own.
    document.body.setAttribute('style', 'margin:0;height:100vh');
    if (root instanceof SVGElement)
      for (const side of ['width', 'height']) if (!root.hasAttribute(side)) root.setAttribute(side, '100%');
    addStyle(root, 'display:block');
    document.body.append(root);
  }
  if (!document.head) root.prepend(create(draft, 'head'));
  if (!document.body) root.append(create(draft, 'body'));
  return draft;
}

/** Builds a snapshot's element in a draft's document, outside its tree. */
export function elementOf(record: SnapshotElement, draft: Draft): Element {
  const element = emptyElement(record, draft.document);
  const { attributes = [], children = [], shadow, handled, live } = record;
  for (let index = 0; index < attributes.length; index += 2)
    setAttribute(element, attributes[index] ?? '', attributes[index + 1] ?? '');
  if (handled) draft.handled.set(element, handled);
  if (live) draft.live.set(element, live);
  if (live?.slot) element.setAttribute('name', live.slot);
  if (live?.slotted) element.setAttribute('slot', live.slotted);
  appendAll(element, children, draft);
  const root = shadow && orNothing(() => element.attachShadow({ mode: 'open' }));
  if (root) {
    appendAll(root, shadow.children, draft);
    draft.shadowRoots.set(root, { closed: shadow.closed });
    draft.adopted.set(root, shadow.adopted);
  }
  return element;
}

function appendAll(parent: ParentNode, children: SnapshotNode[], draft: Draft): void {
  for (const child of children) parent.append(typeof child === 'string' ? child : elementOf(child, draft));
}

function emptyElement({ tag, namespace = HTML }: SnapshotElement, document: Document): Element {
  // createElementNS would read Word's `o:p` as a paragraph with a prefix.
  const make = (): Element =>
    namespace === HTML ? document.createElement(tag) : document.createElementNS(namespace, tag);
  return orNothing(make) ?? document.createElement('span');
}

function setAttribute(element: Element, name: string, value: string): void {
  if (element.namespaceURI !== HTML && !isReadAsWritten(element, name)) return;
  const hides =
    (name === 'name' || name === 'id') && NAMED.test(element.localName) && hidesProperty(element, name, value);
  try {
    if (name.startsWith('xlink:') && element.namespaceURI !== HTML) element.setAttributeNS(XLINK, name, value);
    else element.setAttribute(name, hides ? `${value}_` : value);
  } catch {
    // The parser takes names that the DOM refuses. No selector can ask for them.
  }
}

const verdicts = new Map<string, boolean>();

/**
 * In a drawing or a formula the DOM keeps a name's case, and the parser does not. A script's `STYLE` does nothing on the
 * page, escapes every pass that looks for `style`, and would be a style in the file.
 */
function isReadAsWritten({ namespaceURI, ownerDocument }: Element, name: string): boolean {
  const tag = `<${namespaceURI === MATHML ? 'math' : 'svg'} ${name}>`;
  if (!verdicts.has(tag)) {
    const template = Object.assign(ownerDocument.createElement('template'), { innerHTML: tag });
    verdicts.set(tag, template.content.firstElementChild?.attributes[0]?.name === name);
  }
  return verdicts.get(tag) === true;
}

function hidesProperty({ localName }: Element, name: string, value: string): boolean {
  const namesInDocument = name === 'name' ? /^(object|embed|img|form|iframe)$/.test(localName) : localName === 'object';
  return value in Element.prototype || (namesInDocument && value in Document.prototype);
}
