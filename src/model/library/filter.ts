/**
 * The lines of an ad blocker's list that say which elements to hide, as Adblock Plus, uBlock Origin and AdGuard write
 * them: https://adguard.com/kb/general/ad-filtering/create-own-filters/#cosmetic-elemhide-rules
 */
export type Filter = SelectorFilter | PageException;

/** Each stands for its subdomains too, and `shop.*` for any public suffix. No `domains` means all. */
interface Scope {
  domains: string[];
  excluded: string[];
}

/** `##` hides what the selector matches. `#@#` cancels the lines that hide by the same selector. */
export interface SelectorFilter extends Scope {
  type: 'hide' | 'exception';
  selector: string;
}

/** `@@pattern$generichide` and its kin cancel all the generic lines (those without domains), the others, or both. */
export interface PageException extends Scope {
  type: 'generichide' | 'specifichide' | 'elemhide';
  pattern: string;
}

const SELECTOR_LINE = /^([^#]*)#(@?)#(\S.*)$/;
const EXCEPTION_LINE = /^@@([^$\s]*)\$(\S+)$/;
const REGULAR_EXPRESSION = /^\/.*\/$/;
const DOMAIN = /^([\p{L}\p{M}\p{N}_-]+(\.[\p{L}\p{M}\p{N}_-]+)*(\.\*$)?|\[[\da-f:]+\])(:\d+)?$/u;
const PAGE_OPTIONS = new Map<string, PageException['type']>([
  ['generichide', 'generichide'],
  ['ghide', 'generichide'],
  ['specifichide', 'specifichide'],
  ['shide', 'specifichide'],
  ['elemhide', 'elemhide'],
  ['ehide', 'elemhide'],
  ['document', 'elemhide'],
]);

export function parseFilter(line: string): Filter | undefined {
  const [, domains = '', exception, selector] = SELECTOR_LINE.exec(line) ?? [];
  if (!selector) return parsePageException(line);
  const scope = parseScope(domains);
  return scope && { type: exception ? 'exception' : 'hide', selector, ...scope };
}

export function writeFilter(filter: Filter): string {
  const scope = [...filter.domains, ...filter.excluded.map((domain) => `~${domain}`)];
  if ('selector' in filter) return scope.join(',') + (filter.type === 'hide' ? '##' : '#@#') + filter.selector;
  return `@@${filter.pattern}$${filter.type}${scope.length > 0 ? `,domain=${scope.join('|')}` : ''}`;
}

function parsePageException(line: string): PageException | undefined {
  const [, pattern = '', listed = ''] = EXCEPTION_LINE.exec(line) ?? [];
  const options = listed.toLowerCase().split(',');
  const [type, otherType] = new Set(options.flatMap((option) => PAGE_OPTIONS.get(option) ?? []));
  const scope = parseScope(options.find((option) => option.startsWith('domain='))?.slice('domain='.length) ?? '');
  if (!type || !scope || options.includes('badfilter') || REGULAR_EXPRESSION.test(pattern)) return undefined;
  return { type: otherType ? 'elemhide' : type, pattern, ...scope };
}

/** Nothing if one domain cannot be read, since a line without one of its exclusions would hide too much. */
function parseScope(listed: string): Scope | undefined {
  const scope: Scope = { domains: [], excluded: [] };
  for (const entry of listed.match(/[^,|\s]+/g) ?? []) {
    if (entry === '*') continue;
    const name = entry.replace(/^~?(\*\.)?/, '');
    const host = DOMAIN.test(name) && URL.parse(`http://${name.replace(/\.\*$/, '')}`)?.host;
    if (!host) return undefined;
    scope[entry.startsWith('~') ? 'excluded' : 'domains'].push(name.endsWith('.*') ? `${host}.*` : host);
  }
  return scope;
}
