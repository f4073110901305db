import { highlight, holds } from '../../../src/store/search/matches.ts';
import type { Needle } from '../../../src/store/search/query.ts';
import { fold } from '../../../src/store/search/words.ts';
import { joinedAcrossLines } from '../../../src/extract/text.ts';

/** Elements that are not searched. Furigana (rt, rp) would split the word that they explain. */
const SKIPPED = /^(style|title|desc|select|rt|rp|stillpage-source)$/;
const IN_LINE = /^(inline$|contents|ruby)/;

/** Where the needles stand in what a copy shows, in reading order. */
export function findInCopy(copy: Document, needles: Needle[]): Range[] {
  return paragraphsIn(copy).flatMap((nodes) => rangesIn(nodes, needles));
}

/** The text nodes of each block. It tests `nodeType`, since `instanceof` fails for the nodes of another window. */
function paragraphsIn(copy: Document): Text[][] {
  const paragraphs: Text[][] = [[]];
  const read = (node: Node): void => {
    if (node.nodeType === Node.TEXT_NODE) paragraphs.at(-1)?.push(node as Text);
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    const element = node as Element;
    const { display } = getComputedStyle(element);
    if (display === 'none' || SKIPPED.test(element.localName)) return;
    const isBox = !IN_LINE.test(display) || element.localName === 'br';
    if (isBox) paragraphs.push([]);
    if (element.shadowRoot) element.shadowRoot.childNodes.forEach(read);
    if (element.localName === 'iframe') readFrame(element as HTMLIFrameElement);
    else element.childNodes.forEach(read);
    if (isBox) paragraphs.push([]);
  };
  const readFrame = ({ contentDocument }: HTMLIFrameElement): void => {
    if (contentDocument) read(contentDocument.documentElement);
  };
  read(copy.documentElement);
  return paragraphs.filter((nodes) => nodes.length > 0);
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
