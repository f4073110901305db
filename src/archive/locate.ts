import { withoutFragment } from '../model/address/fragment.ts';
import type { Snapshot } from '../model/archive/snapshot.ts';

/** Where a file is, and where else it may be. */
export interface Location {
  url: string;
  alternatives?: string[];
}

/**
 * The file that an address in a page stands for. After a route change, a relative one may have been resolved against
 * any address that the page has had, and what the page loaded tells which. `base` is that of the sheet that holds it.
 */
export function locate(
  { baseUrl, live }: Snapshot,
  address: string | null | undefined,
  base = baseUrl,
): Location | undefined {
  if (!address?.trim()) return undefined;
  const bases = base === baseUrl ? [base, ...(live?.earlierBases ?? [])] : [base];
  const urls = [...new Set(bases.flatMap((candidate) => URL.parse(address, candidate)?.href ?? []))];
  const [url, ...alternatives] = urls;
  if (url === undefined) return undefined;
  if (alternatives.length === 0) return { url };
  const arrived = (file: string): boolean =>
    live !== undefined && (live.sheetFiles.has(file) || (live.requests.has(file) && live.requests.get(file) !== false));
  const loaded = urls.find((candidate) => arrived(candidate) || arrived(withoutFragment(candidate)));
  return loaded ? { url: loaded } : { url, alternatives };
}
