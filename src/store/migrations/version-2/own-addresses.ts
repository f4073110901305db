import { withoutAnchor } from '../../../model/address/fragment.ts';
import { libraryKey } from '../../library/page-keys.ts';

/**
 * A page used to list every address that had led to it or from it, and would now take their saves. It keeps the one
 * that it was asked for by. One to which several led, such as a sign-in form, keeps only its own.
 */
export function ownAddresses({ url, versions }: { url: string; versions: { url: string }[] }): string[] {
  const asked = new Set(versions.map((version) => withoutAnchor(version.url)));
  const others = [...asked].filter((address) => address !== url && libraryKey(address) !== libraryKey(url));
  return new Set(others.map(libraryKey)).size === 1 ? [url, ...others] : [url];
}
