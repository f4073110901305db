import { compoundsOf, type SelectorPart } from './selector.ts';

/**
 * The elements that a simple selector could match, without trying it on any. Case is ignored, so there may be more
 * than do match. Nothing for a selector that names no type, class, id or attribute.
 */
export type ElementIndex = (part: SelectorPart) => readonly Element[] | undefined;

type Lists = Map<string, Element[]>;

const NONE: readonly Element[] = [];

export function indexElements(elements: Element[]): ElementIndex {
  const lists = new Map<string, Lists>();
  /** Each kind of list is made when it is first asked for. */
  function lookUp(
    kind: string,
    key: string,
    keysOf: (element: Element) => string[],
    among: readonly Element[] = elements,
  ): readonly Element[] {
    const known = lists.get(kind) ?? group(among, keysOf);
    lists.set(kind, known);
    return known.get(key) ?? NONE;
  }

  const index: ElementIndex = ({ kind, name, equals, selectors }) => {
    if (selectors && (name === 'is' || name === 'where')) {
      const each = selectors.map((selector) => fewestFor(compoundsOf(selector).at(-1)?.parts ?? [], index));
      return each.every((list) => list !== undefined) ? each.flat() : undefined;
    }
    if (kind === 'class')
      return lookUp(kind, name, (element) => element.getAttribute('class')?.split(/[ \t\n\f\r]+/) ?? []);
    if (kind === 'type') return lookUp(kind, name, ({ localName }) => [localName]);
    if (kind === 'id') return lookUp(kind, name, ({ id }) => (id ? [id] : []));
    if (kind !== 'attribute') return undefined;
    const having = lookUp(kind, name, (element) => element.getAttributeNames());
    if (equals === undefined) return having;
    const valueOf = (element: Element): string[] =>
      element
        .getAttributeNames()
        .filter((one) => one.toLowerCase() === name)
        .map((one) => element.getAttribute(one) ?? '');
    return lookUp(`[${name}]`, equals, valueOf, having);
  };
  return index;
}

function group(elements: readonly Element[], keysOf: (element: Element) => string[]): Lists {
  const lists: Lists = new Map();
  for (const element of elements) for (const key of keysOf(element)) addTo(lists, key.toLowerCase(), element);
  return lists;
}

export function addTo(lists: Lists, key: string, element: Element): void {
  const list = lists.get(key);
  if (list) list.push(element);
  else lists.set(key, [element]);
}

/** The shortest of the lists for some simple selectors. */
export function fewestFor(parts: SelectorPart[], index: ElementIndex): readonly Element[] | undefined {
  let fewest: readonly Element[] | undefined;
  for (const part of parts) {
    const list = index(part);
    if (list && (!fewest || list.length < fewest.length)) fewest = list;
  }
  return fewest;
}
