import { makeElement } from '../../extract/make-element.ts';

/** The elements are made in a document of their own, in which nothing loads. */
const INERT = document.implementation.createHTMLDocument();

export const make = makeElement.bind(null, INERT);

/** Text with its line breaks as elements, which every format keeps. */
export function linesOf(text: string): (Node | string)[] {
  return text
    .trim()
    .split('\n')
    .flatMap((line, index) => (index > 0 ? [make('br', {}), line] : [line]));
}
