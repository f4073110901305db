/** What people type and paste into a destination's form, as the destination needs it. */

/** Where a user may be when copying the address of an archive server, or what its manual shows. */
const PAGE_OF_SERVER = /\/(api|bookmarks|dashboard|settings|profile|login|signin)\/.*$/;
const THIS_COMPUTER = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;

export type TypingFault = 'empty' | 'not_an_address' | 'has_password' | 'not_a_token';

/** Gives what is stored for a field, or what is wrong with it. */
export type Clean = (typed: string) => string | { fault: TypingFault };

export const asTyped: Clean = (typed) => typed;

export const trimmed: Clean = (typed) => typed.trim();

/** It ends in a slash. Without a scheme it is HTTPS. */
export const serverAddress: Clean = (typed) => {
  const written = typed.trim().replace(/^(?:web)?dav(s?):/i, 'http$1:');
  const url = URL.parse(written.includes('://') ? written : `https://${written}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.hostname.includes('%')) return { fault: 'not_an_address' };
  if (url.username || url.password) return { fault: 'has_password' };
  return `${url.origin}${url.pathname.replace(/\/+$/, '')}/`;
};

/** `https://a.test/linkding/bookmarks?q=x` gives `https://a.test/linkding/`. */
export const archiveServerAddress: Clean = (typed) => {
  const address = serverAddress(typed);
  if (typeof address !== 'string') return address;
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(PAGE_OF_SERVER, '/');
};

export const bucketPath: Clean = (typed) => {
  const parts = typed.trim().replace(/^s3:/i, '').split(/[\\/]/);
  return parts.filter((part) => !/^\.*$/.test(part)).join('/') || { fault: 'empty' };
};

/** A key or token loses what was copied with it. */
export const token: Clean = (typed) => {
  const bare = typed.trim().replace(/^(Authorization:\s*)?(Token|Bearer)\s+/i, '');
  return /^[!-~]+$/.test(bare) ? bare : { fault: bare ? 'not_a_token' : 'empty' };
};

/** Whether others on the way could read what is sent there. */
export function isUnencrypted(address: string): boolean {
  const url = URL.parse(address);
  return url?.protocol === 'http:' && !THIS_COMPUTER.test(url.hostname);
}
