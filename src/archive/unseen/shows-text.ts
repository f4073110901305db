import { drawnAround, drawnParent } from '../drawn-parent.ts';
import { concealmentOfOwnText } from './concealed-parts.ts';
import { concealmentOfBox, concealmentOfPlace, isInvisible } from './concealment.ts';

/** In a copy that is not laid out, what may be folded away. */
const FOLDED = '[hidden], [data-sp-panel], details:not([open]) > :not(summary)';

/** Gives a test for whether a text shows in its document now. It remembers ancestors, so it serves for one moment. */
export function showsTextNow(): (text: Text) => boolean {
  const known = new Map<Element, boolean>();
  const showsBox = (element: Element | null): boolean => {
    if (!element) return true;
    const style = getComputedStyle(element);
    const shows =
      known.get(element) ?? (showsBox(drawnParent(element)) && !concealmentOfBox(style) && !concealmentOfPlace(style));
    known.set(element, shows);
    return shows;
  };
  return ({ parentElement: holder, ownerDocument }) => {
    if (!holder) return true;
    if (!ownerDocument.defaultView) return !holder.closest(FOLDED);
    const style = getComputedStyle(holder);
    if (!showsBox(holder) || isInvisible(style) || holder.closest('details:not([open]) > :not(summary)')) return false;
    // Clear letters that are placed one by one are there to be selected, as over the picture of a PDF's page.
    return (
      style.position === 'absolute' ||
      !(concealmentOfOwnText(holder, style, getComputedStyle) || blendsIn(holder, style))
    );
  };
}

function blendsIn(holder: Element, { color }: CSSStyleDeclaration): boolean {
  for (const element of drawnAround(holder)) {
    const { backgroundColor, backgroundImage, position } = getComputedStyle(element);
    if (backgroundImage !== 'none' || position !== 'static') return false;
    if (backgroundColor !== 'rgba(0, 0, 0, 0)') return backgroundColor === color;
  }
  return color === 'rgb(255, 255, 255)' && getComputedStyle(holder).colorScheme === 'normal';
}
