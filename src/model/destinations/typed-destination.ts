/** What people type and paste into a destination's form, as the destination needs it. */
import { type DestinationKind, isArchiveServer } from './destination.ts';

/** Where a user may be when copying the address of an archive server, or what its manual shows. */
const PAGE_OF_SERVER = /\/(api|bookmarks|dashboard|settings|profile|login|signin)(\/.*)?$/;
const THIS_COMPUTER = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;

export type AddressFault = 'not_an_address' | 'has_password';

/** It ends in a slash. Without a scheme it is HTTPS. */
export function serverAddress(typed: string, kind: DestinationKind): URL | AddressFault {
  const written = typed.trim().replace(/^(?:web)?dav(s?):/i, 'http$1:');
  const url = URL.parse(written.includes('://') ? written : `https://${written}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.hostname.includes('%')) return 'not_an_address';
  if (url.username || url.password) return 'has_password';
  const path = isArchiveServer({ kind }) ? url.pathname.replace(PAGE_OF_SERVER, '') : url.pathname;
  return new URL(`${url.origin}${path.replace(/\/+$/, '')}/`);
}

/** Whether others on the way could read what is sent there. */
export function isUnencrypted(address: string): boolean {
  const url = URL.parse(address);
  return url?.protocol === 'http:' && !THIS_COMPUTER.test(url.hostname);
}

export function bucketPath(typed: string): string {
  const parts = typed.trim().replace(/^s3:/i, '').split(/[\\/]/);
  return parts.filter((part) => !/^\.*$/.test(part)).join('/');
}

/** A password is taken as it is. A key or token loses what was copied with it, and is nothing if it cannot be one. */
export function secretOf(typed: string, kind: DestinationKind): string | undefined {
  if (kind === 'webdav') return typed;
  const token = typed.trim().replace(/^(Authorization:\s*)?(Token|Bearer)\s+/i, '');
  return /^[!-~]+$/.test(token) ? token : undefined;
}
