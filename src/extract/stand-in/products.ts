/** The markup that widely used products send in the place of a page. It is the same in every language. */
import type { StandIn } from '../../model/archive/problem.ts';
import type { Outline } from './outline.ts';

/** Each is only in the product's own page, never in the script that it adds to the pages that it lets through. */
const NOTICES: [StandIn, string[]][] = [
  [
    'challenge',
    [
      // Cloudflare
      '#challenge-error-text, #challenge-running, #cf-challenge-running, .cf-browser-verification',
      'script[src*="/orchestrate/chl_page/"]',
      // DataDome, HUMAN, Imperva, Akamai, AWS, Anubis, DDoS-Guard, Fastly
      'iframe[src*="captcha-delivery.com/"], #px-captcha, iframe#main-iframe[src*="_Incapsula_Resource"]',
      '#sec-if-cpt-container, script#anubis_challenge, #ddg-captcha',
      'html:has(script[src*=".awswaf.com/"]) #challenge-container',
      'script[src*="/ddos-guard/js-challenge/"], script[src^="/_fs-ch-"][src*="/script.js"]',
      // Amazon, Google, Yandex
      'form[action*="/errors/validateCaptcha"], form#captcha-form[action=index], form[action^="/checkcaptcha"]',
    ],
  ],
  [
    'parked',
    [
      'html[data-adblockkey], script[src*="/adsense/domains/caf.js"], script[src*="/parking-lander/"]',
      ':is(script, iframe, frame):is([src*="sedoparking.com"], [src*="parkingcrew.net"], [src*="parklogic.com"])',
    ],
  ],
  // Drupal, Joomla, WordPress's plugins, Heroku
  [
    'maintenance',
    ['body.maintenance-page, body.maintenance-mode, .offline-card', 'iframe[src*="/error-pages/maintenance-mode"]'],
  ],
  // WordPress, Shopify
  ['sign-in', ['form.post-password-form, body.template-password']],
  // WordPress, Next.js, Cloudflare, Heroku
  [
    'error',
    [
      'body.error404, div.error-404, section.error-404, body#error-page, .next-error-h1, #cf-error-details',
      'iframe[src*="herokucdn.com/error-pages/"]',
    ],
  ],
];

/** Ghost, Substack, MemberPress, Paid Memberships Pro, Restrict Content, Leaky Paywall, WooCommerce. A member gets none. */
const PAYWALLS =
  '.gh-post-upgrade-cta, .paywall-title, .mepr-unauthorized-message, .pmpro_content_message, .rcp_restricted, #leaky_paywall_message, .wc-memberships-restriction-message';

const CAPTCHAS =
  'div:is(.g-recaptcha, .h-captcha, .cf-turnstile, .smart-captcha, .frc-captcha, .geetest_holder):not([data-size=invisible])';

/** For a short page. */
export function productNoticeIn({ document, isShown }: Outline): StandIn | undefined {
  const has = (selectors: string[]): boolean => [...document.querySelectorAll(selectors.join())].some(isShown);
  return NOTICES.find(([, selectors]) => has(selectors))?.[0];
}

/** After a preview of any length. A list of posts has one for each. */
export function hasProductPaywall({ document, isShown }: Outline): boolean {
  return [...document.querySelectorAll(PAYWALLS)].filter(isShown).length === 1;
}

/** One that guards no contact or comment form. */
export function hasLoneCaptcha({ elements, fields }: Outline): boolean {
  const hasPuzzle = elements.some((element) => element.matches('form img[src*=captcha i]'));
  return hasPuzzle ? fields.length === 1 : fields.length === 0 && elements.some((element) => element.matches(CAPTCHAS));
}
