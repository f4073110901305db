import type { SnapshotElement, SnapshotNode } from '../../model/archive/snapshot.ts';

/** A shorter text counts only where it stands alone, since it may be a common word. */
const SHORTEST_PHRASE = 16;
const SHORTEST_ECHO = 4;

const signsOf = (text: string): string => text.replace(/[^\p{L}\d]+/gu, '');

/**
 * A page may repeat what is typed: a code with a box for each digit, a preview with its own markup, the title, a link.
 * An element goes empty if its letters and digits are just those of a number or of a typed line.
 */
export function eraseEchoes(tree: SnapshotElement, numbers: string[], typed: string[]): void {
  const lines = typed
    .flatMap((text) => text.split('\n'))
    .map((line) => line.trim())
    .filter(({ length }) => length >= SHORTEST_ECHO);
  const echoes = new Set([...numbers, ...lines, ...typed].map(signsOf).filter(({ length }) => length >= SHORTEST_ECHO));
  if (echoes.size === 0) return;
  const longest = echoes.values().reduce((most, { length }) => Math.max(most, length), 0);
  const phrases = lines.filter(({ length }) => length >= SHORTEST_PHRASE);
  const inAddresses = lines.flatMap((line) => [
    encodeURIComponent(line.toWellFormed()),
    String(new URLSearchParams({ '': line })).slice(1),
  ]);
  const without = (text: string, parts: string[]): string =>
    parts.reduce((rest, part) => rest.replaceAll(part, ''), text);

  /** Gives the element's signs, as far as an echo could reach. */
  function visit(record: SnapshotElement): string {
    const { tag, attributes = [] } = record;
    for (let index = 1; index < attributes.length; index += 2) {
      const [name = '', value = ''] = [attributes[index - 1], attributes[index]];
      if (name === 'href')
        attributes[index] = value.replace(/(?<=[?&][^=&]+=)[^&#]+/g, (found) => without(found, inAddresses));
      else if (/^(title|alt|value|aria-label)$/.test(name))
        attributes[index] = lines.includes(value) ? '' : without(value, phrases);
    }
    let signs = '';
    for (const children of childListsOf(record))
      for (const [index, child] of children.entries()) {
        if (typeof child === 'string') children[index] = without(child, tag === 'title' ? lines : phrases);
        const inner = typeof child === 'string' ? signsOf(child.slice(0, 4 * longest)) : visit(child);
        if (signs.length <= longest) signs += inner;
      }
    if (echoes.has(signs)) empty(record);
    return signs;
  }
  visit(tree);
}

function childListsOf({ tag, children = [], shadow }: SnapshotElement): SnapshotNode[][] {
  return tag === 'style' ? [] : [children, shadow?.children ?? []];
}

function empty(record: SnapshotElement): void {
  for (const children of childListsOf(record))
    for (const [index, child] of children.entries()) {
      if (typeof child === 'string') children[index] = '\u2007';
      else empty(child);
    }
  // The tab showed more, which is no fault of the copy.
  delete record.live?.appearance;
}
