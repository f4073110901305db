import { collapseSpace } from '../../extract/text.ts';
import { type Draft, rootsOf, select } from '../draft.ts';
import { drawnAround, drawnChildren, drawnWithin, isWithin } from '../drawn-parent.ts';
import { isSpoiler } from '../folds/nearby-openers.ts';
import { boxesOf, type Parts } from '../unseen/concealed-parts.ts';
import { hasWords } from '../unseen/concealment.ts';

const DOTS = /[•●∙*]{2,}(?:[ .-]?[•●∙*]+)*|(?<!\p{L})[xX]{3,}(?:[ -][xX]+)*(?!\p{L})/u;
const MASKED = new RegExp(
  String.raw`(?<head>\d+[ -]|[\p{L}\d_-]{1,12})?(?<dots>${DOTS.source})(?<tail>[ -]?\d+(?: \d+)*(?![\p{L}@])|[\p{L}\d@._-]*[\p{L}\d])?`,
  'gu',
);
/** In characters. A masked value and its label have fewer. */
const LONGEST_VALUE = 120;
const TEXT_ATTRIBUTES = ['title', 'aria-label', 'aria-description', 'alt', 'placeholder', 'href'];

/** A value that the page shows masked or blurred. */
interface Mask {
  holder: Element;
  /** Finds the value in clear, where enough of it shows to tell. */
  twin?: RegExp;
}

/**
 * Takes the clear twins of masked and blurred values out of attributes and folded text. Gives the concealed parts that
 * are themselves secret, which no opener may keep.
 */
export function eraseMaskedTwins(concealed: Parts, draft: Draft): Parts {
  const secrets: Parts = new Map(
    concealed
      .entries()
      .filter(([element, { how }]) => how === 'masked' || (how === 'blurred' && isBlurredValue(element))),
  );
  const boxes = boxesOf(concealed);
  const masks = [...dottedValuesIn(draft, boxes), ...secrets.keys().flatMap(maskOfSecret)];
  if (masks.length === 0) return secrets;
  const twins = [...new Map(masks.flatMap(({ twin }) => (twin ? [[twin.source, twin] as const] : []))).values()];
  // A word that merely ends as a mask does is no twin.
  const erase = (text: string): string =>
    twins.reduce(
      (rest, twin) => rest.replace(twin, (found) => (/[\d@]/.test(found) || twin.flags === 'g' ? '' : found)),
      text,
    );

  const besideMasks = new Set(masks.flatMap(({ holder }) => surroundingsOf(holder)));
  for (const [element, part] of concealed) {
    const text = collapseSpace(element.textContent);
    if (text.length > LONGEST_VALUE || DOTS.test(text) || element.matches('button, a, [role=button], [role=status]'))
      continue;
    const isTwin = erase(text).trim() === '' && text !== '';
    if (isTwin || (besideMasks.has(element) && isValue(text))) secrets.set(element, part);
  }
  const folded = new Set([...boxes, ...select(draft, 'details:not([open]) > :not(summary)')]);
  for (const element of select(draft, '*')) {
    for (const name of TEXT_ATTRIBUTES) {
      const value = element.getAttribute(name);
      if (!value || DOTS.test(value)) continue;
      const isBeside = name !== 'href' && besideMasks.has(element) && isValue(value) && /\d/.test(value);
      const rest = isBeside ? '' : erase(value);
      if (rest !== value) element.setAttribute(name, rest);
    }
    const isFolded =
      concealed.has(element) || element.matches('details:not([open]), title:is(svg *)') || isWithin(element, folded);
    if (!isFolded || secrets.has(element) || element.localName === 'style') continue;
    for (const text of drawnChildren(element).filter(hasWords)) text.data = erase(text.data);
    if (element.matches('input[value]')) element.setAttribute('value', erase(element.getAttribute('value') ?? ''));
  }
  return secrets;
}

/** Running text and spoilers may be blurred for effect. */
function isBlurredValue(element: Element): boolean {
  const text = collapseSpace(element.textContent) || (element.getAttribute('value') ?? '');
  return text !== '' && !isSpoiler(element) && (text.split(' ').length < 5 || /\d[\d .,-]{4}\d|@/.test(text));
}

/** One token, or mostly digits. */
function isValue(text: string): boolean {
  const digits = text.replace(/\D/g, '').length;
  return (digits >= 3 && digits * 2 >= text.replace(/[^\p{L}\d]/gu, '').length) || /^\S{6,}$/.test(text);
}

function maskOfSecret(holder: Element): Mask[] {
  const text = collapseSpace(holder.textContent) || (holder.getAttribute('value') ?? '');
  const isTraced = text.length >= 4 && text.length <= LONGEST_VALUE && isValue(text);
  return isTraced ? [{ holder, twin: new RegExp(RegExp.escape(text), 'g') }] : [];
}

function dottedValuesIn(draft: Draft, concealedBoxes: Set<Element>): Mask[] {
  const holders = new Set(
    select(draft, 'input[value]').filter((input) => DOTS.test(input.getAttribute('value') ?? '')),
  );
  for (const root of rootsOf(draft)) {
    const walker = draft.document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode())
      if (node.parentElement && DOTS.test(node.nodeValue ?? '')) holders.add(node.parentElement);
  }
  const shownTextOf = (node: Node): string => {
    if (!(node instanceof Element)) return node.nodeValue ?? '';
    return concealedBoxes.has(node)
      ? ' '
      : (node.getAttribute('value') ?? '') + drawnChildren(node).map(shownTextOf).join('');
  };
  return [...holders]
    .filter((holder) => !holder.closest('style, script, pre'))
    .flatMap((holder) => {
      // The digits that show may be in an element beside the dots.
      const isOnlyDots =
        !/[\p{L}\d]/u.test(holder.textContent) && holder.parentElement && holder.parentElement.childElementCount <= 6;
      const text = collapseSpace(
        drawnChildren(isOnlyDots && holder.firstChild ? (holder.parentElement as Element) : holder)
          .map(shownTextOf)
          .join('') ||
          (holder.getAttribute('value') ?? ''),
      );
      return Array.from(text.matchAll(MASKED)).flatMap(({ groups: { head = '', dots = '', tail = '' } = {} }) => {
        const count = dots.replace(/[ .-]/g, '').length;
        const isTelling = tail.length >= 2 || head.length >= 3;
        const isMask = count >= 4 || (count === 3 && /[\d@]/.test(tail));
        return isMask ? { holder, twin: isTelling ? twinOf(head, tail) : undefined } : [];
      });
    });
}

function twinOf(head: string, tail: string): RegExp {
  const isNumber = /^[ -]?[\d ]+$/.test(tail || head);
  if (!isNumber) return new RegExp(String.raw`${RegExp.escape(head)}[\w.+-]{2,200}${RegExp.escape(tail)}`, 'gu');
  const spaced = (shown: string): string =>
    Array.from(shown.replace(/[ -]/g, ''), (sign) => RegExp.escape(sign)).join('[ -]?');
  return new RegExp(
    String.raw`${spaced(/^[A-Z\d -]+$/.test(head) ? head : '')}(?:[ -]?[A-Z\d]){3,34}[ -]?${spaced(tail)}(?!\d)`,
    'gu',
  );
}

/** A mask's element and the small boxes around it, with all that they hold. */
function surroundingsOf(holder: Element): Element[] {
  const isSmall = (box: Element): boolean =>
    box.localName !== 'body' && box.textContent.trim().length <= 2 * LONGEST_VALUE && box.childElementCount <= 4;
  const [, parent, outer] = drawnAround(holder);
  const wrapper = [outer, parent].find(
    (box) => box && isSmall(box) && (box === parent || parent?.childElementCount === 1),
  );
  const siblings = [holder.previousElementSibling, holder.nextElementSibling].filter((sibling) => sibling !== null);
  return [...drawnWithin(wrapper ?? holder), ...siblings];
}
