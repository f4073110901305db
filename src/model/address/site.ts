import { getDomain } from 'tldts';

/** A site is `*`, or a host that stands for its subdomains too. A path may follow, in which `*` is any text. */
export const ALL_SITES = '*';

const HOST = /^([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])(:\d+)?$/;

/** The one spelling of a site that was typed or pasted, such as `https://www.Example.com/`. Undefined if it is none. */
export function parseSite(typed: string): string | undefined {
  const [, scheme = 'https', host = '', rest = ''] =
    /^(?:(https?):\/\/|\*?:?\/\/)?(?:\*?\.)?([^\s/?#@]+)(?<!:)([/?#].*)?$/i.exec(typed.trim()) ?? [];
  const url = URL.parse(`${scheme}://${host === ALL_SITES ? 'any' : host}${rest}`);
  if (!host || !url) return undefined;
  const path = url.search ? url.pathname + url.search : url.pathname.replace(/(\/\**)+$/, '');
  if (host === ALL_SITES) return ALL_SITES + path;
  const name = withoutWww(url.hostname.replace(/\.$/, '')) + (url.port && `:${url.port}`);
  return HOST.test(name) ? name + path : undefined;
}

/** The site that "this site" means on a page. */
export function siteOf(url: string): string | undefined {
  return parseSite(URL.parse(url)?.host ?? '');
}

export function splitSite(site: string): { host: string; path: string } {
  const slash = site.indexOf('/');
  return slash < 0 ? { host: site, path: '' } : { host: site.slice(0, slash), path: site.slice(slash) };
}

/** An address's host and each domain above it, with and without the port. */
export function hostsOf(address: string): string[] {
  const { hostname = '', port = '' } = URL.parse(address) ?? {};
  const labels = hostname.replace(/\.$/, '').split('.');
  const names = labels.map((_, index) => labels.slice(index).join('.'));
  return port ? [...names, ...names.map((name) => `${name}:${port}`)] : names;
}

/** A test for the sites that cover an address. It is quick enough to run on every imported rule. */
export function covering(address: string): (site: string) => boolean {
  const { pathname = '', search = '' } = URL.parse(address) ?? {};
  const hosts = new Set([ALL_SITES, ...hostsOf(address)]);
  return (site) => {
    const { host, path } = splitSite(site);
    return hosts.has(host) && (!path || pathPattern(path).test(pathname + search));
  };
}

/** `/blog` covers `/blog/2024` and `/blog?page=2`, but not `/blogroll`. */
function pathPattern(path: string): RegExp {
  const pieces = path.split(/\*+/).map((piece) => piece.replace(/\W/g, '\\$&'));
  return new RegExp(`^${pieces.join('.*')}($|[/?&])`, 'i');
}

/** In `www.gov.uk` the `www` is the site's own name: without it, a rule would cover a whole country's government. */
function withoutWww(host: string): string {
  const isPrefix = host.startsWith('www.') && getDomain(host, { allowPrivateDomains: true }) !== host;
  return isPrefix ? withoutWww(host.slice('www.'.length)) : host;
}
