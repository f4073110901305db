/** What a copy may lack because only the reader has scrolled its page. */
import { FAINTEST, visibilityNow } from '../../src/archive/check/visibility.ts';
import { drawnAround } from '../../src/archive/drawn-parent.ts';
import { namesLazySource } from '../../src/archive/images/choose-source.ts';
import { isWaitingMessage } from '../../src/extract/filling.ts';
import type { Problem } from '../../src/model/archive/problem.ts';
import { hasScripts } from '../walk/has-scripts.ts';
import { hasBlankViews } from '../walk/out-of-reach.ts';
import { isMainPane, survey } from '../walk/survey.ts';
import { awaitedElements } from './awaited-elements.ts';
import type { SeenParts } from './seen-parts.ts';

/** A smaller picture is an icon or a counter's pixel. */
const SMALLEST_PICTURE = { width: 100, height: 40 };
const ADVERT_NAME = /(^|[^a-z])(ads?|adsbygoogle|advert[a-z]*|sponsor[a-z]*|gpt|dfp)([^a-z]|$)/i;
/** So many of a page's texts are looked at, from its end. */
const LAST_TEXTS = 300;

export interface Reading {
  seen: SeenParts;
  /** An earlier copy has more than the page shows. */
  isKnownLonger: boolean;
  /** The parts that the copy has as they were in view, though the page has hidden them again. */
  remembered: Pick<Set<Element>, 'has'>;
}

/** Any script may bring more on a scroll, which is worth a note. It is a loss where something visibly waits for one. */
export function unscrolledProblem({ seen, isKnownLonger, remembered }: Reading): Problem | undefined {
  if (window !== parent || !hasScripts()) return undefined;
  const { panes, movedWithin, waiting } = survey();
  const scrollers = [document.scrollingElement ?? document.documentElement, ...panes, ...movedWithin].filter(
    ({ scrollHeight, clientHeight }) => scrollHeight > clientHeight,
  );
  if (scrollers.length === 0) return undefined;
  const main = scrollers.filter((scroller) => scroller === document.scrollingElement || isMainPane(scroller));
  const isEndSeen = main.length > 0 && main.every((scroller) => seen.hasEndOf(scroller));
  const isUnseen = (element: Element): boolean => isContent(element) && !seen.has(element);
  const isConcealed = (element: Element): boolean =>
    isOutOfView(element) && element.textContent.trim() !== '' && !remembered.has(element);
  const isLost =
    (isKnownLonger && !isEndSeen) ||
    waiting.some((element) => isConcealed(element) || (lacksAddress(element) && isUnseen(element))) ||
    clippedParts().some(isConcealed) ||
    scrollers.some((scroller) => hasBlankViews(scroller) || seen.isUnfinishedFeed(scroller)) ||
    [...placeholders(), ...waitingSigns()].some(isUnseen);
  if (isEndSeen && !isLost) return undefined;
  return { subject: 'content', reason: 'not-scrolled', weight: isLost ? 'lost' : 'note' };
}

function isOutOfView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return top > innerHeight || bottom < 0;
}

/** The place of an advert is no loss. */
function isContent(element: Element): boolean {
  const isAdvert = (box: Element | null): boolean => ADVERT_NAME.test(`${box?.id} ${box?.getAttribute('class')}`);
  return (
    element.checkVisibility() &&
    getComputedStyle(element).position !== 'fixed' &&
    ![element, element.parentElement].some(isAdvert)
  );
}

/** A picture that only a script knows the file of. One that names its file is downloaded without any scroll. */
function lacksAddress(image: Element): boolean {
  if (!(image instanceof HTMLImageElement)) return false;
  const { width, height } = image.getBoundingClientRect();
  const isLarge = width >= SMALLEST_PICTURE.width && height >= SMALLEST_PICTURE.height;
  const isBlank = image.src ? image.naturalWidth === 1 || /^data:.{0,200}$/.test(image.src) : true;
  const isNamed = image.matches('[srcset], picture > *, :has(+ noscript)') || namesLazySource(image);
  return isLarge && isBlank && !isNamed;
}

/** What the page's scripts wait to see: an empty element, or a single one at the end, such as a footer. */
function placeholders(): Element[] {
  const isEmpty = (element: Element): boolean =>
    !element.textContent.trim() && !element.matches('img, iframe, video, canvas, svg, :has(img, iframe, video, svg)');
  const isAtEnd = (element: Element): boolean =>
    element.getBoundingClientRect().bottom + scrollY > document.documentElement.scrollHeight - innerHeight;
  return awaitedElements().flatMap((matched) =>
    matched.filter((element) => isEmpty(element) || (matched.length === 1 && isAtEnd(element))),
  );
}

/** A spinner, or a line such as "Loading…" that stands where the page's own text ends. */
function waitingSigns(): Element[] {
  const signs = [...document.querySelectorAll('[aria-busy=true], [role=progressbar]:not([aria-valuenow])')];
  const last = lastTextHolders().find((holder) => !holder.closest('footer, nav, aside, a'));
  // A paragraph may end in an ellipsis too.
  return last?.matches('div, span') && isWaitingMessage(last.textContent.trim()) ? [...signs, last] : signs;
}

/** Blocks of text that take up room and are clipped to nothing, as they are before a wipe. */
function clippedParts(): Element[] {
  const visibilityOf = visibilityNow();
  return [...new Set(lastTextHolders().toArray().flatMap(drawnAround))].filter((part) => {
    const { clipPath, position } = getComputedStyle(part);
    return (
      clipPath !== 'none' && /static|relative/.test(position) && part.clientHeight > 1 && visibilityOf(part) < FAINTEST
    );
  });
}

function* lastTextHolders(): Generator<Element> {
  const texts = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
  for (let count = 0, text = texts.lastChild(); text && count < LAST_TEXTS; text = texts.previousNode()) {
    if (!text.nodeValue?.trim() || !text.parentElement?.checkVisibility()) continue;
    count++;
    yield text.parentElement;
  }
}
