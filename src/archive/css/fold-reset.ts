import { type CssItem, isRule, splitDeclaration } from './parse-sheet.ts';

/** More resets than anyone writes by hand. */
const FEWEST_RESETS = 150;
const RESET = /^(unset|initial|inherit|revert|revert-layer)( !important)?$/;
const OUTSIDE_ALL = /^(--|direction$|unicode-bidi$)/;

/** Where `all` stands beside another declaration, the CSSOM writes out every property that it resets. */
export function foldReset(items: CssItem[]): CssItem[] {
  if (items.length < FEWEST_RESETS) return items;
  const resetOf = (item: CssItem): string | undefined => {
    const [property, value] = isRule(item) ? ['', ''] : splitDeclaration(item);
    return RESET.test(value) && !OUTSIDE_ALL.test(property) ? value : undefined;
  };
  for (const [value, { length }] of Map.groupBy(items, resetOf)) {
    if (value && length >= FEWEST_RESETS) return [`all:${value}`, ...items.filter((item) => resetOf(item) !== value)];
  }
  return items;
}
