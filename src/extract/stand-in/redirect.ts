/** What two addresses say about a redirect from one to the other. */
import type { StandIn } from '../../model/archive/problem.ts';

const INDEX = /^(index|default|home|homepage|start|main|top)$/;
const LANGUAGE = /^([a-z]{2})([-_][a-z]{2,4})?$/;
/** A parameter that picks a page, as in `/?p=12`. */
const PICKS_PAGE = /^(p|id|page|pagename|post|article|story|title|(page|post|article|item|product|news)_?id)$/i;
const SIGN_IN =
  /(^|[^a-z])((service|user)?log[-_]?[io]n|sign[-_]?(in|on|up)|sso|oauth2?|auth(orize|enticate)?|register|anmeld(en|ung)|connexion|iniciar-sesion|entrar|accedi|inloggen|logowanie|giris)([^a-z]|$)/i;
const OFFER =
  /(^|[^a-z])(subscri(be|ptions?)|abo|abonn\w+|suscri\w+|assin(e|atura)\w*|abbona\w+|prenumer\w+|membership|paywall|plans|pricing|checkout|upgrade)([^a-z]|$)/i;
const DOMAIN_MARKETS =
  /(^|\.)(sedo|dan|afternic|hugedomains|buydomains|domainmarket|brandbucket|expireddomains|forsale\.godaddy)\.com$/;
/** Developers name these pages in English, whatever they say. */
const NOTICE_NAMES: [StandIn, RegExp][] = [
  ['error', /^((error|page)?[-_]?(40[34]|500)([-_]?(error|page))?|errors?([-_]?page)?|(page)?[-_]?not[-_]?found)$/],
  ['maintenance', /^((under|site)?[-_]?maintenance([-_]?(mode|page))?|(app_)?offline|503)$/],
  ['challenge', /^(\w*captcha|challenge|are[-_]?you[-_]?(human|a[-_]?robot))$/],
  ['parked', /^(lander|parked|suspendedpage)$/],
];

export const hostOf = ({ hostname }: URL): string => hostname.replace(/^(www|m)\./, '');

/** The steps of an address that name a page: without its language, `index` and extension. A route in the fragment counts. */
export function stepsOf({ pathname, hash }: URL): string[] {
  const route = /^#!?(\/[^?]*)/.exec(hash)?.[1] ?? '';
  const steps = `${pathname}${route}`.toLowerCase().split('/').filter(Boolean);
  return steps.map((step) => step.replace(/\.\w+$/, '')).filter((step) => !INDEX.test(step) && !isLanguage(step));
}

function isLanguage(step: string): boolean {
  const code = LANGUAGE.exec(step)?.[1];
  return (
    code !== undefined && new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(code) !== undefined
  );
}

function pageOf(url: URL): string {
  const picks = [...url.searchParams].filter(([name]) => PICKS_PAGE.test(name)).map(([, value]) => value);
  return [...stepsOf(url), ...picks].join('/');
}

/** False for another spelling, language or host of the same page. */
export function leadsElsewhere(asked: URL, reached: URL): boolean {
  return pageOf(asked) !== pageOf(reached) || (isSignInAddress(reached) && !isSignInAddress(asked));
}

/** A part of a front page, as in `/#prices`, is where a page may have moved to. */
export function isFrontPage(url: URL): boolean {
  return pageOf(url) === '' && url.hash.length <= '#/'.length;
}

export function isAbove(upper: URL, lower: URL): boolean {
  return hostOf(upper) === hostOf(lower) && pageOf(lower).startsWith(`${pageOf(upper)}/`);
}

/** Such as two chapters of a book: they differ only in their last step. */
export function areSiblings(one: URL, other: URL): boolean {
  const folderOf = (url: URL): string => `${hostOf(url)}/${pageOf(url)}`.replace(/[^/]*$/, '');
  return folderOf(one) === folderOf(other);
}

/** A long step is the headline of an article about signing in. */
export function isSignInAddress(url: URL): boolean {
  const names = [url.hostname.split('.')[0] ?? '', ...stepsOf(url), url.searchParams.get('action') ?? ''];
  return names.some((name) => name.split(/[-_]/).length <= 2 && SIGN_IN.test(name));
}

export function noticeNamedBy(url: URL): StandIn | undefined {
  const name = stepsOf(url).at(-1) ?? '';
  return NOTICE_NAMES.find(([, names]) => names.test(name))?.[0];
}

export function isOfferAddress(url: URL): boolean {
  return OFFER.test(`${url.hostname.split('.')[0]} ${url.pathname} ${url.hash}`);
}

/** Whether the second address holds the first, to come back to. */
export function returnsTo(asked: URL, reached: URL): boolean {
  return (
    asked.pathname.length > 1 && [...reached.searchParams.values()].some((value) => value.includes(asked.pathname))
  );
}

export function leadsToDomainMarket(asked: URL, reached: URL): boolean {
  return hostOf(asked) !== hostOf(reached) && DOMAIN_MARKETS.test(reached.hostname) && !isFrontPage(reached);
}
