import { highlight, holds } from '../../../src/store/search/matches.ts';
import type { Needle } from '../../../src/store/search/query.ts';
import { fold } from '../../../src/store/search/fold.ts';
import { collapseSpace, joinedAcrossLines } from '../../../src/extract/text.ts';

/** Elements that are not searched. Furigana (rt, rp) would split the word that they explain. */
const SKIPPED = /^(head|style|script|noscript|title|desc|metadata|select|datalist|rt|rp|stillpage-source)$/;
const IN_LINE = /^(inline$|contents|ruby)/;

/** The text nodes of a block. */
interface Paragraph {
  nodes: Text[];
  /** Not displayed, and by no fold that the copy knows of. */
  isSpare: boolean;
}

/** Where the needles stand in a copy, its folded parts included, in reading order. */
export function findInCopy(copy: Document, needles: Needle[]): Range[] {
  const paragraphs = paragraphsIn(copy);
  const wordsOf = ({ nodes }: Paragraph): string => collapseSpace(nodes.map(({ data }) => data).join(''));
  const displayed = new Set(paragraphs.filter(({ isSpare }) => !isSpare).map(wordsOf));
  // Many pages have the same text a second time, for another size of window.
  return paragraphs
    .filter((paragraph) => !paragraph.isSpare || !displayed.has(wordsOf(paragraph)))
    .flatMap(({ nodes }) => rangesIn(nodes, needles));
}

/** It tests `nodeType`, since `instanceof` fails for the nodes of another window. */
function paragraphsIn(copy: Document): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  const read = (node: Node, isInSpare: boolean): void => {
    if (node.nodeType === Node.TEXT_NODE) paragraphs.at(-1)?.nodes.push(node as Text);
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    const element = node as Element;
    if (SKIPPED.test(element.localName)) return;
    const { display } = getComputedStyle(element);
    const isSpare = isInSpare || (display === 'none' && !element.hasAttribute('data-sp-panel'));
    const isBox = !IN_LINE.test(display) || element.localName === 'br';
    if (isBox) paragraphs.push({ nodes: [], isSpare });
    for (const child of childrenOf(element)) read(child, isSpare);
    if (isBox) paragraphs.push({ nodes: [], isSpare: isInSpare });
  };
  read(copy.documentElement, false);
  return paragraphs.filter(({ nodes }) => nodes.length > 0);
}

function childrenOf(element: Element): Node[] {
  if (element.localName === 'iframe') return [...((element as HTMLIFrameElement).contentDocument?.children ?? [])];
  return [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes];
}

function rangesIn(nodes: Text[], needles: Needle[]): Range[] {
  // A line break inside a Japanese word becomes word joiners (U+2060): the search ignores them, and the offsets stay right.
  const text = joinedAcrossLines(nodes.map(({ data }) => data).join(''), (gap) => '\u2060'.repeat(gap.length));
  if (!holds(fold(text), needles)) return [];
  const ranges: Range[] = [];
  let offset = 0;
  for (const { text: piece, marked } of highlight(text, needles)) {
    if (marked) ranges.push(rangeOver(nodes, offset, offset + piece.length));
    offset += piece.length;
  }
  return ranges;
}

function rangeOver(nodes: Text[], start: number, end: number): Range {
  const range = new Range();
  let offset = 0;
  for (const node of nodes) {
    if (start >= offset && start < offset + node.length) range.setStart(node, start - offset);
    if (end > offset && end <= offset + node.length) range.setEnd(node, end - offset);
    offset += node.length;
  }
  return range;
}
