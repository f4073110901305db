const BRACKETED = /\([^()]*\)|\[[^[\]]*\]/g;
const NAME = /[.#][a-z_][\w-]*/gi;

/**
 * Whether each selector in a list needs a class or id that no element has, as most of a page's do. It reads the text
 * alone, which is far quicker than parsing it, and says no when unsure.
 */
export function namesAbsent(selectors: string, isPresent: (name: string) => boolean): boolean {
  if (/\\|\/\*|[^\0-\x7f]/.test(selectors)) return false;
  let outside = selectors.replace(/"[^"]*"|'[^']*'/g, '');
  for (let before = ''; outside !== before;) [before, outside] = [outside, outside.replace(BRACKETED, ' ')];
  return outside.split(',').every((selector) => selector.match(NAME)?.some((name) => !isPresent(name)));
}
