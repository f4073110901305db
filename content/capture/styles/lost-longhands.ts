const LOST = /(?<![\w-])([a-z][a-z-]*): (?:!important)?;/g;

export function hasLostLonghands(cssText: string): boolean {
  return cssText.search(LOST) >= 0;
}

/**
 * Where a longhand overrides part of a shorthand that holds var(), the CSSOM writes the other longhands as empty
 * values: https://drafts.csswg.org/css-variables/#variables-in-shorthands. Their computed values are the best left.
 */
export function fillLostLonghands(cssText: string, computed: () => CSSStyleDeclaration | undefined): string {
  if (!hasLostLonghands(cssText)) return cssText;
  const style = computed();
  return cssText.replace(LOST, (whole, property: string) => {
    const value = style?.getPropertyValue(property);
    return value ? whole.replace(': ', () => `: ${value}`) : '';
  });
}
