import { addressesIn, mayHoldUrl } from '../../../src/archive/css/replace-urls.ts';
import { attributeOf } from '../../../src/archive/snapshot-tree.ts';
import { liveOf, type Observation } from '../observation.ts';

/**
 * A script can give a page another address, and what the page had resolved by then stays as it was. These are the
 * addresses that it had before, the latest first. Elements that can tell which one they used are given it.
 */
export function observeRoutes({ records }: Observation): string[] {
  const earlier = earlierBases();
  if (earlier.length === 0) return [];
  for (const [element, record] of records) {
    const style = attributeOf(record, 'style') ?? '';
    if (!mayHoldUrl(style)) continue;
    const loaded = computedValuesOf(element);
    const base = [document.baseURI, ...earlier].find((candidate) =>
      addressesIn(style).every((address) => loaded.includes(`"${URL.parse(address, candidate)?.href}"`)),
    );
    if (base) liveOf(record).styleBase = base;
  }
  return earlier;
}

function earlierBases(): string[] {
  if (!document.baseURI.startsWith('http') || document.querySelector('base[href]')) return [];
  const first = performance.getEntriesByType('navigation').map(({ name }) => name);
  const visited = Array.from(navigation.entries()).flatMap(({ url, sameDocument }) => (sameDocument && url) || []);
  const folderOf = (url: string): string | undefined => URL.parse('.', url)?.href;
  const byFolder = new Map([...first, ...visited].map((url) => [folderOf(url), url]));
  byFolder.delete(folderOf(document.baseURI));
  return [...byFolder.values()].filter((url) => url.startsWith(`${location.origin}/`)).toReversed();
}

/** What became of the properties in an element's style attribute. Their addresses are absolute there. */
function computedValuesOf(element: Element): string {
  const computed = getComputedStyle(element);
  const { style = [] } = element as Partial<HTMLElement>;
  return Array.from(style, (property) => computed.getPropertyValue(property)).join();
}
