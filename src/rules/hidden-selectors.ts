import { getPublicSuffix } from 'tldts';
import { type Filter, parseFilter } from '../model/library/filter.ts';
import { hostsOf } from '../model/address/site.ts';

const PATTERN_SIGNS = new Map([
  ['*', '.*'],
  ['^', String.raw`([^\w.%-]|$)`],
]);
const START_ANCHORS = new Map([
  ['||', String.raw`^\w+://([^/?#]*\.)?`],
  ['|', '^'],
]);

/** The selectors that ad-blocker lines hide on a page, after their exceptions. */
export function hiddenSelectors(lines: readonly string[], url: string): string[] {
  if (lines.length === 0) return [];
  const filters = lines.flatMap((line) => parseFilter(line) ?? []).filter(isFor(url));
  const types = new Set(filters.map(({ type }) => type));
  if (types.has('elemhide')) return [];
  const withSelectors = filters.filter((filter) => 'selector' in filter);
  const excepted = new Set(withSelectors.filter(({ type }) => type === 'exception').map(({ selector }) => selector));
  return withSelectors
    .filter(({ domains }) => !types.has(domains.length > 0 ? 'specifichide' : 'generichide'))
    .map(({ selector }) => selector)
    .filter((selector) => !excepted.has(selector));
}

function isFor(url: string): (filter: Filter) => boolean {
  const hosts = hostsOf(url);
  const suffix = `.${getPublicSuffix(url)}`;
  // Ad blockers call `example.*`, a name under any public suffix, an entity.
  const entities = hosts.filter((host) => host.endsWith(suffix)).map((host) => `${host.slice(0, -suffix.length)}.*`);
  const names = new Set([...hosts, ...entities]);
  const isHere = (domain: string): boolean => names.has(domain);
  return (filter) =>
    (filter.domains.length === 0 || filter.domains.some(isHere)) &&
    !filter.excluded.some(isHere) &&
    (!('pattern' in filter) || addressPattern(filter.pattern).test(url));
}

/** `||` stands for the start of a domain name, `|` for an end of the address, and `^` for a separator. */
function addressPattern(pattern: string): RegExp {
  const [, start = '', middle = '', end] = /^(\|{0,2})(.*?)(\|?)$/.exec(pattern) ?? [];
  const source = middle.replace(/\*+/g, '*').replace(/\W/g, (sign) => PATTERN_SIGNS.get(sign) ?? `\\${sign}`);
  return new RegExp((START_ANCHORS.get(start) ?? '') + source + (end ? '$' : ''), 'i');
}
