const UNREAD = 'script, style, template, noscript';

export function collapseSpace(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** On one line, and with an ellipsis where it has more characters than `length`. */
export function shortened(text: string, length: number): string {
  const characters = Array.from(text.replaceAll('\n', ' '));
  return characters.length > length ? `${characters.slice(0, length).join('').trimEnd()}…` : characters.join('');
}

const SPACELESS = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]`;
const LINE_BREAK_IN_WORD = new RegExp(`(?<=${SPACELESS})[ \\t\\r]*\\n\\s*(?=${SPACELESS})`, 'gu');

/** In a script without spaces, the markup's lines may end anywhere. `fill` gives what stands in each gap instead. */
export function joinedAcrossLines(text: string, fill: (gap: string) => string = () => ''): string {
  return text.replace(LINE_BREAK_IN_WORD, fill).replaceAll('\n', ' ');
}

/** What a reader sees of an element's text, on one line. */
export function textOf(element: Element): string {
  return collapseSpace(Array.from(textPieces(element), ({ text }) => text).join(''));
}

const BREAKS = /^(br|p|div|li|dd|dt|td|th|h[1-6])$/;

/** The text under a node, in order, with a space wherever a line would break. */
export function* textPieces(parent: Node): Generator<{ text: string; node: Node }> {
  for (const node of parent.childNodes) {
    if (node.nodeType === node.TEXT_NODE) yield { text: node.nodeValue ?? '', node };
    if (node.nodeType !== node.ELEMENT_NODE || (node as Element).matches(UNREAD)) continue;
    const gap = BREAKS.test((node as Element).localName) ? [{ text: ' ', node }] : [];
    yield* gap;
    yield* textPieces(node);
    yield* gap;
  }
}
