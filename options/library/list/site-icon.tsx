import type { JSX } from 'preact';

/** A hue of its own for each site, for its pages that have no picture. */
export function hueOf(host: string): number {
  return Array.from(host).reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 0);
}

/** The icon that the copy holds, or else the site's first letter. */
export function SiteIcon({ host, icon }: { host: string; icon?: string }): JSX.Element {
  if (icon) return <img class="site-icon" src={icon} alt="" />;
  return <span class="site-icon" style={{ '--hue': hueOf(host) }} data-letter={host.charAt(0)} aria-hidden="true" />;
}
