import { BLOCKS } from '../../extract/article/prose.ts';
import { drawnChildren, drawnParent } from '../drawn-parent.ts';
import type { Meaning, StyleOf } from './style-of.ts';

const NO_BREAK_SPACE = '\u00a0';

/** Line feeds that `white-space` keeps, as in a post or a poem, become `br`. Their indents stay too. */
export const keptLineBreaks: Meaning = (element, styleOf) => {
  const texts = drawnChildren(element).filter((node): node is Text => node instanceof Text && hasInnerBreak(node));
  if (texts.length === 0 || element.closest('pre')) return [];
  const { whiteSpaceCollapse } = styleOf(element);
  if (whiteSpaceCollapse === 'collapse') return [];
  const indented = (line: string): string =>
    whiteSpaceCollapse === 'preserve-breaks'
      ? line
      : line.replace(/^ +(?=\S)/, (indent) => NO_BREAK_SPACE.repeat(indent.length));
  return texts.map((text) => () => {
    const [first = '', ...others] = text.data.split('\n');
    text.replaceWith(first, ...others.flatMap((line) => [element.ownerDocument.createElement('br'), indented(line)]));
  });
};

/** The white space between two blocks is no empty line worth keeping. */
function hasInnerBreak({ data, previousSibling, nextSibling }: Text): boolean {
  return data.includes('\n') && (/\S/.test(data) || ![previousSibling, nextSibling].some(isBlock));
}

/** An element of running text that its style makes a line, such as each `code` of some listings, gets its breaks. */
export const lineOfItsOwn: Meaning = (element, styleOf) => {
  if (isBlock(element) || !element.textContent.trim() || !isLine(element, styleOf)) return [];
  const [before, after] = [neighbourOf(element, 'previousSibling'), neighbourOf(element, 'nextSibling')];
  const isInListing = element.closest('pre') !== null;
  const runsOn = (node: Node | undefined, edge: RegExp): boolean =>
    node !== undefined &&
    !isBlock(node) &&
    node.nodeName !== 'BR' &&
    !(isInListing && edge.test(node.textContent ?? ''));
  const lineBreak = (): Node | string => (isInListing ? '\n' : element.ownerDocument.createElement('br'));
  // A line before this one breaks by itself.
  const breaksBefore = runsOn(before, /\n$/) && !(before instanceof Element && isLine(before, styleOf));
  const breaksAfter = runsOn(after, /^\n/) && !(isInListing && element.textContent.endsWith('\n'));
  return [
    ...(breaksBefore ? [() => element.before(lineBreak())] : []),
    ...(breaksAfter ? [() => element.after(lineBreak())] : []),
  ];
};

function isLine(element: Element, styleOf: StyleOf): boolean {
  const parent = drawnParent(element);
  const { display, float, position } = styleOf(element);
  if (!parent || display === 'none' || float !== 'none' || /absolute|fixed/.test(position)) return false;
  const around = styleOf(parent);
  if (around.display.endsWith('flex')) return around.flexDirection.startsWith('column');
  if (around.display.endsWith('grid')) return around.gridTemplateColumns === 'none' && around.gridAutoFlow === 'row';
  return /^(block|flex|grid|flow-root|list-item|table|table-row)$/.test(display);
}

/** The nearest sibling that has content. In a listing a line feed is content. */
function neighbourOf(element: Element, side: 'previousSibling' | 'nextSibling'): Node | undefined {
  const content = element.closest('pre') ? /[^ \t]/ : /\S/;
  for (let node = element[side]; node; node = node[side])
    if (content.test(node.textContent ?? '') || isBlock(node) || node.nodeName === 'BR') return node;
  return undefined;
}

function isBlock(node: Node | null): boolean {
  return (
    node instanceof Element && node.matches(`${BLOCKS}, body, thead, tbody, tfoot, caption, :has(> :is(${BLOCKS}))`)
  );
}
