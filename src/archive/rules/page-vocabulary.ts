/** Escapes, and attribute tests of a form that is not read here. */
const UNSURE = /[\\[]/;
const NAME = /([.#])([\w-]+)(?![\w\\-]|[^\0-\x7f])/g;
const ATTRIBUTE = /\[([\w-]+)(?:[~|^$*]?=(?:"([^"\\]*)"|'([^'\\]*)'|([\w-]+)))?\]/g;

/**
 * A quick test that rules out most selectors of an imported list, which would each cost a walk over the page:
 * a selector cannot match if it needs an id, class or attribute value that no element has. When unsure, it says yes.
 */
export function mayMatchIn(roots: readonly ParentNode[]): (selector: string) => boolean {
  const elements = (selector: string): Element[] => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const values = new Map<string, string>();
  // In lower case, since quirks mode and some attributes ignore case.
  const valuesOf = (name: string): string => {
    const known =
      values.get(name) ??
      elements(`[${CSS.escape(name)}]`)
        .map((element) => `${Element.prototype.getAttribute.call(element, name)}\n`.toLowerCase())
        .join('');
    values.set(name, known);
    return known;
  };
  const names = { '.': new Set(valuesOf('class').split(/\s+/)), '#': new Set(valuesOf('id').split('\n')) };

  return (selector) => {
    // What stands in brackets, as in :not(.a), is not needed for a match.
    const [needed = ''] = selector.split('(', 1);
    const outsideAttributes = needed.replace(ATTRIBUTE, ' ');
    if (selector.includes(',') || UNSURE.test(outsideAttributes)) return true;
    const hasName = ([, sign, name = '']: string[]): boolean => names[sign as '.' | '#'].has(name.toLowerCase());
    const hasValue = ([, name = '', ...value]: string[]): boolean =>
      valuesOf(name) !== '' && valuesOf(name).includes(value.join('').toLowerCase());
    return [...outsideAttributes.matchAll(NAME)].every(hasName) && [...needed.matchAll(ATTRIBUTE)].every(hasValue);
  };
}
