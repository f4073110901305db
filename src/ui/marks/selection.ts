import { showsTextNow } from '../../archive/unseen/shows-text.ts';
import { quoteOf } from '../../marks/anchor.ts';
import { readPageText, type ShadowOf, shownPartOf, spanOf } from '../../marks/page-text.ts';
import type { Quote } from '../../model/marks/marks.ts';

/** Only the text that shows, since a quote goes into files. The page is read afresh, as it may have just changed. */
export function selectedQuote(page: Document, shadowOf?: ShadowOf): Quote | undefined {
  const text = shownPartOf(readPageText(page, shadowOf), showsTextNow());
  const [range] = page.getSelection()?.getComposedRanges({ shadowRoots: text.shadowRoots }) ?? [];
  const span = range && spanOf(text, range);
  return span && span.end > span.start ? quoteOf(text, span) : undefined;
}

/** Where the selection's last line is, in the window of this script. Nothing while the user is typing. */
export function selectionEnd(page: Document, shadowRoots: ShadowRoot[]): DOMRect | undefined {
  const [selected] = page.getSelection()?.getComposedRanges({ shadowRoots }) ?? [];
  if (!selected || selected.collapsed || isTyping(page)) return undefined;
  const range = page.createRange();
  range.setStart(selected.startContainer, selected.startOffset);
  range.setEnd(selected.endContainer, selected.endOffset);
  const last = [...range.getClientRects()].findLast(({ width }) => width > 0);
  if (!last || !range.toString().trim()) return undefined;
  const frame = page === document ? undefined : page.defaultView?.frameElement?.getBoundingClientRect();
  return new DOMRect(last.x + (frame?.x ?? 0), last.y + (frame?.y ?? 0), last.width, last.height);
}

function isTyping({ activeElement }: DocumentOrShadowRoot): boolean {
  if (activeElement?.shadowRoot?.activeElement) return isTyping(activeElement.shadowRoot);
  return activeElement?.matches('input, textarea, select, :read-write') ?? false;
}
