/** Tells where a style sheet parts two words that the markup runs together: `<b>Council</b><span>Signed</span>`. */
import type { CopyStyles } from './copy-styles.ts';

const OWN_BOX = /^(none|block|flex|grid|flow-root|list-item|table|inline-(block|flex|grid))/;
const BOXES_CHILDREN = /flex|grid/;
const ENDS_IN_WORD = /[\p{L}\p{N}]$/u;
const STARTS_IN_WORD = /^[\p{L}\p{N}]/u;

/** Whether there is a box's edge between two text nodes that follow each other, in the midst of what seems one word. */
export function isGapBetween(before: Text, after: Text, styles: CopyStyles): boolean {
  if (!ENDS_IN_WORD.test(before.data.slice(-2)) || !STARTS_IN_WORD.test(after.data)) return false;
  return [...ancestorsWithout(before, after), ...ancestorsWithout(after, before)].some((one) => isBox(one, styles));
}

/** Whether an element that is in line by its tag stands in a box of its own. */
function isBox(element: Element, styles: CopyStyles): boolean {
  const { parentElement: parent, textContent } = element;
  // A drop capital, or a letter of an animated heading, is a box within its word.
  if (textContent.length <= 1) return false;
  if (OWN_BOX.test(styles.declared(element, 'display'))) return true;
  return parent !== null && BOXES_CHILDREN.test(styles.declared(parent, 'display'));
}

function ancestorsWithout(node: Node, other: Node): Element[] {
  const found = [];
  for (let parent = node.parentElement; parent && !parent.contains(other); parent = parent.parentElement)
    found.push(parent);
  return found;
}
