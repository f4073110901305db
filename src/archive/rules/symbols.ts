import { type Draft, rootOf, select } from '../draft.ts';

/**
 * A drawing may use a symbol that is defined anywhere in its page. Call this before parts of the page go, and the
 * returned function afterwards: it brings back the symbols that are still used.
 */
export function rememberSymbols(draft: Draft): () => void {
  const uses = select(draft, 'use').map((use) => {
    const href = use.getAttribute('href') ?? use.getAttribute('xlink:href') ?? '';
    return { use, symbol: href.startsWith('#') ? rootOf(use).getElementById(href.slice(1)) : null };
  });
  return () => {
    for (const { use, symbol } of uses) {
      if (!symbol || !use.isConnected || rootOf(symbol) === rootOf(use)) continue;
      const definitions = use.ownerDocument.createElementNS(use.namespaceURI, 'defs');
      definitions.append(symbol);
      use.closest('svg')?.append(definitions);
    }
  };
}
