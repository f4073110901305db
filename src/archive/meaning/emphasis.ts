import { HEADINGS } from '../../extract/article/prose.ts';
import { drawnAround, drawnChildren } from '../drawn-parent.ts';
import type { Meaning, StyleOf } from './style-of.ts';

interface Emphasis {
  tag: string;
  /** The elements within which it goes without saying. */
  implied: string;
  isOn: (element: Element, styleOf: StyleOf) => boolean;
}

const EMPHASES: Emphasis[] = [
  {
    tag: 'b',
    implied: `b, strong, ${HEADINGS}, th, dt, summary, button`,
    // Many sites make all their links bold.
    isOn: (element, styleOf) =>
      [element, element.closest('a')?.parentElement ?? element].every((box) => Number(styleOf(box).fontWeight) >= 600),
  },
  {
    tag: 'i',
    implied: 'i, em, cite, dfn, var, address',
    isOn: (element, styleOf) => /italic|oblique/.test(styleOf(element).fontStyle),
  },
  {
    tag: 's',
    implied: 's, del, strike',
    // The line goes through all that is within its element, though no style inherits it.
    isOn: (element, styleOf) => drawnAround(element).some((box) => styleOf(box).textDecorationLine.includes('through')),
  },
];

/** Text that is bold, italic or struck out only by its style gets the tag that says so. */
export const emphasis: Meaning = (element, styleOf) => {
  const texts = drawnChildren(element).filter((node): node is Text => node instanceof Text && /\S/.test(node.data));
  if (texts.length === 0 || element.closest('pre, code')) return [];
  const page = element.ownerDocument;
  // What all of a page has is its typeface.
  const wanted = EMPHASES.filter(
    ({ implied, isOn }) => isOn(element, styleOf) && !isOn(page.body, styleOf) && !element.closest(implied),
  );
  return wanted.flatMap(({ tag }) =>
    texts.map((text) => () => {
      const wrapper = page.createElement(tag);
      text.replaceWith(wrapper);
      wrapper.append(text);
    }),
  );
};
