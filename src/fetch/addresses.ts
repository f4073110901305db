import ipaddr from 'ipaddr.js';
import { getDomain } from 'tldts';

const LOCAL_NAME = /^[^.]+$|\.(localhost|local|internal|lan|home\.arpa)$/;

export function isWebUrl(url: URL): boolean {
  return url.protocol === 'https:' || url.protocol === 'http:';
}

/** Whether a host name or IP address is private on its face: loopback, link-local, an intranet name and so on. */
export function isPrivateHost(host: string): boolean {
  const bare = host.replace(/^\[|\]$|\.$/g, '');
  // The library tells a name from an address by throwing, which is slow.
  return /^[\d.]+$|:/.test(bare) && ipaddr.isValid(bare)
    ? ipaddr.process(bare).range() !== 'unicast'
    : LOCAL_NAME.test(bare);
}

export function isSameSite(one: URL, other: URL): boolean {
  const site = ({ hostname }: URL): string => getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;
  return site(one) === site(other);
}
