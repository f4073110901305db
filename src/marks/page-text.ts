/** A page's text as one string, which is the same for the page and its copy, and conversions between it and the DOM. */
import { collapseSpace } from '../extract/text.ts';

const SKIPPED =
  /^(head|script|style|noscript|template|iframe|select|datalist|textarea|video|audio|canvas|svg|math|rt|rp|stillpage-.*)$/;
const BLOCK =
  /^(article|aside|blockquote|br|caption|d[dt]|div|figcaption|footer|h[1-6]|header|li|nav|p|pre|section|summary|t[dh])$/;

/** A stretch of `PageText.letters`. */
export interface Span {
  start: number;
  end: number;
}

interface Piece extends Span {
  node: Text;
  /** What stands between the last piece's letters and this one's node: nothing, a space or a line feed. */
  gap: string;
}

export interface PageText {
  /** Without white space, which a copy and a later version have in other places. */
  letters: string;
  pieces: Piece[];
  shadowRoots: ShadowRoot[];
}

/** A part of a text node, by its offsets there. */
export interface Slice {
  node: Text;
  from: number;
  to: number;
}

export type ShadowOf = (element: Element) => ShadowRoot | null;

export function lettersOf(text: string): string {
  return text.replace(/[\s\u00AD\u200B]+/g, '');
}

/** Reads shadow roots too, but no frames. It avoids `instanceof`, which fails for the nodes of another window. */
export function readPageText(page: Document, shadowOf: ShadowOf = ({ shadowRoot }) => shadowRoot): PageText {
  const text: PageText = { letters: '', pieces: [], shadowRoots: [] };
  let gap = '';

  function readText(node: Text): void {
    const letters = lettersOf(node.data);
    if (!letters) {
      if (node.data && !gap) gap = ' ';
      return;
    }
    text.pieces.push({ node, gap, start: text.letters.length, end: text.letters.length + letters.length });
    text.letters += letters;
    gap = '';
  }

  function readElement(element: Element): void {
    if (element.localName === 'template' && element.hasAttribute('shadowrootmode'))
      readChildren((element as HTMLTemplateElement).content);
    if (SKIPPED.test(element.localName)) return;
    const isBlock = BLOCK.test(element.localName);
    if (isBlock) gap = '\n';
    const shadow = shadowOf(element);
    if (shadow) {
      text.shadowRoots.push(shadow);
      readChildren(shadow);
    }
    readChildren(element);
    if (isBlock) gap = '\n';
  }

  function readChildren(parent: Node): void {
    // A walker, because a form field named "firstChild" would hide that property of its form.
    const walker = document.createTreeWalker(parent, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node = walker.firstChild(); node; node = walker.nextSibling()) {
      if (node.nodeType === Node.TEXT_NODE) readText(node as Text);
      else readElement(node as Element);
    }
  }

  readChildren(page);
  return text;
}

/** The text without the pieces that do not show. */
export function shownPartOf({ pieces, letters, shadowRoots }: PageText, shows: (text: Text) => boolean): PageText {
  const shown: PageText = { letters: '', pieces: [], shadowRoots };
  let gap = '';
  for (const piece of pieces) {
    gap = gap === '\n' ? gap : piece.gap || gap;
    if (!shows(piece.node)) continue;
    const start = shown.letters.length;
    shown.letters += letters.slice(piece.start, piece.end);
    shown.pieces.push({ node: piece.node, gap, start, end: shown.letters.length });
    gap = '';
  }
  return shown;
}

/** Where a span of a part of a text lies in the whole. */
export function spanInWhole(whole: PageText, part: PageText, { start, end }: Span): Span {
  const placeOfLetter = (letter: number): number => {
    const piece = part.pieces.find((one) => one.end > letter);
    return (whole.pieces.find(({ node }) => node === piece?.node)?.start ?? 0) + letter - (piece?.start ?? 0);
  };
  return { start: placeOfLetter(start), end: placeOfLetter(end - 1) + 1 };
}

/** The parts of text nodes that a span covers, in order. */
export function slicesOf({ pieces }: PageText, { start, end }: Span): (Slice & { gap: string })[] {
  return pieces
    .filter((piece) => piece.end > start && piece.start < end)
    .map(({ node, gap, ...piece }) => ({
      node,
      gap,
      from: start < piece.start ? 0 : offsetOfLetter(node, start - piece.start),
      to: end > piece.end ? node.length : offsetOfLetter(node, end - piece.start - 1) + 1,
    }));
}

function offsetOfLetter({ data }: Text, letter: number): number {
  let seen = 0;
  for (let offset = 0; offset < data.length; offset++)
    if (lettersOf(data.charAt(offset)) && seen++ === letter) return offset;
  return data.length;
}

/** A span as it reads, with a paragraph on each line. */
export function wordsIn(text: PageText, span: Span): string {
  const written = slicesOf(text, span).map(
    ({ node, from, to, gap }) => gap + node.data.slice(from, to).replaceAll('\n', ' '),
  );
  return written.join('').split('\n').map(collapseSpace).filter(Boolean).join('\n');
}

export function spanOf(text: PageText, range: AbstractRange): Span {
  return {
    start: placeOf(text, range.startContainer, range.startOffset),
    end: placeOf(text, range.endContainer, range.endOffset),
  };
}

function placeOf({ pieces }: PageText, container: Node, offset: number): number {
  const own = pieces.find(({ node }) => node === container);
  if (own) return own.start + lettersOf(own.node.data.slice(0, offset)).length;
  const point = new Range();
  point.setStart(container, offset);
  point.collapse(true);
  const inTree = pieces.filter(({ node }) => node.getRootNode() === container.getRootNode());
  return inTree.find(({ node }) => point.comparePoint(node, 0) >= 0)?.start ?? inTree.at(-1)?.end ?? 0;
}

/** One for each text node, since a range cannot cross the edge of a shadow root. */
export function rangesOf(text: PageText, span: Span): Range[] {
  return slicesOf(text, span).map(({ node, from, to }) => {
    const range = node.ownerDocument.createRange();
    range.setStart(node, from);
    range.setEnd(node, to);
    return range;
  });
}

export function isShown(text: PageText, span: Span): boolean {
  return rangesOf(text, span).some((range) => range.getClientRects().length > 0);
}
