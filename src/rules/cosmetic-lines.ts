import type { Rule } from '../model/rule.ts';
import { splitSelectors } from '../model/selector-list.ts';
import { ALL_SITES, parseSite } from '../model/site.ts';

const COMMENT = /^(!|#(\s|$)|#+$|\[adblock.*\]$)/i;
const HIDING_LINE = /^([^#/|]*)##(\S.*)$/;
/** Scriptlets, HTML filters, style changes and the operators that ad blockers add to CSS. */
const BEYOND_CSS =
  /^[+^]|\}$|:(-abp-[\w-]+|contains|has-text|if|if-not|matches-[\w-]+|min-text-length|nth-ancestor|others|remove[\w-]*|shadow|style|upward|watch-attr|xpath)\(/;

/** Reads an ad blocker's `sites##selector` lines. Comments aside, every other line is counted as skipped. */
export function parseCosmeticLines(text: string): { rules: Rule[]; skipped: number } {
  const bySite = new Map<string, Set<string>>();
  let skipped = 0;
  for (const line of text.split(/[\r\n]+/).map((untrimmed) => untrimmed.trim())) {
    if (!line || COMMENT.test(line)) continue;
    const [, domains = '', selectors] = HIDING_LINE.exec(line) ?? [];
    // `~site` and `site.*` are no sites, so their lines are skipped whole: half of one would delete too much.
    const sites = (domains.match(/[^,\s]+/g) ?? [ALL_SITES]).map(parseSite);
    if (!selectors || BEYOND_CSS.test(selectors) || !sites.every((site) => site !== undefined)) {
      skipped++;
      continue;
    }
    for (const site of sites) {
      const known = bySite.get(site) ?? new Set();
      for (const selector of splitSelectors(selectors)) known.add(selector);
      bySite.set(site, known);
    }
  }
  return { rules: Array.from(bySite, ([site, selectors]) => ({ site, delete: [...selectors] })), skipped };
}
