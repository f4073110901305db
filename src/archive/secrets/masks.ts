import { collapseSpace } from '../../extract/text.ts';
import { type Draft, select, textNodesOf } from '../draft.ts';
import { drawnChildren } from '../drawn-parent.ts';

const SIGNS = String.raw`[•●∙·*]{2,}(?:[ .-]?[•●∙·*]+)*|(?<!\p{L})[xX]{3,}(?:[ -][xX]+)*(?!\p{L})`;
const ENDING_IN = [
  'ending (?:in|with)',
  'ends in',
  'endet auf',
  'se terminant par',
  'termina(?:d[ao])? e[nm]',
  'заканчивается на',
  'تنتهي بـ',
  '尾号',
  '末尾',
  '끝자리',
];
/** An ellipsis within a key, and the words for "ending in", stand for dots too. */
const IN_WORDS = String.raw`(?<=[\w-])…(?=[a-zA-Z]*\d)|(?:${ENDING_IN.join('|')})(?= ?\d{4}(?!\d))`;
export const DOTS = new RegExp(`${SIGNS}|${IN_WORDS}`, 'u');
const MASKED = new RegExp(
  String.raw`(?<head>\d+[ -]|[\p{L}\d_-]{1,12})?(?<dots>${DOTS.source})(?<tail>[ -]?\d+(?: \d+)*(?![\p{L}@])|[\p{L}\d@._-]*[\p{L}\d])?`,
  'gu',
);
/** What a twin may look like: a long number, perhaps in groups; or a key or an address. */
const NUMBER = /(?<![\p{L}\d])[A-Z]{0,4}\d(?:[ -]?[A-Z\d]){6,40}(?![\p{Ll}_])/gu;
const TOKEN = /[\w.+@-]{6,200}/g;
/** Fewer signs than this tell nothing: `**** 24 rooms` is a hotel. */
const FEWEST_SHOWN = 3;
const SHORTEST_NUMBER = { plain: 8, inGroups: 10 };

/** A value of which a page shows only the start or the end, or nothing. */
export interface Mask {
  holder: Element;
  head: string;
  tail: string;
  /** How many dots it has. */
  count: number;
}

const compact = (text: string): string => text.replace(/[ -]/g, '');

export function masksIn(draft: Draft, concealedBoxes: ReadonlySet<Element>): Mask[] {
  const holders = new Set(
    select(draft, 'input[value]').filter((input) => DOTS.test(input.getAttribute('value') ?? '')),
  );
  for (const { data, parentElement } of textNodesOf(draft))
    if (parentElement && DOTS.test(data)) holders.add(parentElement);
  const shownIn = (element: Element): string =>
    element.localName === 'input'
      ? (element.getAttribute('value') ?? '')
      : drawnChildren(element)
          .map((child) => (child instanceof Element ? shownUnlessConcealed(child) : (child.nodeValue ?? '')))
          .join('');
  const shownUnlessConcealed = (element: Element): string => (concealedBoxes.has(element) ? ' ' : shownIn(element));

  return [...holders]
    .filter((holder) => !holder.closest('style, script, pre'))
    .flatMap((holder) => {
      const { parentElement: parent } = holder;
      // The digits that show may be in an element beside the dots.
      const isOnlyDots = !/[\p{L}\d]/u.test(shownIn(holder)) && parent !== null && parent.childElementCount <= 6;
      const found = collapseSpace(shownIn(isOnlyDots ? parent : holder)).matchAll(MASKED);
      return Array.from(found).flatMap(({ groups: { head = '', dots = '', tail = '' } = {} }) => {
        const count = dots.replace(/[ .-]/g, '').length;
        return count >= 4 || /[^•●∙·*xX .-]/.test(dots) || (count === 3 && /[\d@]/.test(tail))
          ? { holder, head: compact(head), tail: compact(tail), count }
          : [];
      });
    });
}

/** Takes out of a text each value that fits a mask, and each of the `known` ones. */
export function twinEraser(masks: Mask[], known: string[]): (text: string) => string {
  const telling = masks.filter(({ head, tail }) => head.length + tail.length >= FEWEST_SHOWN);
  // A statement may have thousands of masks, so they are looked up by their ends.
  const byEnd = Map.groupBy(telling, ({ tail }) => tail.slice(-FEWEST_SHOWN));
  const fits = (value: string): boolean =>
    [0, 1, 2, FEWEST_SHOWN]
      .flatMap((length) => byEnd.get(value.slice(value.length - length)) ?? [])
      .some(({ head, tail }) => {
        // A word may stand right before the dots, as in `Visa****4242`.
        const hasHead = value.startsWith(head) || (/\p{Ll}/u.test(head) && /^\d{3,}$/.test(tail));
        return hasHead && value.endsWith(tail) && value.length >= tail.length + FEWEST_SHOWN;
      });
  const withoutNumber = (found: string): string => {
    // The number may run on into a date or a code.
    const ends = [found.length, ...Array.from(found.matchAll(/ /g), ({ index }) => index).reverse()];
    const end = ends.find((at) => {
      const value = compact(found.slice(0, at));
      return value.length >= SHORTEST_NUMBER[value.length < at ? 'inGroups' : 'plain'] && fits(value);
    });
    return found.slice(end ?? 0);
  };
  const withoutToken = (found: string): string => {
    const value = found.replace(/\.+$/, '');
    const isKeyOrAddress = value.includes('@') || (/\d/.test(value) && /[a-z]/i.test(value));
    return isKeyOrAddress && !/-\d+$/.test(value) && fits(compact(value)) ? found.slice(value.length) : found;
  };
  const exact = known.length > 0 ? new RegExp(known.map((value) => RegExp.escape(value)).join('|'), 'g') : undefined;
  return (text) => {
    const rest = exact ? text.replace(exact, '') : text;
    return telling.length > 0 ? rest.replace(NUMBER, withoutNumber).replace(TOKEN, withoutToken) : rest;
  };
}
