import { type Filter, parseFilter, writeFilter } from '../model/library/filter.ts';
import type { Rule } from '../model/rules/rule.ts';
import { splitSelectors } from '../model/rules/selector-list.ts';
import { ALL_SITES, parseSite } from '../model/address/site.ts';
import { conditionTracker } from './list-conditions.ts';

export type SkipReason = 'network' | 'beyondCss' | 'otherBlocker' | 'unreadable';

export interface SkippedLine {
  /** From 1. */
  line: number;
  text: string;
  reason: SkipReason;
}

/** The browser that the list is read for. */
export interface ListReader {
  browser: 'chromium' | 'firefox';
  isSelector: (selector: string) => boolean;
}

const COMMENT = /^(!(?!#include)|#(\s|$)|#+$|\[adblock.*\]$)/i;
const COSMETIC_SEPARATOR = /#@?[?$%]*#|\$@?\$/;
/** Scriptlets, HTML filters, style changes, pseudo-elements and the operators that ad blockers add to CSS. */
const BEYOND_CSS =
  /#@?[$%]\??#|\$@?\$|#@?#[+^]|\}$|::?(before|after)$|:(-abp-[\w-]+|contains|has-text|if|if-not|matches-[\w-]+|min-text-length|nth-ancestor|others|remove[\w-]*|shadow|style|upward|watch-attr|xpath)\(/;
const ANCHORED_HOST = /^\|\|([\w.-]+\w)[/^]/;

/** Sorts a list's lines into a rule for each site. Comments aside, a line that cannot be honoured is `skipped`. */
export function parseFilterList(list: string, reader: ListReader): { rules: Rule[]; skipped: SkippedLine[] } {
  const bySite = new Map<string, Set<string>>();
  const skipped: SkippedLine[] = [];
  const isInForce = conditionTracker(reader.browser);
  for (const [index, untrimmed] of list.split(/\r\n?|\n/).entries()) {
    const text = untrimmed.trim();
    const inForce = isInForce(text);
    if (!text || COMMENT.test(text)) continue;
    const filters = inForce ? filtersIn(inPlainCss(text), reader) : 'otherBlocker';
    if (typeof filters === 'string') {
      skipped.push({ line: index + 1, text, reason: filters });
      continue;
    }
    for (const filter of filters) {
      const site = siteFor(filter);
      bySite.set(site, (bySite.get(site) ?? new Set<string>()).add(writeFilter(filter)));
    }
  }
  return { rules: Array.from(bySite, ([site, filters]) => ({ site, filters: [...filters] })), skipped };
}

/** Some of the extended syntax says only what CSS can say too. */
function inPlainCss(line: string): string {
  return line
    .replace(/#(@?)\?#/, '#$1#')
    .replaceAll(':-abp-has(', ':has(')
    .replace(/(:remove\(\)|\s\{\s*remove:\s*true;?\s*\})$/, '');
}

/** One filter for each domain and each selector of a line. */
function filtersIn(line: string, { isSelector }: ListReader): Filter[] | SkipReason {
  if (line.startsWith('!#include')) return 'unreadable';
  if (BEYOND_CSS.test(line)) return 'beyondCss';
  const filter = parseFilter(line);
  if (!filter) return COSMETIC_SEPARATOR.test(line) ? 'unreadable' : 'network';
  const perDomain = filter.domains.length > 0 ? filter.domains.map((one) => ({ ...filter, domains: [one] })) : [filter];
  if (!('selector' in filter)) return perDomain;
  const selectors = splitSelectors(filter.selector);
  if (selectors.length === 0 || !selectors.every(isSelector)) return 'unreadable';
  return perDomain.flatMap((one) => selectors.map((selector) => ({ ...one, selector })));
}

/** The rule that holds a filter must cover every page that the filter is for. */
function siteFor(filter: Filter): string {
  const host = filter.domains[0] ?? ('pattern' in filter ? ANCHORED_HOST.exec(filter.pattern)?.[1] : undefined);
  return parseSite(host ?? '') ?? ALL_SITES;
}
