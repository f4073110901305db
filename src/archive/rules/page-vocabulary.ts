/** Escapes, and attribute tests of a form that is not read here. */
const UNSURE = /[\\[]/;
const ONE_NAME = /^[.#][\w-]+$/;
const NAME = /[.#][\w-]+(?![\w\\-]|[^\0-\x7f])/g;
const ATTRIBUTE = /\[([\w-]+)(?:[~|^$*]?=(?:"([^"\\]*)"|'([^'\\]*)'|([\w-]+)))?\]/g;

/** What some element must have for a selector to match, in lower case: quirks mode and some attributes ignore case. */
interface Needs {
  /** Such as `.advert` and `#top`. */
  names: string[];
  values: { attribute: string; part: string }[];
}

/**
 * Each selector of an imported list would cost a walk over the page. Most need an id, class or attribute value that
 * no element has, and the returned function leaves those out. When unsure, it keeps a selector.
 */
export function shortlister(selectors: readonly string[]): (roots: readonly ParentNode[]) => string[] {
  const needs = selectors.map(needsOf);
  return (roots) => {
    const isMet = vocabularyOf(roots);
    return selectors.filter((_, index) => isMet(needs[index] ?? NOTHING));
  };
}

const NOTHING: Needs = { names: [], values: [] };

function needsOf(selector: string): Needs {
  if (ONE_NAME.test(selector)) return { names: [selector.toLowerCase()], values: [] };
  // What stands in brackets, as in :not(.a), is not needed for a match.
  const [needed = ''] = selector.split('(', 1);
  const outsideAttributes = needed.replace(ATTRIBUTE, ' ');
  if (selector.includes(',') || UNSURE.test(outsideAttributes)) return NOTHING;
  return {
    names: outsideAttributes.toLowerCase().match(NAME) ?? [],
    values: Array.from(needed.matchAll(ATTRIBUTE), ([, attribute = '', ...value]) => ({
      attribute,
      part: value.join('').toLowerCase(),
    })),
  };
}

function vocabularyOf(roots: readonly ParentNode[]): (needs: Needs) => boolean {
  const known = new Map<string, string>();
  function valuesOf(attribute: string): string {
    const read = (root: ParentNode): string[] =>
      Array.from(
        root.querySelectorAll(`[${CSS.escape(attribute)}]`),
        (element) => `${element.getAttribute(attribute)}\n`,
      );
    const values = known.get(attribute) ?? roots.flatMap(read).join('').toLowerCase();
    known.set(attribute, values);
    return values;
  }
  const signed = (sign: string, attribute: string): string[] =>
    valuesOf(attribute)
      .split(/\s+/)
      .map((name) => sign + name);
  const present = new Set([...signed('.', 'class'), ...signed('#', 'id')]);
  return ({ names, values }) =>
    names.every((name) => present.has(name)) &&
    values.every(({ attribute, part }) => valuesOf(attribute) !== '' && valuesOf(attribute).includes(part));
}
