import { withoutTokens } from '../../model/address/address-tokens.ts';
import { type Draft, select } from '../draft.ts';
import { drawnChildren, drawnWithin } from '../drawn-parent.ts';
import { hasWords } from '../unseen/concealment.ts';

const ADDRESS = /\S*[?#;]\S+=\S+/g;

/** A link may repeat its address, tokens and all, as its text or its tooltip. */
export function dropTokensShownByLinks(draft: Draft): void {
  const clean = (text: string): string => (text.includes('=') ? text.replace(ADDRESS, withoutTokens) : text);
  for (const link of select(draft, 'a[href*="="]')) {
    const href = link.getAttribute('href') ?? '';
    if (withoutTokens(href) === href) continue;
    for (const element of drawnWithin(link)) {
      if (element.hasAttribute('title')) element.setAttribute('title', clean(element.getAttribute('title') ?? ''));
      for (const text of drawnChildren(element).filter(hasWords)) text.data = clean(text.data);
      // A shorter text is no fault of the copy.
      delete draft.live.get(element)?.appearance;
    }
  }
}
