import { makeElement } from '../../extract/make-element.ts';
import type { Meaning } from './style-of.ts';

const BULLETS = /^(none|disc|circle|square|disclosure-.*|".*)$/s;
const TYPES: Record<string, string> = {
  'lower-alpha': 'a',
  'lower-latin': 'a',
  'upper-alpha': 'A',
  'upper-latin': 'A',
  'lower-roman': 'i',
  'upper-roman': 'I',
};

/** A text may refer to item (b) of a list, so a list that its style counts becomes an `ol` of the same type. */
export const listMarkers: Meaning = (list, styleOf) => {
  const item = list.matches('ol, ul') ? list.querySelector(':scope > li') : null;
  const marker = item ? styleOf(item).listStyleType : 'none';
  if (BULLETS.test(marker)) return [];
  const countAsShown = (): void => {
    const counted = list.localName === 'ol' ? list : makeElement(list.ownerDocument, 'ol', {}, ...list.childNodes);
    if (counted !== list) {
      for (const attribute of list.attributes) counted.setAttributeNode(attribute.cloneNode() as Attr);
      list.replaceWith(counted);
    }
    if (Object.hasOwn(TYPES, marker)) counted.setAttribute('type', TYPES[marker] ?? '');
    else counted.removeAttribute('type');
  };
  return [countAsShown];
};
