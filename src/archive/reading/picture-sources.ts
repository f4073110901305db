import { isToken, tokensIn } from '../asset-tokens.ts';
import type { CopyStyles } from './copy-styles.ts';

const ADDRESS_ATTRIBUTES = ['src', 'srcset', 'poster', 'background'];
export const MAY_SHOW_PICTURE = `svg, [style*="data:"], [style*=--sp-image], [${ADDRESS_ATTRIBUTES.join('], [')}]`;
/** What a failed download leaves. */
const NO_PICTURE = /^data:,?$/;
/** Names that a script makes anew at each load, and attributes that draw nothing. */
const UNDRAWN = / (?:id|tabindex|(?:data|aria)-[\w-]+)="[^"]*"|url\((?:&quot;|')?#[^)]*\)/g;

/** The pictures that an element's own markup shows: as tokens, `data:` addresses, or the markup of a drawing. */
export function sourcesOf(element: Element, styles: CopyStyles): string[] {
  if (element.localName === 'iframe') return [];
  const style = element.getAttribute('style');
  const sources = style ? styles.picturesIn(style) : [];
  if (element.localName === 'svg' && element.firstElementChild && !element.parentElement?.closest('svg'))
    sources.push(element.outerHTML.replace(UNDRAWN, ''));
  // An image that takes its picture from its style has a blank one as its address.
  if (!style?.includes('var(--sp-image-')) {
    for (const name of ADDRESS_ATTRIBUTES) {
      const address = element.getAttribute(name);
      if (address?.startsWith('data:')) sources.push(...(isToken(address) ? tokensIn(address) : [address]));
    }
  }
  return sources.filter((source) => !NO_PICTURE.test(source));
}
