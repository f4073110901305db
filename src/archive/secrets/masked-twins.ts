import { collapseSpace } from '../../extract/text.ts';
import { type Draft, select } from '../draft.ts';
import { drawnAround, drawnChildren, drawnWithin, isWithin } from '../drawn-parent.ts';
import { isSpoiler } from '../folds/standing-openers.ts';
import { boxesOf, type Parts } from '../unseen/concealed-parts.ts';
import { hasWords } from '../unseen/concealment.ts';
import { DOTS, masksIn, twinEraser } from './masks.ts';

/** In characters. A masked value and its label have fewer. */
const LONGEST_VALUE = 120;
const TEXT_ATTRIBUTES = ['title', 'aria-label', 'aria-description', 'alt', 'placeholder', 'href'];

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
  const masks = masksIn(draft, boxes);
  const unreadable = [...secrets.keys()].filter((holder) => isValue(valueOf(holder)));
  if (masks.length + unreadable.length === 0) return secrets;
  const erase = twinEraser(
    masks,
    unreadable.map(valueOf).filter(({ length }) => length >= 4),
  );

  const besideMasks = new Set([...masks.map(({ holder }) => holder), ...unreadable].flatMap(surroundingsOf));
  for (const [element, part] of concealed) {
    const text = collapseSpace(element.textContent);
    if (text.length > LONGEST_VALUE || DOTS.test(text) || element.matches('button, a, [role=button], [role=status]'))
      continue;
    const isTwin = erase(text).trim() === '' && text !== '';
    if (isTwin || (besideMasks.has(element) && isValue(text))) secrets.set(element, part);
  }
  // Dots alone, as for a PIN, tell only how long their value is.
  for (const { holder, count } of masks.filter(({ head, tail }) => head + tail === '')) {
    const beside = surroundingsOf(holder).flatMap((one) =>
      boxes.has(one) && one.textContent.length <= 2 * LONGEST_VALUE ? drawnWithin(one) : [],
    );
    for (const text of beside.flatMap((one) => drawnChildren(one)).filter(hasWords))
      text.data = text.data.replace(/[\p{L}\d]+/gu, (word) => (word.length === count && /\d/.test(word) ? '' : word));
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
  const text = valueOf(element);
  return (
    text !== '' &&
    !isSpoiler(element) &&
    ((text.split(' ').length < 5 && /\d|^\S+$/.test(text)) || /\d[\d .,-]{4}\d|@/.test(text))
  );
}

/** One token, or mostly digits. */
function isValue(text: string): boolean {
  if (text.length > LONGEST_VALUE) return false;
  const digits = text.replace(/\D/g, '').length;
  return (digits >= 3 && digits * 2 >= text.replace(/[^\p{L}\d]/gu, '').length) || /^\S{6,}$/.test(text);
}

function valueOf(holder: Element): string {
  return collapseSpace(holder.textContent) || (holder.getAttribute('value') ?? '');
}

/** A mask's element and the small boxes around it, with all that they hold. */
function surroundingsOf(holder: Element): Element[] {
  const isSmall = (box: Element): boolean =>
    box.localName !== 'body' && box.childElementCount <= 4 && box.textContent.trim().length <= 2 * LONGEST_VALUE;
  const [, parent, outer] = drawnAround(holder);
  const wrapper = [outer, parent].find(
    (box) => box && isSmall(box) && (box === parent || parent?.childElementCount === 1),
  );
  const next = holder.nextElementSibling;
  const afterOpener = next?.matches('button, a, [role=button]') ? next.nextElementSibling : null;
  const siblings = [holder.previousElementSibling, next, afterOpener].filter((sibling) => sibling !== null);
  return [...drawnWithin(wrapper ?? holder), ...siblings];
}
