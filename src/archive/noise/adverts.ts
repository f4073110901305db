/** Finds what a page itself marks as an advert: by a label in one of the interface's languages, or by advert markup. */
import { collapseSpace } from '../../extract/text.ts';

/** A box that has more text than this is content, whatever it is called. */
const LONGEST_ADVERT = 500;

const LABELS = {
  ar: '[إا]علان(?: ممول)?|إعلانات ممولة|محتوى (?:ممول|إعلاني)|مادة إعلانية',
  de: 'anzeige|werbung|gesponsert',
  // "Advertising" also heads a kind of job, and "Promoted" a league's winners.
  en: 'ads?|advert(?:isement)?s?|sponsored|(?:sponsored|promoted|paid) (?:content|links?|post|stories)',
  es: 'publicidad|anuncio|(?:contenido )?patrocinado',
  fr: 'publicité|(?:contenu )?sponsorisé',
  ja: '広告|スポンサーリンク|プロモーション',
  ko: '광고|스폰서 링크',
  pt: 'publicidade|anúncio|conteúdo patrocinado',
  ru: 'реклама|на правах рекламы',
  zh: '广告|廣告|赞助内容',
};
const WORDS = Object.values(LABELS).join('|');
const LABEL = new RegExp(String.raw`^[\p{P}\s]*(?:${WORDS})[\p{P}\s]*$`, 'iu');
/** As in "Sponsored: Hats, half price". "Ad-free" and "Advertising - a history" have another sign. */
const LEAD = new RegExp(String.raw`^(?:${WORDS}) ?[:：·|]`, 'iu');
/** These also mean "announcement". Their plurals head a site's own notices, and are no labels. */
const ALSO_ANNOUNCEMENT = /^([إا]علان|an[uú]ncio) ?[:：·|]/i;
const STARTS_AS_LABEL = new RegExp(String.raw`^[\p{P}\s]*(?:${WORDS})`, 'iu');

/** The browser finds these faster than each element's attributes can be read. */
const MAY_BE_MARKED = ['ad', 'Ad', 'sponsored', 'dfp', 'outbrain', 'taboola']
  .flatMap((part) => [`[class*=${part}]`, `[id*=${part}]`])
  .concat('[aria-label]', '[title]:not(a)', 'a[rel~=sponsored]')
  .join();
const MAY_NAME_ADVERT = /(?<![a-z])ad|Ad|sponsored|dfp|outbrain|taboola/;
const ADVERT_NAME = /\b(ads?|adverts?|advertisements?|adsbygoogle|ad(slot|box|unit)|dfp|sponsored|outbrain|taboola)\b/;
/** A small ad has a price and a title, and `has-ads` or `ad-free` says something of the page. */
const CONTENT_NAME = /\b(price|title|description|details?|listing|has|with|no|free|hoc)\b/;
const LINK_OR_PICTURE = 'a[href], img, iframe';
const CONTENT = 'h1, main, article:has(> p + p), [itemprop=price]';

/** The adverts of a document or shadow root. */
export function advertsIn(root: Document | ShadowRoot): Element[] {
  const boxes = Array.from(root.querySelectorAll(MAY_BE_MARKED)).filter(isMarkedAsAdvert);
  const texts = (root.ownerDocument ?? root).createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const text = node.nodeValue ?? '';
    if (text.length > LONGEST_ADVERT || !STARTS_AS_LABEL.test(text) || !node.parentElement) continue;
    if (isFirstIn(node)) boxes.push(...labelledBy(node, node.parentElement));
  }
  for (const picture of root.querySelectorAll('img[alt]'))
    if (LABEL.test(picture.getAttribute('alt') ?? '')) boxes.push(picture.closest('a') ?? picture);
  return boxes.filter(isSmall);
}

/** What a text is the label of. One that is a link, a cell or an option is an entry of the page's own list. */
function labelledBy(node: Node, holder: Element): Element[] {
  const text = node.nodeValue?.trim() ?? '';
  const label = widened(holder);
  if (LEAD.test(text)) {
    const box = lengthOf(label) <= text.length && LABEL.test(text) ? withWhatFollows(label) : [label];
    return ALSO_ANNOUNCEMENT.test(text) && !box.some(leadsOn) ? [] : box;
  }
  if (!LABEL.test(text)) return [];
  // It may just begin a sentence, in bold or before a link.
  if (lengthOf(label) > text.length)
    return node.nextSibling?.nodeName !== 'BR' && hasWords(node.nextSibling?.nextSibling) ? [] : [label];
  if (label.matches('b, strong, em, i') && hasWords(label.nextSibling)) return [];
  return holder.closest('a, button, label, option') || label.matches('li, td, th, dt, h1')
    ? []
    : withWhatFollows(label);
}

/** A label that begins a box is for what follows, up to the last link or picture. Text after that is the page's own. */
function withWhatFollows(label: Element): Element[] {
  const { parentElement: box } = label;
  if (!box || !isFirstIn(label) || !isSmall(box) || box.localName === 'article') return [label];
  const parts = Array.from(box.children);
  const last = Math.max(parts.indexOf(label) + 1, parts.findLastIndex(leadsOn));
  return last >= parts.length - 1 ? [box] : parts.slice(0, last + 1);
}

function leadsOn(element: Element): boolean {
  return element.matches(LINK_OR_PICTURE) || element.querySelector(LINK_OR_PICTURE) !== null;
}

function hasWords(node: Node | null | undefined): boolean {
  return node instanceof Text && node.data.trim() !== '';
}

/** Whether an element's own attributes call it an advert. */
function isMarkedAsAdvert(element: Element): boolean {
  const label = element.getAttribute('aria-label') ?? element.getAttribute('title');
  const isLabelled = label !== null && element.localName !== 'a' && LABEL.test(label);
  const names = `${element.getAttribute('class') ?? ''} ${element.getAttribute('id') ?? ''}`;
  const isNamed = MAY_NAME_ADVERT.test(names) && names.split(' ').some(namesAdvert);
  const isPaidLink = element.localName === 'a' && /\bsponsored\b/i.test(element.getAttribute('rel') ?? '');
  // A shop's own price may stand in a paid link within a sentence.
  return isLabelled || isNamed || (isPaidLink && isAllOfParent(element));
}

/** `topAd`, `top_ad` and `ad2` have the word "ad". A generated `css-1ad3f` has not. */
function namesAdvert(name: string): boolean {
  const words = name
    .replace(/(?<=[a-z]{3}|\bad)(?=[A-Z][a-z])|_/g, ' ')
    .replace(/(?<=\b[a-z]+)\d{1,3}\b/gi, '')
    .toLowerCase();
  return ADVERT_NAME.test(words) && !CONTENT_NAME.test(words);
}

function isSmall(box: Element): boolean {
  return lengthOf(box) <= LONGEST_ADVERT && !box.matches('html, body, main') && !box.querySelector(CONTENT);
}

function isAllOfParent(element: Element): boolean {
  return element.parentElement !== null && lengthOf(element.parentElement) === lengthOf(element);
}

/** The outermost element that has nothing else. */
function widened(element: Element): Element {
  const { parentElement: parent } = element;
  return parent?.childElementCount === 1 && isAllOfParent(element) ? widened(parent) : element;
}

function isFirstIn(node: Node): boolean {
  for (let before = node.previousSibling; before; before = before.previousSibling)
    if (before.nodeType !== Node.COMMENT_NODE && before.textContent?.trim()) return false;
  return true;
}

function lengthOf(element: Element): number {
  return collapseSpace(element.textContent).length;
}
