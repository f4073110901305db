import { withoutAnchor } from '../model/address/fragment.ts';

/** A link's start tag as far as its address. In a saved copy a `<` in text is always escaped. */
const LINK = /(<a(?:rea)?(?:\s+[^\s"'<=>]+(?:=(?:"[^"]*"|'[^']*'|[^\s"'>]+))?)*?\s+href=["']?)(https?:[^\s"#>]*)/gi;

/** Points a copy's links at the files that `nameFor` gives, and leaves every other byte as it is. */
export function withLocalLinks(html: string, nameFor: (url: string) => string | undefined): string {
  return html.replace(LINK, (whole, start: string, written: string) => {
    // In single quotes, the match runs on past the closing one.
    const [address = '', ...rest] = start.endsWith("'") ? written.split(/(?=')/) : [written];
    const name = nameFor(address.replaceAll('&amp;', '&'));
    return name === undefined ? whole : start + addressOfFile(name) + rest.join('');
  });
}

/** Equal for the ways in which a site links to one page: `/a`, `/a/`, `/a/index.html#top`, by http or https. */
export function linkKey(url: string): string {
  return withoutAnchor(url).replace(/^https?:|\/(index\.html?)?$/g, '');
}

/** A file beside this one, as an address that needs no quotes and no escaping. */
export function addressOfFile(name: string): string {
  return encodeURIComponent(name).replaceAll("'", '%27');
}
