/** The spellings of one address. Nothing else makes two addresses one page. */
import tidyUrlLists from 'tidy-url/data/rules.js';

/** Only TidyURL's list for all sites: those for single sites also drop what chooses a page, such as a search's words. */
const LISTED = tidyUrlLists.find(({ name }) => name === 'Global')?.rules ?? [];
/** On some sites these name a company, a news item or a record. */
const AMBIGUOUS = ['cmpid', 'ncid', 'mbid'];
/** The click ids of the large advertisers and networks that the list lacks. */
const CLICK_IDS = `
  dclid gbraid wbraid gad_source gad_campaignid srsltid _ga _gl
  msclkid twclid ttclid yclid ysclid igshid igsh li_fat_id mibextid
`
  .trim()
  .split(/\s+/);
const TRACKING = new Set([...LISTED, ...CLICK_IDS].filter((name) => !AMBIGUOUS.includes(name)));

/** An address without its tracking parameters, and without a fragment that is empty or only points out some text. */
export function withoutTracking(url: string): string {
  if (!/[?#]/.test(url)) return url;
  const [, path, query = '', fragment = ''] = /^([^?#]*)(?:\?([^#]*))?(?:#(.*?)(?::~:.*)?)?$/s.exec(url) ?? [];
  const kept = query.split('&').filter((parameter) => !isTracking(parameter.replace(/=.*/s, '')));
  return path + withPrefix('?', kept.join('&')) + withPrefix('#', fragment);
}

/** Equal for two addresses that differ only in tracking parameters, `www.`, and `http` against `https`. */
export function pageKey(url: string): string {
  return withoutTracking(url).replace(/^https?:\/\/(www\.)?/, '');
}

function isTracking(name: string): boolean {
  return name.startsWith('utm_') || TRACKING.has(name);
}

function withPrefix(prefix: string, part: string): string {
  return part && prefix + part;
}
