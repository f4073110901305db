import { collapseSpace } from '../../extract/text.ts';

/** The containers of the widely used consent services. */
const KNOWN = `#onetrust-consent-sdk, #onetrust-banner-sdk, #CybotCookiebotDialog, #CybotCookiebotDialogBodyUnderlay,
  #didomi-host, #usercentrics-root, #usercentrics-cmp-ui, .qc-cmp2-container, [id^=sp_message_container_], #truste-consent-track,
  .truste_overlay, .truste_box_overlay, #consent_blackbar, .fc-consent-root, .osano-cm-window, #iubenda-cs-banner, #cmpbox, #cmpbox2,
  #cmpwrapper, .cc-window, #cookie-law-info-bar, .cky-consent-container, .cky-overlay, .cky-modal, #cmplz-cookiebanner-container,
  #BorlabsCookieBox, #klaro, #tarteaucitronRoot, #axeptio_overlay, #termly-code-snippet-support, #cookiescript_injected, #cc-main,
  #ccc[role=region], #hs-eu-cookie-confirmation, #shopify-pc__banner, #moove_gdpr_cookie_info_bar, #coiOverlay, #lanyard_root,
  #transcend-consent-manager, .eu-cookie-compliance-banner, .widget_eu_cookie_law_widget, #wcpConsentBannerCtrl`;
const NAMED = ['cookie', 'consent', 'gdpr'].flatMap((word) =>
  ['id', 'class', 'aria-label', 'data-testid'].map((name) => `[${name}*=${word} i]`),
);
const FLOATING =
  'dialog, [role=dialog], [role=alertdialog], [aria-modal=true], [style*=fixed], .fixed, .fixed-bottom, [class*=banner i], [id*=banner i], [class*=notice i]';
const PAGE_CONTENT = 'main, article, [role=main]';
const SUBJECT =
  /cookie|ciasteczk|çerez|eväste|kakor|куки|クッキー|쿠키|ملفات تعريف الارتباط|your privacy|personal data/i;
const ANSWER =
  /^(ok(ay)?|yes|got it|close|dismiss|continue|[×✕x])\W*$|accept|agree|allow|reject|decline|understand|akzeptier|zustimm|einverstanden|verstanden|ablehnen|acept|aceit|accett|akcept|akkoord|godk|hyväksy|kabul|принять|принимаю|согла|同意|接受|동의|موافق|قبول/i;
/** Longer than this, it is a page about cookies. */
const MOST_TEXT = 5000;
const NOTICE_TEXT = 600;
const USES_COOKIES = /\b(uses?|using) cookies\b/i;
const BACKDROP = /overlay|backdrop|underlay|mask|scrim|veil/i;
const LOCK_CLASS =
  /(^|[-_])(no-?scroll|(scroll-?)?lock(ed)?|overflow-?(y-)?hidden|(modal|popup|dialog|message|banner|consent)[-_]open)($|[-_])/i;

/** The cookie banners under a root, with the veils that they draw over the page. */
export function cookieBannersIn(root: ParentNode): Element[] {
  const guessed = [...root.querySelectorAll([...NAMED, FLOATING].join())].filter(asksAboutCookies).map(withWrappers);
  const banners = [...root.querySelectorAll(KNOWN), ...guessed];
  const neighbours = banners.flatMap((banner) => [banner.previousElementSibling, banner.nextElementSibling]);
  const veils = [...neighbours, ...root.querySelectorAll(NAMED.join())]
    .filter((element) => element !== null)
    .filter(isVeil);
  return banners.length > 0 ? [...banners, ...veils] : [];
}

/** Lets the page scroll and take clicks again, which a banner stops until it is answered. */
export function unlockPage({ documentElement, body }: Document): void {
  for (const element of [documentElement, body]) {
    element.classList.remove(...[...element.classList].filter((name) => LOCK_CLASS.test(name)));
    const { style } = element;
    if (style.position === 'fixed') for (const name of ['position', 'top', 'height']) style.removeProperty(name);
    style.removeProperty('pointer-events');
    // A lock may also come from any rule in a stylesheet. `visible` on the window means that it scrolls.
    style.setProperty('overflow', 'visible', 'important');
  }
  for (const blocked of body.querySelectorAll(`:scope > [inert]`)) blocked.removeAttribute('inert');
}

function asksAboutCookies(element: Element): boolean {
  if (element.matches(`html, body, ${PAGE_CONTENT}, article *`) || element.querySelector(PAGE_CONTENT)) return false;
  const text = collapseSpace(element.textContent);
  if (text.length > MOST_TEXT || !SUBJECT.test(text) || element.querySelector('nav')) return false;
  // Its only button may be a cross drawn in CSS.
  if (text.length < NOTICE_TEXT && USES_COOKIES.test(text) && element.querySelector('button')) return true;
  const answers = element.querySelectorAll('button, a, [role=button], input[type=button], input[type=submit]');
  const labelOf = (answer: Element): string =>
    answer.getAttribute('aria-label') ??
    (collapseSpace(answer.textContent) || answer.getAttribute('value') || answer.getAttribute('title') || '');
  return Array.from(answers, labelOf).some((label) => label.length < 40 && ANSWER.test(label));
}

/** What holds nothing but the banner is part of it, and is often what covers the page. */
function withWrappers(banner: Element): Element {
  const parent = banner.parentElement;
  const isWrapper =
    parent &&
    parent.localName !== 'body' &&
    [...parent.childNodes].every(
      (node) => node === banner || (node instanceof Element ? isVeil(node) : !node.textContent?.trim()),
    );
  return isWrapper ? withWrappers(parent) : banner;
}

function isVeil(element: Element): boolean {
  return (
    !element.firstElementChild &&
    !element.textContent.trim() &&
    BACKDROP.test(`${element.id} ${element.getAttribute('class')}`)
  );
}
