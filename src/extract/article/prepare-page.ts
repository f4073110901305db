import { revealFormulas } from './formulas.ts';
import { otherStoriesIn } from './other-stories.ts';
import { unfold } from './unseen.ts';

/** Brings a page into the state in which its blocks are scored. Other stories stay where a rule chooses the content. */
export function preparePage(document: Document, { keepsOtherStories = false } = {}): void {
  revealFormulas(document.body);
  unfold(document);
  if (!keepsOtherStories) for (const other of otherStoriesIn(document)) other.remove();
}
