import { useLayoutEffect, useState } from 'preact/hooks';
import { type Exchange, MarksView } from '../../model/marks/marks-view.ts';
import type { Marks } from '../../model/marks/marks.ts';

/** A view of one page's marks, which draws its component again when they change. */
export function useMarksView(first: Marks, exchange: Exchange): MarksView {
  const [, setMarks] = useState(first);
  const [view] = useState(() => new MarksView(first, exchange, setMarks));
  useLayoutEffect(() => {
    const flush = (): void => void view.flush().catch(console.error);
    addEventListener('pagehide', flush);
    return () => removeEventListener('pagehide', flush);
  }, [view]);
  return view;
}
