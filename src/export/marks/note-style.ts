import type { Anchored } from '../../marks/anchor.ts';
import type { Highlight } from '../../model/marks/marks.ts';

/** How a kind of file shows notes. */
export interface NoteStyle {
  /** `mark` is the last one of the highlight. */
  addNote(mark: Element, highlight: Highlight): void;
  /** Shows the page's own note, and the highlights whose text is not in this version. */
  addList(body: Element, pageNote: string, anchored: Anchored[]): void;
}
