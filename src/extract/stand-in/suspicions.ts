/** The signs that a page is a stand-in, each with how much it proves. */
import type { StandIn } from '../../model/archive/problem.ts';
import { orNothing } from '../../model/or-nothing.ts';
import { lettersOf } from '../article/heading.ts';
import { totalLength } from '../article/prose.ts';
import { LONGEST_TEASER, type Outline } from './outline.ts';
import { hasLoneCaptcha, hasProductPaywall, productNoticeIn } from './products.ts';
import * as redirect from './redirect.ts';
import * as wording from './wording.ts';

/** In Latin letters: a sentence or two, a notice with its small print, and the start of an article before its paywall. */
const BARE = 250;
const NOTICE = 700;
const SHORT_TEASER = 1500;
/** A site's own pages have more links than this. */
const FEW_LINKS = 3;
const PAYWALL_BOX = /pay-?wall|regwall|piano-offer|(subscriber|members?|premium)-(only|gate|wall)|locked/i;

export interface Answer {
  page: Outline;
  /** Where the request led: by HTTP, a script or a refresh. */
  url: URL;
  /** The same as `url` in a tab of the user's, which knows at most that it was redirected. */
  askedFor: URL;
  isRedirected?: boolean;
  status?: number;
  /** What a link promised: a chapter with this title, or more of an article or a chapter. */
  role?: { chapter: string; isComic: boolean } | 'further-page';
}

export interface Suspicion {
  kind: StandIn;
  /**
   * `sure` holds by itself, and `likely` unless the page said the same before. The others hold only in the place of
   * content that the page has `lost`, or lost along with its title, as when it was `replaced`.
   */
  proof: 'sure' | 'likely' | 'lost' | 'replaced';
}

type Sign = (answer: Answer) => Suspicion | undefined;

/** Those that name the kind most exactly come first. */
const SIGNS: Sign[] = [product, signIn, challenge, parked, maintenance, paywall, fault, frontPage, bareNotice];

export function suspicionsOf(answer: Answer): Suspicion[] {
  const found = SIGNS.flatMap((sign) => sign(answer) ?? []);
  const { status = 200 } = answer;
  if (status < 400) return found;
  // The status leaves no doubt, and the page may say more of the cause.
  const cause = found.find(({ kind, proof }) => ['sure', 'likely'].includes(proof) && kind !== 'front-page');
  const isMissing = status === 404 || status === 410;
  return [{ kind: cause && (!isMissing || cause.kind === 'parked') ? cause.kind : 'error', proof: 'sure' }];
}

function product({ page }: Answer): Suspicion | undefined {
  const kind = page.length <= LONGEST_TEASER ? productNoticeIn(page) : undefined;
  // WordPress has one template for all that it says instead of a page.
  if (kind === 'error' && wording.MAINTENANCE.test(page.headline)) return { kind: 'maintenance', proof: 'sure' };
  if (kind) return { kind, proof: 'sure' };
  return hasProductPaywall(page) ? { kind: 'paywall', proof: 'sure' } : undefined;
}

function signIn(answer: Answer): Suspicion | undefined {
  const { page, url, askedFor, isRedirected, status, role } = answer;
  if (page.length > LONGEST_TEASER) return undefined;
  const kind = 'sign-in';
  const hasForm = page.fields.some((field) => field.matches('[type=password], [autocomplete~=username]'));
  const isBrief = page.length <= NOTICE;
  if (isRedirected && hasForm && (isBrief || redirect.isSignInAddress(url))) return { kind, proof: 'sure' };
  if (redirect.isSignInAddress(askedFor)) return undefined;
  if (redirect.leadsElsewhere(askedFor, url)) {
    // Some ask for a name first, or offer only other sites to sign in with.
    if (redirect.isSignInAddress(url) && (isBrief || page.fields.length > 0)) return { kind, proof: 'sure' };
    if (hasForm && redirect.returnsTo(askedFor, url)) return { kind, proof: 'sure' };
    if (hasForm && isBrief && !isPromised(answer)) return { kind, proof: 'likely' };
  }
  if (!isBrief) return undefined;
  if (page.length <= BARE && wording.SIGN_IN_WALL.test(wordsOf(page))) return { kind, proof: 'likely' };
  if (!hasForm) return undefined;
  // A comic has few words, and its site may have a form on every page.
  const isAllThereIs = page.pictures === 0 && page.length <= BARE;
  const isWall = status === 401 || status === 403 || (role && (isAllThereIs || lacksPromisedTitle(answer)));
  return { kind, proof: isWall ? 'likely' : 'lost' };
}

function challenge(answer: Answer): Suspicion | undefined {
  const { page } = answer;
  if (page.length > NOTICE || isPromised(answer)) return undefined;
  const saysIt = isHeadline(wording.CHALLENGE, page) || (isAlone(page) && says(wording.CHALLENGE, page, BARE));
  return hasLoneCaptcha(page) || saysIt ? { kind: 'challenge', proof: 'likely' } : undefined;
}

function parked(answer: Answer): Suspicion | undefined {
  const { page, url, askedFor } = answer;
  if (redirect.leadsToDomainMarket(askedFor, url)) return { kind: 'parked', proof: 'sure' };
  if (page.length > SHORT_TEASER || isPromised(answer)) return undefined;
  const host = redirect.hostOf(askedFor);
  const names = `${page.document.title}\n${page.headline}`.toLowerCase();
  const isNamedAfterHost = host.includes('.') && names.includes(host);
  const saysIt =
    isHeadline(wording.PARKED, page) ||
    says(wording.PARKED, page, isNamedAfterHost ? SHORT_TEASER : BARE) ||
    (isNamedAfterHost && wording.PARKED.test(names.replaceAll(host, 'domain')));
  return saysIt ? { kind: 'parked', proof: 'likely' } : undefined;
}

function maintenance(answer: Answer): Suspicion | undefined {
  const { page, status } = answer;
  if (!says(wording.MAINTENANCE, page, NOTICE) || isPromised(answer)) return undefined;
  const kind = 'maintenance';
  const words = wordsOf(page);
  const isAboutSite = words.split('\n').some((line) => wording.MAINTENANCE.test(line) && wording.SITE.test(line));
  const isHeading = isHeadline(wording.MAINTENANCE, page, 0.8);
  const isPassing = wording.BACK_SOON.test(words);
  // A maintenance page does without the site's menus, which are down too.
  const signs = [isAboutSite, isHeading, isPassing, isAlone(page) && page.length <= BARE, lacksPromisedTitle(answer)];
  const count = signs.filter(Boolean).length;
  if (status === 503 || count >= 2) return { kind, proof: 'likely' };
  return count > 0 ? { kind, proof: 'replaced' } : undefined;
}

function paywall(answer: Answer): Suspicion | undefined {
  const { page, url, askedFor, status, role } = answer;
  const kind = 'paywall';
  if (status === 402) return { kind, proof: 'sure' };
  if (page.length > LONGEST_TEASER || redirect.isOfferAddress(askedFor)) return undefined;
  if (redirect.isOfferAddress(url) && redirect.returnsTo(askedFor, url)) return { kind, proof: 'sure' };
  const offers = page.elements.filter((element) => {
    const target = targetOf(element, url);
    return (
      element.localName === 'button' ||
      (target && (redirect.isOfferAddress(target) || redirect.isSignInAddress(target)))
    );
  });
  // A subscriber's article has the class too, but holds no offer.
  const hasBox = page.elements.some(
    (box) =>
      PAYWALL_BOX.test(namesOf(box)) && totalLength([box]) <= NOTICE && offers.some((offer) => box.contains(offer)),
  );
  // A label such as "Subscribers only" stands above the whole article too. A notice ends it.
  const ending = [...page.lines.slice(-3), ...offers.map(({ textContent }) => textContent)].join('\n');
  const saysIt = wording.PAYWALL.test(ending) || wording.SIGN_IN_WALL.test(ending);
  const links = offers.flatMap((offer) => targetOf(offer, url) ?? []).filter(redirect.isOfferAddress);
  const isMarkedPaid = [...page.document.querySelectorAll('script[type="application/ld+json"]')].some(
    ({ textContent }) => /"isAccessibleForFree"\s*:\s*"?false/i.test(textContent),
  );
  const hasOffer = links.length > 0;
  const isBare = page.length <= BARE && (page.pictures === 0 || saysIt);
  const signs = [hasBox, saysIt, isMarkedPaid, hasOffer, isBare && (saysIt || role === 'further-page')];
  if (signs.filter(Boolean).length >= 2 && page.length <= SHORT_TEASER) return { kind, proof: 'likely' };
  return hasBox || saysIt || isMarkedPaid ? { kind, proof: 'lost' } : undefined;
}

function fault(answer: Answer): Suspicion | undefined {
  const { page } = answer;
  if (page.length > NOTICE || isPromised(answer)) return undefined;
  if (isHeadline(wording.STATUS, page) || isHeadline(wording.FAULT, page)) return { kind: 'error', proof: 'likely' };
  if (!says(wording.FAULT, page, BARE)) return undefined;
  return { kind: 'error', proof: lacksPromisedTitle(answer) ? 'likely' : 'replaced' };
}

function frontPage(answer: Answer): Suspicion | undefined {
  const { page, url, askedFor } = answer;
  if (url.href === askedFor.href || !redirect.leadsElsewhere(askedFor, url) || redirect.isFrontPage(askedFor))
    return undefined;
  const kind = 'front-page';
  const isSameHost = redirect.hostOf(url) === redirect.hostOf(askedFor);
  // A short link leads to another site's front page on purpose, and so does a page that has got a site of its own.
  if (redirect.isFrontPage(url))
    return { kind, proof: isSameHost || lacksPromisedTitle(answer) ? 'likely' : 'replaced' };
  if (!isSameHost || isPromised(answer)) return undefined;
  const listed = page.elements.filter((element) => {
    const target = targetOf(element, url);
    return target && redirect.areSiblings(target, askedFor) && redirect.leadsElsewhere(url, target);
  });
  const isAbove = redirect.isAbove(url, askedFor);
  const isList = listed.length >= 2 && totalLength(listed) > page.length / 2;
  const listsIt = listed.some((link) => targetOf(link, url)?.href === askedFor.href);
  const isContents = lacksPromisedTitle(answer) ? isAbove || isList || listsIt : isAbove && isList;
  if (isContents) return { kind, proof: 'likely' };
  return isAbove ? { kind, proof: 'replaced' } : undefined;
}

/** In any language: a line or two, without the site around it. */
function bareNotice(answer: Answer): Suspicion | undefined {
  const { page, role } = answer;
  const isOnlyPictures = page.pictures > 0 && page.length === 0;
  if (page.length > BARE || !isAlone(page) || isOnlyPictures || page.fields.length > 0) return undefined;
  const mayBeComic = typeof role === 'object' && role.isComic && page.pictures > 0;
  const hasLinks = page.document.querySelector('a[href]') !== null;
  return { kind: 'notice', proof: lacksPromisedTitle(answer) && !mayBeComic && !hasLinks ? 'likely' : 'replaced' };
}

/** Whether the page is headed as its link or its address said, as an article about captchas is. */
function isPromised({ page, askedFor, role }: Answer): boolean {
  const headline = lettersOf(page.headline);
  if (typeof role === 'object' && hasTitle(page, role.chapter) && !headline) return true;
  if (typeof role === 'object' && includesName(page.headline, role.chapter)) return true;
  const step = redirect.stepsOf(askedFor).at(-1) ?? '';
  const slug = lettersOf(orNothing(() => decodeURIComponent(step)) ?? step);
  // Many a "not found" page quotes the address.
  const quotesAddress = page.headline.includes(`/${step}`);
  const isTopic =
    slug.length > 2 && headline.includes(slug) && (/^\d+$/.test(slug) || slug.length > headline.length / 2);
  return !quotesAddress && (isTopic || (headline.length > 3 && slug.includes(headline)));
}

function lacksPromisedTitle({ page, role }: Answer): boolean {
  return typeof role === 'object' && !hasTitle(page, role.chapter);
}

function hasTitle(page: Outline, title: string): boolean {
  return includesName(`${page.document.title}\n${page.headline}\n${page.lines[0] ?? ''}`, title);
}

/** A link may say "Ch. 4" for "Chapter 4: The Tide". */
function includesName(text: string, name: string): boolean {
  const numbersIn = (words: string): number[] => (words.match(/\d+/g) ?? []).map(Number);
  const [number] = numbersIn(name);
  if (number !== undefined && numbersIn(text).includes(number)) return true;
  const letters = lettersOf(name.replace(/^\W*\d+/, ''));
  return letters !== '' && lettersOf(text).includes(letters);
}

/** Whether a clause of the title or the headline is mostly this phrase, and does not only mention it. */
function isHeadline(
  phrase: RegExp,
  { document, headline, length }: Outline,
  share = length <= BARE ? 0.4 : 0.6,
): boolean {
  const clauses = `${document.title}\n${headline}`.split(/[\n|:：!！?？,，、。·•–—()]|\.(?:\s|$)| - /);
  return clauses.some((clause) => (phrase.exec(clause.trim())?.[0].length ?? -1) >= share * clause.trim().length);
}

function says(phrase: RegExp, page: Outline, longest: number): boolean {
  return page.length <= longest && phrase.test(wordsOf(page));
}

function wordsOf({ document, lines }: Outline): string {
  return [document.title, ...lines].join('\n');
}

function isAlone({ document }: Outline): boolean {
  return document.querySelectorAll('a[href]').length <= FEW_LINKS && !document.querySelector('nav');
}

function namesOf(element: Element): string {
  return ['id', 'class', 'data-testid'].map((name) => element.getAttribute(name)).join(' ');
}

function targetOf(element: Element, base: URL): URL | null {
  return element.matches('a[href]') ? URL.parse(element.getAttribute('href') ?? '', base) : null;
}
