import type { Transport } from '../../src/fetch/guarded-downloader.ts';
import { webTransport } from './web-transport.ts';

/** Whose windows a save is for. A private one's requests, copy and download leave nothing in the ordinary profile. */
export type Profile = 'ordinary' | 'private';

export function profileOf({ incognito }: { incognito: boolean }): Profile {
  return incognito ? 'private' : 'ordinary';
}

/** The worker belongs to the ordinary profile, whose cookies and cache must not meet a private window's requests. */
export function transportOf(profile: Profile): Transport {
  if (profile === 'ordinary') return webTransport;
  return (hop, signal) => webTransport({ ...hop, cookies: 'none', cache: 'no-store' }, signal);
}
