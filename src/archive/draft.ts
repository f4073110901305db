import { type Attributes, type Child, makeElement } from '../extract/make-element.ts';
import type { Concealed, LiveElement, Snapshot } from '../model/archive/snapshot.ts';
import type { CssItem } from './css/parse-sheet.ts';
import type { Folds } from './folds/folds.ts';
import { locate } from './locate.ts';
import { HTML } from './namespaces.ts';

export type Root = Document | ShadowRoot;

/** One document on its way from a snapshot to an archive. Each frame has a draft of its own. */
export interface Draft {
  snapshot: Snapshot;
  /** Inert: nothing in it loads or runs. */
  document: Document;
  /** How many frames this one is inside. */
  depth: number;
  live: Map<Element, LiveElement>;
  /** Every shadow root is open in a draft. These say whether each was closed on the page. */
  shadowRoots: Map<ShadowRoot, { closed: boolean }>;
  /** Indexes into the snapshot's adopted sheets. */
  adopted: Map<Root, number[]>;
  /** The rules of each style element, once the sheets are loaded. */
  sheets: Map<Element, CssItem[]>;
  /** Style elements of our own that are not in their roots yet, since the page's selectors would count them. */
  addedSheets: Map<Element, Root>;
  /** What each frame shows: cleaned markup for `srcdoc`, or an asset for `src`. */
  frames: Map<Element, Promise<FrameContent>>;
  /** For an element that a pass made, the one of the page's that selectors should take it for. */
  originals: Map<Element, Element>;
  /** A sheet could not be had. */
  lacksSheet?: true;
  /** The names in each element's `onclick`. */
  handled: Map<Element, string[]>;
  /** What the page's own controls will open in the copy. */
  folds: Folds;
  /** Elements that no reader can bring up. They stay for the layout and for selectors, without their text. */
  erased: Map<Element, Concealed>;
}

export interface FrameContent {
  attribute: 'srcdoc' | 'src';
  value: string;
}

type Roots = Pick<Draft, 'document' | 'shadowRoots'>;

export function rootsOf({ document, shadowRoots }: Roots): Root[] {
  return [document, ...shadowRoots.keys().filter((root) => root.host.isConnected)];
}

export function rootOf(element: Element): Root {
  return element.getRootNode() as Root;
}

/** The elements that match a selector in the document and in each shadow root. */
export function select(draft: Roots, selector: string): Element[] {
  const found: Element[] = [];
  for (const root of rootsOf(draft)) selectIn(root, selector, found);
  return found;
}

export function selectIn(root: Root, selector: string, found: Element[] = []): Element[] {
  const list = root.querySelectorAll(selector);
  // Several times quicker than iterating, on the tens of thousands that `*` finds.
  for (let index = 0; index < list.length; index++) found.push(list[index] as Element);
  return found;
}

export function* textNodesOf(draft: Draft): Generator<Text> {
  for (const root of rootsOf(draft)) {
    const walker = draft.document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) yield walker.currentNode as Text;
  }
}

/** All the text of the document and its shadow roots, other than code. */
export function textOfDraft(draft: Draft): string {
  let text = '';
  for (const node of textNodesOf(draft))
    if (!/^(style|script)$/.test(node.parentElement?.localName ?? '')) text += node.nodeValue;
  return text;
}

export function create(draft: Draft, tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  return makeElement(draft.document, tag, attributes, ...children);
}

/** Puts one element in another's place, for the page's selectors too. */
export function replace(draft: Draft, old: Element, successor: Element): void {
  old.replaceWith(successor);
  draft.originals.set(successor, draft.originals.get(old) ?? old);
  const live = draft.live.get(old);
  if (live) draft.live.set(successor, live);
}

/** Gives an element another tag. It keeps its attributes, children and shadow root. */
export function retag(draft: Draft, old: Element, tag: string): Element {
  const successor = create(draft, tag);
  for (const attribute of old.attributes) successor.setAttributeNode(attribute.cloneNode() as Attr);
  moveChildren(old, successor);
  if (old.shadowRoot) {
    const root = successor.attachShadow({ mode: 'open' });
    moveChildren(old.shadowRoot, root);
    draft.shadowRoots.set(root, draft.shadowRoots.get(old.shadowRoot) ?? { closed: false });
  }
  replace(draft, old, successor);
  return successor;
}

/** An empty copy of an element, which the page's selectors take for it. */
export function emptyCopyOf(draft: Draft, element: Element): Element {
  const copy = element.cloneNode() as Element;
  draft.originals.set(copy, draft.originals.get(element) ?? element);
  return copy;
}

export function moveChildren(from: ParentNode, to: ParentNode): void {
  while (from.firstChild) to.append(from.firstChild);
}

/** Removes an element that never showed. In the body an empty template stays, for selectors to count or name. */
export function discard(draft: Draft, element: Element): void {
  const isCounted = element.namespaceURI === HTML && !draft.document.head.contains(element);
  if (isCounted) replace(draft, element, create(draft, 'template'));
  else element.remove();
}

export function removeAttributes(element: Element, ...names: string[]): void {
  for (const name of names) element.removeAttribute(name);
}

export function addStyle(element: Element, declarations: string): void {
  element.setAttribute('style', [element.getAttribute('style'), declarations].filter(Boolean).join(';'));
}

/** An address as the page resolved it. Nothing for one that is empty or is no address. */
export function resolve({ snapshot }: Draft, address: string | null | undefined): string | undefined {
  return locate(snapshot, address)?.url;
}

/** The fragment of an address that names this very document, `#` included. */
export function ownFragment({ snapshot }: Draft, url: string): string | undefined {
  const [target, fragment] = url.split(/#(.*)/s);
  return fragment !== undefined && target === snapshot.url.split('#', 1)[0] ? `#${fragment}` : undefined;
}
