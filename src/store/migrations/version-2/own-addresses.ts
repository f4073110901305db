import { withoutAnchor } from '../../../model/address/fragment.ts';

/**
 * A page also used to list the addresses that it had led to, such as a sign-in form's, whose saves it would now take.
 * Those stay on record in its versions.
 */
export function ownAddresses({ url, versions }: { url: string; versions: { url: string }[] }): string[] {
  return [...new Set([url, ...versions.map((version) => withoutAnchor(version.url))])];
}
