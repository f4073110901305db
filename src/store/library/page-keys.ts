import { publicAddress } from '../../model/address/address-tokens.ts';
import { pageKey } from '../../model/address/page-key.ts';
import type { PageKeys } from '../schema.ts';

/** A save is listed without the tokens in its address, while a bookmark keeps them. The key is the same for both. */
export function libraryKey(url: string): string {
  return pageKey(publicAddress(url));
}

export function keysOf(page: { addresses: string[]; versions: { id: number; uid: string }[] }): PageKeys {
  return {
    addressKeys: page.addresses.map(libraryKey),
    versionIds: page.versions.map(({ id }) => id),
    versionUids: page.versions.map(({ uid }) => uid),
  };
}
