import { imageAddress, MAX_LENGTH } from './lists.ts';
import { baseOf, resolveUrl } from './resolve-url.ts';
import { collapseSpace, textOf, textPieces } from './text.ts';

export interface FieldOptions {
  /** The most characters in the value: 2,048 by default. */
  maxLength?: number;
}

export type FieldResult =
  | { status: 'found'; value: string }
  | { status: 'not-found' | 'invalid-selector' | 'too-long' };

/** Gives the candidates in document order; the first that is not empty is the value. */
type Reader = (argument: string, document: Document, base: string) => Iterable<string | null | undefined>;

const READERS = new Map<string, Reader>([
  ['meta', readMeta],
  ['class', (names, document, base) => valuesOf(document.getElementsByClassName(names), base)],
  ['label', readAfterLabel],
  ['literal', (text) => [text]],
  ['css', readSelected],
]);

/**
 * One value by selector: `meta:og:title`, `class:post-title`, `label:Author(s):`, `literal:en`, `css:h1 > span`, or
 * `css:time@datetime` for an attribute.
 */
export function extractField(
  document: Document,
  url: string,
  selector: string,
  { maxLength = MAX_LENGTH }: FieldOptions = {},
): FieldResult {
  const [, kind = '', argument = ''] = /^(\w+):\s*(.+)$/s.exec(selector.trim()) ?? [];
  const read = READERS.get(kind);
  if (!read) return { status: 'invalid-selector' };
  try {
    for (const candidate of read(argument, document, baseOf(document, url))) {
      const value = collapseSpace(candidate ?? '');
      if (value) return value.length > maxLength ? { status: 'too-long' } : { status: 'found', value };
    }
    return { status: 'not-found' };
  } catch (error) {
    if ((error as Error).name === 'SyntaxError') return { status: 'invalid-selector' };
    throw error;
  }
}

function readMeta(name: string, document: Document): (string | null)[] {
  const isNamed = (meta: Element): boolean =>
    ['property', 'name'].some((key) => meta.getAttribute(key)?.toLowerCase() === name.toLowerCase());
  return [...document.querySelectorAll('meta')].filter(isNamed).map((meta) => meta.getAttribute('content'));
}

function readSelected(selector: string, document: Document, base: string): ReturnType<Reader> {
  const [, elements, attribute] = /^(.*[^\\])@([\w:-]+)$/s.exec(selector) ?? [];
  if (!elements || !attribute) return valuesOf(document.querySelectorAll(selector), base);
  return Array.from(document.querySelectorAll(elements), (element) => element.getAttribute(attribute));
}

function* valuesOf(elements: Iterable<Element>, base: string): ReturnType<Reader> {
  for (const element of elements) {
    if (element.localName === 'img') yield imageAddress(element, base);
    else if (element.localName === 'link') yield resolveUrl(element.getAttribute('href') ?? '', base);
    else if (element.localName === 'meta') yield element.getAttribute('content');
    else yield textOf(element);
  }
}

/** A label may be spread over elements and spaced in any way, as in `<b>Author(s)</b> :`. */
function* readAfterLabel(label: string, document: Document): ReturnType<Reader> {
  const wanted = label.replace(/\s/g, '');
  let recent = '';
  for (const { text, node } of textPieces(document.body ?? document)) {
    recent = recent.slice(-wanted.length) + text.replace(/\s/g, '');
    if (!recent.includes(wanted)) continue;
    for (const link of document.querySelectorAll('a')) {
      if (node.compareDocumentPosition(link) & node.DOCUMENT_POSITION_FOLLOWING) yield textOf(link);
    }
    return;
  }
}
