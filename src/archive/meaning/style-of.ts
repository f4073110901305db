/** The computed style of one of the page's own elements. */
export type StyleOf = (element: Element) => CSSStyleDeclaration;

/** Finds what one element's style means. The changes that it gives are made once all styles have been read. */
export type Meaning = (element: Element, styleOf: StyleOf) => (() => void)[];
