import { withoutFragment } from '../../model/address/fragment.ts';
import type { Mention } from '../lists.ts';
import { baseOf, resolveUrl } from '../resolve-url.ts';

/** The strings before and after the value, in a handler such as `location = '/s/7/' + this.value + '/title'`. */
const AROUND_VALUE = /(['"])([^'"]*\/[^'"]*)\1\s*\+[^'"]*?value\s*(?:\+\s*(['"])([^'"]*)\3)?/;

/** The pages that the options of a document's select menus lead to. */
export function menuLinks(document: Document, url: string): Mention[] {
  const base = baseOf(document, url);
  return [...document.querySelectorAll('select')].flatMap((menu) => {
    const addressFor = addressMaker(menu, url);
    return [...menu.options].flatMap((option): Mention | [] => {
      const written = [...option.attributes].find(
        ({ name, value }) => /^(value|data-)/.test(name) && /[/?]|\.html?$/.test(value),
      );
      const address = resolveUrl(written?.value ?? (option.value && addressFor?.(option.value)) ?? '', base);
      return address && option.hasAttributes() ? { url: address, elements: [option] } : [];
    });
  });
}

/**
 * For options whose values are only ids. The id goes where the menu's handler would put it, or else replaces that of
 * the selected option in the page's own address.
 */
function addressMaker(menu: HTMLSelectElement, url: string): ((value: string) => string) | undefined {
  const [, , before, , after = ''] = AROUND_VALUE.exec(menu.getAttribute('onchange') ?? '') ?? [];
  if (before) return (value) => `${before}${value}${after}`;
  const parts = withoutFragment(url).split(/([/=&?]|\.html?$)/);
  const place = menu.value ? parts.lastIndexOf(menu.value) : -1;
  return place < 0 ? undefined : (value) => parts.with(place, encodeURIComponent(value)).join('');
}
