import { makeElement } from '../make-element.ts';
import { footnotesIn } from './footnotes.ts';
import { BLOCKS, lengthOf } from './prose.ts';

const SHORTEST_QUESTION = 20;

/** The innermost box around all of these nodes, or the list, table or story that it is a part of. */
export function rootOf(nodes: ChildNode[]): Element | undefined {
  const [first, last] = [nodes[0], nodes.at(-1)];
  let root = first?.parentElement;
  while (root && !root.contains(last ?? null)) root = root.parentElement;
  return root?.closest(root.matches('thead, tbody, tr') ? 'table:has(th), tbody' : '*') ?? undefined;
}

/** Leaves only these nodes in the root, and the footnotes that they refer to. Gives the root, then notes from elsewhere. */
export function pruned(root: Element, nodes: ChildNode[]): Node[] {
  const whole = new Set<Node>(nodes);
  const isKept = (node: Node | null): boolean => node !== null && (whole.has(node) || isKept(node.parentNode));
  const notes = footnotesIn(root.ownerDocument.body).flatMap(({ refs, parts }) => (refs.some(isKept) ? parts : []));
  for (const note of notes) whole.add(note);
  const outside = notes.filter((note) => !root.contains(note));
  // Numbers are read before any note leaves its list.
  for (const note of outside.filter(isListItem))
    note.setAttribute('value', String([...(note.parentElement?.children ?? [])].indexOf(note) + 1));
  const footnotes = outside.map((note) => (isListItem(note) ? makeElement(root.ownerDocument, 'ol', {}, note) : note));
  keepOnly(root, whole);
  for (const button of root.querySelectorAll('button'))
    if (isQuestion(button)) button.replaceWith(...button.childNodes);
  return [
    ...unwrapped(root),
    ...(outside.length > 0 ? [makeElement(root.ownerDocument, 'aside', {}, ...footnotes)] : []),
  ];
}

function keepOnly(root: Element, whole: Set<Node>): void {
  const holders = new Set<Node>();
  for (const node of whole)
    for (let box = node.parentNode; box && !holders.has(box); box = box.parentNode) holders.add(box);
  const prune = (box: Node): void => {
    for (const child of Array.from(box.childNodes)) {
      if (whole.has(child)) continue;
      // A cell keeps the columns in line, and an empty anchor is a link's target.
      const holdsPlace = child instanceof Element && child.matches('td, th, :is(a, span):is([id], [name]):empty');
      if (holders.has(child) || holdsPlace) prune(child);
      // The texts on either side of a block must not run together.
      else if (child instanceof Element && child.matches(BLOCKS) && child.previousSibling?.nodeValue?.trim())
        child.replaceWith(root.ownerDocument.createElement('br'));
      else child.remove();
    }
  };
  prune(root);
}

/** A button that opens its answer. A reading copy drops buttons, but this one's text was chosen. */
function isQuestion(button: Element): boolean {
  return button.hasAttribute('aria-expanded') && lengthOf(button) >= SHORTEST_QUESTION;
}

const isListItem = (element: Element): boolean => element.localName === 'li';

/** Unwraps elements that are invalid outside their parents, such as a table's cell. */
export function unwrapped(root: Element): Node[] {
  return root.matches('html, body, tbody, tr, td, li, aside')
    ? [...root.childNodes].flatMap((node) => (node instanceof Element ? unwrapped(node) : node))
    : [root];
}
