/** Noise is what differs between two loads of an unchanged page, such as an advert. Comparisons ignore it. */
import { hasMoment } from './clocks.ts';
import { isMostlyLinks, labelledBoxes, lengthOf, LONGEST_ADVERT } from './labelled-boxes.ts';

const FURNITURE = 'nav, footer:not(article *, main *), [role=navigation], [role=contentinfo], [role=timer]';
const SIDEBAR = 'aside, [role=complementary]';
const ADVERT_NAME =
  /\b(ads?|adverts?|advertis\w*|adsbygoogle|ad(slot|box|unit)|dfp|sponsor\w*|promo|outbrain|taboola)\b/;
/** A shop has a promo price, and a small ad a description. */
const CONTENT_NAME = /\b(price|description|details?|free)\b/;
const MENU_NAME = /\b(menu|nav|navbar|navigation|sidebar|related|recommended|trending|popular|most ?(read|viewed))\b/;
const CLOCK_NAME = /\b(clock|timestamp|now|today|(current|server|local) (time|date))\b/;
const COUNTER_NAME =
  /\b(countdown|timer|views|viewers|visitors|visits|hits|likes|shares|(view|visit|visitor|hit|like|share|comments?) ?count\w*)\b/;
const TOKEN_NAME = /\b(csrf|nonce|(session|request|trace) (id|token))\b/;
const LONGEST_LIVE_FIGURE = 60;
const PICTURE_FILE = /\.(avif|gif|jpe?g|png|svg|webp)($|\?)/i;

/** `frame` is the body of what the element frames. */
type Test = (element: Element, frame: Element | undefined) => boolean;

/** Gives a test for this page's menus, sidebars, adverts, clocks and counters. */
export function noiseDetector(page: Document, host: string | undefined): Test {
  const labelled = labelledBoxes(page);
  return (element, frame) =>
    (labelled.has(element) || isAside(element, frame, host)) &&
    !element.querySelector('h1, main, article:has(> p + p)');
}

/** A name alone is not believed: a restaurant has a menu, and a shop sells clocks. */
function isAside(element: Element, frame: Element | undefined, host: string | undefined): boolean {
  if (frame) return lengthOf(frame) <= LONGEST_ADVERT;
  if (element.localName === 'img' && leadsElsewhere(element.closest('a[href]'), host)) return true;
  const name = nameOf(element);
  if (ADVERT_NAME.test(name) && !CONTENT_NAME.test(name)) return lengthOf(element) <= LONGEST_ADVERT;
  if (MENU_NAME.test(name) && isMostlyLinks(element)) return true;
  if (isLiveFigure(element, name)) return true;
  return element.matches(SIDEBAR) ? !isPartOfContent(element) : element.matches(FURNITURE);
}

/** The display of a clock or a counter. A table's row for today is that day's data. */
function isLiveFigure(element: Element, name: string): boolean {
  const isShort = (): boolean => lengthOf(element) <= LONGEST_LIVE_FIGURE;
  if (CLOCK_NAME.test(name) && !element.matches('tr, td, li') && isShort()) return hasMoment(element.textContent);
  if (COUNTER_NAME.test(name)) return isShort() && /\d/.test(element.textContent);
  return TOKEN_NAME.test(name) && isShort();
}

/** A note or a box of facts within the text, or the box with a product's price. */
function isPartOfContent(aside: Element): boolean {
  const isWithinText = aside.matches('article *, main:not(:has(article)) *');
  return isWithinText && !isMostlyLinks(aside);
}

/** In lower-case words, so that `topAd` and `top_ad` are both "top ad". */
function nameOf(element: Element): string {
  if (!element.hasAttributes()) return '';
  const names = ['id', 'class', 'role', 'rel'].map((attribute) => element.getAttribute(attribute) ?? '');
  const label = element.getAttribute('aria-label') ?? '';
  // A longer label is a link's own text.
  if (label.split(' ').length <= 2) names.push(label);
  return names
    .join(' ')
    .replace(/(?<=[a-z])(?=[A-Z][a-z])|[^A-Za-z]+/g, ' ')
    .toLowerCase();
}

/** A picture that links to a larger file of itself often does so on another host. */
function leadsElsewhere(link: Element | null, host: string | undefined): boolean {
  const target = URL.parse(link?.getAttribute('href') ?? '');
  return target !== null && target.hostname !== host && !PICTURE_FILE.test(target.href);
}
