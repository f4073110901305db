import type { Anchored } from '../../marks/anchor.ts';
import type { PageText } from '../../marks/page-text.ts';
import type { Highlight, Note } from '../../model/marks/marks.ts';
import type { MarkWords } from './mark-words.ts';

/** A page's marks, placed in the text of one copy. */
export interface PlacedMarks {
  notes: Note[];
  anchored: Anchored[];
  text: PageText;
}

/** How a kind of file shows notes. */
export interface NoteStyle {
  /** `mark` is the last one of the highlight. */
  addNote(mark: Element, highlight: Highlight, words: MarkWords): void;
  /** Shows the page's own notes, and the highlights whose text is not in this version. */
  addList(body: Element, marks: PlacedMarks, words: MarkWords): void;
}
