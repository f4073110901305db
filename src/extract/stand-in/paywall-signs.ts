import { proseLength } from '../article/prose.ts';
import { BARE, NOTICE, targetOf } from './answer.ts';
import type { Outline } from './outline.ts';
import { isOfferAddress, isSignInAddress } from './redirect.ts';
import { PAYWALL, SIGN_IN_WALL } from './wording.ts';

const BOX_NAME =
  /pay-?wall|regwall|piano-offer|(subscriber|members?|premium)-(only|gate|wall)|barrier|(chapter|content)-locked|locked-(chapter|content)/i;
/** A label such as "Subscribers only" stands above the whole article too. A notice is in a page's last lines. */
const LAST_LINES = 3;

interface PaywallSigns {
  /** A small box that is named as a paywall, with a control to get past it. A subscriber's text has that name too. */
  hasBox: boolean;
  endsInNotice: boolean;
  /** For search engines, and so also for a subscriber: https://schema.org/isAccessibleForFree */
  isMarkedPaid: boolean;
  /** A link to subscribe, outside the site's menus. */
  hasOffer: boolean;
  /** That, a link to sign in, or a button. */
  hasControl: boolean;
}

export function paywallSignsIn({ document, elements, body, lines, length }: Outline, url: URL): PaywallSigns {
  const linksTo = (isWanted: (target: URL) => boolean): Element[] =>
    body.filter((element) => {
      const target = targetOf(element, url);
      return target !== null && isWanted(target);
    });
  const offers = linksTo(isOfferAddress);
  const controls = [...offers, ...linksTo(isSignInAddress), ...body.filter((element) => element.matches('button'))];
  const holdsArticle = (box: Element): boolean => proseLength(box) > Math.max(BARE, Math.min(length / 2, NOTICE));
  const isBox = (box: Element): boolean =>
    ['id', 'class', 'data-testid', 'data-area'].some((name) => BOX_NAME.test(box.getAttribute(name) ?? '')) &&
    !holdsArticle(box) &&
    !box.querySelector('h1') &&
    controls.some((control) => box.contains(control));
  const ending = [...lines.slice(-LAST_LINES), ...controls.map(({ textContent }) => textContent)].join('\n');
  const data = [...document.querySelectorAll('script[type="application/ld+json"]')];
  return {
    hasBox: elements.some(isBox),
    endsInNotice: PAYWALL.test(ending) || SIGN_IN_WALL.test(ending),
    isMarkedPaid: data.some(({ textContent }) => /"isAccessibleForFree"\s*:\s*"?false/i.test(textContent)),
    hasOffer: offers.length > 0,
    hasControl: controls.length > 0,
  };
}
