import { elementsUnder } from '../elements/shadow-root.ts';

/** None of these needs a layout to be read. */
const PROPERTIES = `display position float visibility opacity overflow-x color background-color background-image
  border-bottom-style border-bottom-color border-top-left-radius box-shadow filter fill font-family font-size font-style
  font-weight text-align text-decoration-line text-transform list-style-type`.split(/\s+/);

/**
 * Whether a linked sheet does anything to the page; `undefined` where the document has no such link. For another
 * origin's sheet, neither the element nor its timing tells a failure from a success. So it is switched off and on again
 * within one task, which draws nothing. That is slow, and may restart animations: ask only when the file is gone.
 */
export function isSheetInUse(url: string): boolean | undefined {
  const sheets = Array.from(document.styleSheets).filter(({ href, disabled }) => href === url && !disabled);
  if (sheets.length === 0) return undefined;
  const elements = elementsUnder(document);

  function changes(measure: () => string): boolean {
    const before = measure();
    for (const sheet of sheets) sheet.disabled = true;
    try {
      return measure() !== before;
    } finally {
      for (const sheet of sheets) sheet.disabled = false;
    }
  }

  // The layout comes last, since a page that is laid out without its sheet may lose its scroll position.
  if (changes(() => [elements.map(styleOf), document.fonts.size, document.getAnimations().length].join())) return true;
  const place = { left: scrollX, top: scrollY, behavior: 'instant' } as const;
  const movesBoxes = changes(() => elements.map(boxOf).join());
  if (movesBoxes) scrollTo(place);
  return movesBoxes;
}

function styleOf(element: Element): string {
  const style = getComputedStyle(element);
  const generated = ['::before', '::after'].map((pseudo) => getComputedStyle(element, pseudo).content);
  return [...PROPERTIES.map((property) => style.getPropertyValue(property)), ...generated].join();
}

function boxOf(element: Element): string {
  const { x, y, width, height } = Element.prototype.getBoundingClientRect.call(element);
  return [x, y, width, height].join();
}
