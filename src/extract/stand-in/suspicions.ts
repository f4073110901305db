/** The signs that a page is a stand-in, each with how much it proves. */
import type { StandIn } from '../../model/archive/problem.ts';
import { totalLength } from '../article/prose.ts';
import {
  type Answer,
  BARE,
  isAlone,
  isClause,
  isHeadline,
  isPromised,
  lacksPromisedTitle,
  NOTICE,
  says,
  SHORT_TEASER,
  targetOf,
  wordsOf,
} from './answer.ts';
import { LONGEST_TEASER } from './outline.ts';
import { paywallSignsIn } from './paywall-signs.ts';
import { hasLoneCaptcha, hasProductPaywall, productNoticeIn } from './products.ts';
import * as redirect from './redirect.ts';
import * as wording from './wording.ts';

const SIGN_IN_FIELD = 'input[type=password], input[autocomplete~=username]';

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
const SIGNS: Sign[] = [
  product,
  signIn,
  challenge,
  parked,
  maintenance,
  paywall,
  fault,
  noticeAddress,
  frontPage,
  bareNotice,
];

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
  const hasForm = page.body.some((element) => element.matches(SIGN_IN_FIELD));
  const hasFormSomewhere = [...page.document.querySelectorAll(SIGN_IN_FIELD)].some(page.isShown);
  const isBrief = page.length <= NOTICE;
  const isSignInPage = hasFormSomewhere && redirect.isSignInAddress(url);
  if (isRedirected && (isSignInPage || (hasForm && isBrief))) return { kind, proof: 'sure' };
  if (redirect.isSignInAddress(askedFor)) return undefined;
  if (redirect.leadsElsewhere(askedFor, url)) {
    // Some ask for a name first, or offer only other sites to sign in with.
    const isBareGate = isBrief && (page.fields.length > 0 || isAlone(page) || page.length <= BARE);
    if (isSignInPage || (isBareGate && redirect.isSignInAddress(url))) return { kind, proof: 'sure' };
    if (hasFormSomewhere && redirect.returnsTo(askedFor, url)) return { kind, proof: 'sure' };
    const hasNothingElse = hasFormSomewhere && page.pictures === 0 && page.lines.length <= 1 && isAlone(page);
    if (isBrief && (hasForm || hasNothingElse) && !isPromised(answer)) return { kind, proof: 'likely' };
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
  const isAboutDomain = isNamedAfterHost && isAlone(page) && wording.DOMAIN.test(wordsOf(page).replaceAll(host, ''));
  const saysIt =
    isHeadline(wording.PARKED, page) ||
    (isNamedAfterHost && wording.PARKED.test(wordsOf(page).toLowerCase().replaceAll(host, 'domain'))) ||
    (page.length <= BARE && (isAboutDomain || (isAlone(page) && wording.PARKED.test(wordsOf(page)))));
  return saysIt ? { kind: 'parked', proof: 'likely' } : undefined;
}

function maintenance(answer: Answer): Suspicion | undefined {
  const { page, status } = answer;
  if (!says(wording.MAINTENANCE, page, NOTICE) || isPromised(answer)) return undefined;
  const kind = 'maintenance';
  const words = wordsOf(page);
  const isAboutSite = words.split('\n').some((line) => wording.MAINTENANCE.test(line) && wording.SITE.test(line));
  const isHeading = isClause(wording.MAINTENANCE, [page.headline, isAlone(page) ? page.document.title : ''], 0.8);
  const isPassing = wording.BACK_SOON.test(words);
  // A maintenance page does without the site's menus, which are down too.
  const signs = [isAboutSite, isHeading, isPassing, isAlone(page) && page.length <= BARE, lacksPromisedTitle(answer)];
  const count = signs.filter(Boolean).length;
  if (status === 503 || count >= 2) return { kind, proof: 'likely' };
  return count > 0 ? { kind, proof: 'replaced' } : undefined;
}

function paywall({ page, url, askedFor, status, role }: Answer): Suspicion | undefined {
  const kind = 'paywall';
  if (status === 402) return { kind, proof: 'sure' };
  if (page.length > LONGEST_TEASER || redirect.isOfferAddress(askedFor)) return undefined;
  if (redirect.isOfferAddress(url) && redirect.returnsTo(askedFor, url)) return { kind, proof: 'sure' };
  const { hasBox, endsInNotice, isMarkedPaid, hasOffer, hasControl } = paywallSignsIn(page, url);
  const isBare = page.length <= BARE && (page.pictures === 0 || role !== undefined);
  const isOnlyNotice = isBare && wording.PAYWALL.test(page.lines.at(-1) ?? '');
  const isOnlyOffer = isBare && hasOffer && (isMarkedPaid || role === 'further-page');
  const isWall = hasBox || isOnlyNotice || isOnlyOffer || (endsInNotice && (hasControl || isMarkedPaid));
  if (isWall && page.length <= SHORT_TEASER) return { kind, proof: 'likely' };
  return hasBox || endsInNotice || isMarkedPaid ? { kind, proof: 'lost' } : undefined;
}

function fault(answer: Answer): Suspicion | undefined {
  const { page } = answer;
  if (page.length > NOTICE || isPromised(answer)) return undefined;
  const kind = 'error';
  const phrases = [wording.STATUS, wording.FAULT];
  const isNumberAlone = /^(403|50[023])$/.test(page.headline) && page.pictures === 0;
  if (isNumberAlone || phrases.some((phrase) => isHeadline(phrase, page))) return { kind, proof: 'likely' };
  // Such as "Oops!" in any language, with the reason under it.
  const isOutcry = /^.{2,24}[!！…]$/.test(page.headline) || lacksPromisedTitle(answer);
  if (isOutcry && phrases.some((phrase) => isClause(phrase, page.lines, 0.5))) return { kind, proof: 'likely' };
  return says(wording.FAULT, page, BARE) ? { kind, proof: 'replaced' } : undefined;
}

function noticeAddress(answer: Answer): Suspicion | undefined {
  const { page, url, askedFor } = answer;
  if (!redirect.leadsElsewhere(askedFor, url) || isPromised(answer)) return undefined;
  // A price list may have moved too.
  if (redirect.isOfferAddress(url) && !redirect.isOfferAddress(askedFor))
    return { kind: 'paywall', proof: answer.role && page.length <= LONGEST_TEASER ? 'likely' : 'replaced' };
  const kind = redirect.noticeNamedBy(url);
  return kind && page.length <= NOTICE ? { kind, proof: 'likely' } : undefined;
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
