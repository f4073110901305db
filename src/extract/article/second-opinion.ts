import { BLOCKS, HEADINGS, isProse, lengthOf, linkShare, MEDIA, PARAGRAPH, proseLength } from './prose.ts';
import { HIDDEN } from './unseen.ts';

const NEVER_TEXT = `${HIDDEN}, [aria-hidden=true], .hidden, nav, form, dialog, input, select, textarea, [role=navigation], [role=dialog], [role=banner]`;
const CLUTTER =
  /(^|[^a-z])(ads?|advert\w*|author|bio|breadcrumbs?|byline|comments?|cookie|cta|date\w*|donat\w+|edit\w*|footer|like\w*|menu|meta\w*|more|nav\w*|newsletter|noprint|pag(er|ination)|promo\w*|recommend\w*|related\w*|shar(e|ing)\w*|signup|social|sponsor\w*|subscri\w+|tags?|toc|tooltip|widget|sr-only|visually-?hidden|screen-reader\w*)($|[^a-z])/i;
const SIDEBAR = '[class*=sidebar i], [id*=sidebar i]';
const NOTE = /admonition|callout|alert|note|warning|caution|tip|takeaways|correction|disclosure|infobox/i;
const TEXT_BLOCKS = `${HEADINGS}, p, section, blockquote, pre, figure, figcaption, ul, ol, li, dl, dt, dd, table, tr, td, th, details`;

/**
 * Defuddle drops what might be clutter, and with it closing paragraphs, sections with unlucky names, notes and words
 * in sentences. A copy must not lose those, so whatever looks like the text that was kept around it is kept too.
 */
export function keepMoreOf(root: Element, kept: Set<Element>): void {
  const holdsText = (box: Element): boolean => [...box.children].some((child) => kept.has(child) && isParagraph(child));
  const textBoxes = new Set([root, ...root.querySelectorAll('section, div[class]')].filter(holdsText).map(shapeOf));
  textBoxes.delete('div');
  const review = (parent: Element, withinText: boolean): void => {
    const children = [...parent.children];
    const place: Place = {
      keptShapes: new Set(children.filter((child) => kept.has(child)).map(shapeOf)),
      inSentence: [...parent.childNodes].some((node) => node instanceof Text && /\p{L}/u.test(node.data)),
      amidText: withinText || textBoxes.has(shapeOf(parent)) || holdsText(parent),
    };
    for (const child of children) {
      const above = child.previousElementSibling;
      const isAnnounced = above?.matches(HEADINGS) && kept.has(above) && child.matches(':is(ul, ol):not([class])');
      if (kept.has(child)) review(child, place.amidText);
      else if (!isClutter(child) && (isAnnounced || belongs(child, place))) keepWhole(child, kept);
    }
  };
  review(root, false);
}

interface Place {
  /** Of the siblings that were kept. */
  keptShapes: Set<string>;
  inSentence: boolean;
  /** Among the article's paragraphs, at any depth, or in a section like those that hold them. */
  amidText: boolean;
}

function isParagraph(element: Element): boolean {
  return element.matches(`p, div:not(:has(${BLOCKS}))`) && isProse(element);
}

/** The notes that kept text points to, wherever on the page they are, in the order of their marks. */
export function footnotesOf(root: Element, kept: Set<Element>): Element[] {
  const notes = new Set<Element>();
  for (const mark of root.querySelectorAll('a[href^="#"]')) {
    const isMark = mark.closest('sup') ?? mark.querySelector('sup') ?? /^\W*\d*\W*$/.test(mark.textContent);
    const target = root.ownerDocument.getElementById(mark.getAttribute('href')?.slice(1) ?? '');
    const note = target?.closest('li, p, aside, dd, div');
    const isNote = note && isMark && lengthOf(mark) > 0 && !note.contains(mark) && !note.querySelector(HEADINGS);
    if (isNote && kept.has(mark) && !kept.has(note)) notes.add(note);
  }
  for (const note of notes) keepWhole(note, kept);
  return [...notes];
}

export function keep(element: Element | null, kept: Set<Element>): void {
  for (; element && !kept.has(element); element = element.parentElement) kept.add(element);
}

export function keepWhole(element: Element, kept: Set<Element>): void {
  keep(element, kept);
  for (const child of element.children) if (!isClutter(child)) keepWhole(child, kept);
}

export function isClutter(element: Element): boolean {
  if (element.closest('pre, code, math, svg')) return element.matches(HIDDEN);
  // A section's id comes from its heading, which may well speak of comments or sharing.
  const id = element.matches(`section, ${HEADINGS}`) && !/^comments?$/.test(element.id) ? '' : element.id;
  const names = [
    element.getAttribute('class'),
    id,
    element.getAttribute('data-testid'),
    element.getAttribute('data-component'),
  ];
  return element.matches(NEVER_TEXT) || CLUTTER.test(names.join(' ').replace(/([a-z])([A-Z])/g, '$1 $2'));
}

function belongs(element: Element, { keptShapes, inSentence, amidText }: Place): boolean {
  if (!element.matches(BLOCKS) && inSentence) return !element.matches('svg');
  if (isIllustration(element) || element.matches(':is(td, th, p) img')) return true;
  // A box with a long list of links may still have paragraphs above it.
  if (linkShare(element) >= 0.5) return amidText && element.matches(SIDEBAR) && proseLength(element) >= 2 * PARAGRAPH;
  if (element.matches('[role=note]') || NOTE.test(element.getAttribute('class') ?? '')) return lengthOf(element) > 0;
  // The metadata often names the account that posted, and only this line names the writer.
  if (element.matches('p:not([class])') && /^\s*By \p{Lu}/u.test(element.textContent)) return true;
  const isAlike = keptShapes.has(shapeOf(element));
  if (!amidText) return isAlike && (element.matches(TEXT_BLOCKS) || isProse(element)) && !element.matches(SIDEBAR);
  if (
    element.matches(`pre, li, li > div, :is(p, ${HEADINGS}):not([class])`) ||
    (isAlike && element.matches(`${TEXT_BLOCKS}, div[class]`))
  )
    return true;
  // Defuddle takes pictures with one description for sizes of one picture.
  if (element.matches('img:only-of-type:not(a *)')) return true;
  const isSetPiece =
    element.querySelector('ul, ol, dl, table, pre, img') && !element.querySelector('a[href], form, button');
  if (isSetPiece) return true;
  // Books call the boxes within their text sidebars.
  if (element.matches(`ul, ol, dl, table, blockquote, aside, ${SIDEBAR}`))
    return isProse(element) && !element.querySelector('form');
  return proseLength(element) >= PARAGRAPH && linkShare(element) < 0.1 && !element.querySelector('form, button');
}

const LEAST_ILLUSTRATION_WIDTH = 200;

/** A large picture that leads to no other page. */
export function isIllustration(element: Element): boolean {
  const pictures = element.matches(MEDIA) ? [element] : [...element.querySelectorAll('img, canvas, video')];
  const leadsAway = (picture: Element): boolean =>
    /^(?!.*\.(jpe?g|png|gif|webp|avif|svg)\b)./i.test(picture.closest('a')?.getAttribute('href') ?? '');
  const isLarge = (picture: Element): boolean =>
    picture.hasAttribute('width')
      ? parseInt(picture.getAttribute('width') ?? '') >= LEAST_ILLUSTRATION_WIDTH
      : picture.closest('figure') !== null;
  return (
    pictures.length === 1 &&
    pictures.every((picture) => isLarge(picture) && !leadsAway(picture)) &&
    !element.querySelector(HEADINGS)
  );
}

export const shapeOf = (element: Element): string => [element.localName, ...element.classList].join('.');
