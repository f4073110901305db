import { anyShadowRoot } from '../elements/shadow-root.ts';

type TextBox = HTMLInputElement | HTMLTextAreaElement;
type Boundary = [container: Node, offset: number];

export interface Selected {
  /** No range can leave its tree, so the document has its own, and so has each shadow root that is partly selected. */
  ranges: Map<Node, Range[]>;
  /** Where the selection is text within a text box. The ranges then hold the whole box. */
  inBox?: { box: TextBox; text: string };
}

export function selectedRanges(): Selected {
  const selection = getSelection();
  const box = focusedIn(document);
  const text = isTextBox(box) ? (selectedIn(box) ?? selection?.toString()) : undefined;
  if (isTextBox(box) && text) return { ranges: byTree([[before(box), after(box)]]), inBox: { box, text } };

  const composed = selection?.getComposedRanges({ shadowRoots: shadowRootsUnder(document) }) ?? [];
  // Firefox can select several parts at once, and composes only one.
  const several = Array.from({ length: selection?.rangeCount ?? 0 }, (_, index) => selection?.getRangeAt(index) ?? []);
  const parts = (several.length > 1 ? several.flat() : composed).filter(({ collapsed }) => !collapsed);
  return {
    ranges: byTree(
      parts.map((part) => [
        [part.startContainer, part.startOffset],
        [part.endContainer, part.endOffset],
      ]),
    ),
  };
}

function isTextBox(element: Element | null): element is TextBox {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** Nothing for the kinds of box that do not tell, such as one for an email address. */
function selectedIn({ value, selectionStart, selectionEnd }: TextBox): string | undefined {
  return selectionStart === null || selectionEnd === null ? undefined : value.slice(selectionStart, selectionEnd);
}

function focusedIn({ activeElement }: DocumentOrShadowRoot): Element | null {
  const root = activeElement && anyShadowRoot(activeElement);
  return (root && focusedIn(root)) ?? activeElement;
}

function shadowRootsUnder(tree: ParentNode): ShadowRoot[] {
  const roots = Array.from(tree.querySelectorAll('*')).flatMap((element) => anyShadowRoot(element) ?? []);
  return [...roots, ...roots.flatMap(shadowRootsUnder)];
}

function byTree(parts: [start: Boundary, end: Boundary][]): Map<Node, Range[]> {
  const ranges = new Map<Node, Range[]>();
  for (const [start, end] of parts) {
    const [starts, ends] = [inEachTree(start, before), inEachTree(end, after)];
    for (const tree of new Set([...starts.keys(), ...ends.keys()])) {
      const range = new Range();
      range.setStart(...(starts.get(tree) ?? [tree, 0]));
      range.setEnd(...(ends.get(tree) ?? [tree, tree.childNodes.length]));
      ranges.set(tree, [...(ranges.get(tree) ?? []), range]);
    }
  }
  return ranges;
}

/** A boundary in its own tree, and beside the host in each tree around that. */
function inEachTree(boundary: Boundary, beside: (host: Node) => Boundary): Map<Node, Boundary> {
  const tree = boundary[0].getRootNode();
  const outer = tree instanceof ShadowRoot ? inEachTree(beside(tree.host), beside) : new Map<Node, Boundary>();
  return outer.set(tree, boundary);
}

function before(node: Node): Boundary {
  const parent = node.parentNode as ParentNode;
  return [parent, Array.from<Node>(parent.childNodes).indexOf(node)];
}

function after(node: Node): Boundary {
  const [parent, index] = before(node);
  return [parent, index + 1];
}
