import { nextFrame } from './waits.ts';

/** Where an element is in a scroller's content, whatever its scroll offset. */
export function spanIn(scroller: Element, element: Element): { top: number; bottom: number } {
  const origin =
    (scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top) - scroller.scrollTop;
  const { top, bottom } = element.getBoundingClientRect();
  return { top: top - origin, bottom: bottom - origin };
}

export async function scrollAndWait(scroller: Element, top: number): Promise<void> {
  scroller.scrollTo({ top, behavior: 'instant' });
  // A hidden tab sends no scroll events of its own.
  if (document.hidden)
    (scroller === document.scrollingElement ? document : scroller).dispatchEvent(
      new Event('scroll', { bubbles: true }),
    );
  await nextFrame();
}
