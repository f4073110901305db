import { useLayoutEffect } from 'preact/hooks';
import { paintName } from '../../marks/colours.ts';
import type { Colour } from '../../model/marks/marks.ts';
import { unfoldAround } from './unfold.ts';

export type Paint = [paint: Colour | 'chosen', ranges: Range[]][];

/** Paints ranges without touching the DOM. The document needs `PAINT_CSS`. */
export function usePainted(page: Document, paint: Paint): void {
  useLayoutEffect(() => {
    const view = page.defaultView;
    if (!view) return undefined;
    for (const [name, ranges] of paint) {
      const painted = new view.Highlight(...ranges);
      painted.priority = name === 'chosen' ? 1 : 0;
      view.CSS.highlights.set(paintName(name), painted);
    }
    return () => {
      // A frame that has been removed has no window left.
      for (const [name] of paint) page.defaultView?.CSS.highlights.delete(paintName(name));
    };
  }, [page, paint]);
}

/** Scrolls to a range, unless it can be seen already. */
export function reveal(range: Range | undefined): void {
  const element = range?.startContainer.parentElement;
  const view = element?.ownerDocument.defaultView;
  if (!range || !element || !view) return;
  unfoldAround(range.startContainer);
  element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { top, bottom } = range.getBoundingClientRect();
  const margin = view.innerHeight / 5;
  if (top < margin || bottom > view.innerHeight - margin) view.scrollBy({ top: top - 2 * margin, behavior: 'instant' });
}
