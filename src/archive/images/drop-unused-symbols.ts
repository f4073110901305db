import { select } from '../draft.ts';
import type { Pass } from '../pass.ts';

/** A page often carries a whole icon set to show a few. */
export const dropUnusedSymbols: Pass = (draft) => {
  const symbols = select(draft, 'symbol[id]');
  if (symbols.length === 0) return;
  const used = new Set(select(draft, 'use').map(idUsedBy));
  // What a symbol holds may be named from outside it: a gradient, a shape, a rule.
  const isUsed = ({ id }: Element): boolean => used.has(id) || used.has(encodeURI(id));
  const holdsSomethingUsed = (symbol: Element): boolean =>
    symbol.querySelector('style, [id]:not(path, g, title, desc)') !== null ||
    [...symbol.querySelectorAll('[id]')].some(isUsed);
  for (const symbol of symbols) if (!isUsed(symbol) && !holdsSomethingUsed(symbol)) symbol.remove();
};

export function idUsedBy(use: Element): string | undefined {
  return (use.getAttribute('href') ?? use.getAttribute('xlink:href'))?.split('#')[1];
}
