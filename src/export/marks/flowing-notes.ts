import { shortened } from '../../extract/text.ts';
import { noteOf } from '../../model/marks/mark-edit.ts';
import { linesOf, make } from './make.ts';
import type { NoteStyle } from './note-style.ts';
import { tinted } from './wrap-highlights.ts';

const LONGEST_REMINDER = 40;

/** For Markdown and books, which keep only what elements mean. */
export const FLOWING: NoteStyle = {
  addNote(mark, { quote, note }, words) {
    const paragraph = mark.closest('p, pre, h1, h2, h3, h4, h5, h6');
    if (paragraph) {
      const label = words.copyNoteOn.replace('$1', () => shortened(quote.exact, LONGEST_REMINDER));
      paragraph.after(make('blockquote', {}, make('p', {}, make('b', {}, label), ' ', ...linesOf(note))));
      return;
    }
    // A cell or a list item has no room for a block.
    const bracketed = make('i', {}, ...linesOf(`[${words.copyNote} ${note.trim()}]`));
    (mark.closest('a, code, ruby') ?? mark).after(' ', bracketed);
  },

  addList(body, { notes, anchored }, words) {
    const pageNote = noteOf({ notes });
    const gone = anchored.flatMap(({ highlight, anchor }) => (anchor ? [] : highlight));
    if (!pageNote && gone.length === 0) return;
    const list = make('section', {}, make('hr', {}), make('h3', {}, words.copyMarks));
    if (pageNote) list.append(make('p', {}, ...linesOf(pageNote)));
    for (const { quote, colour, note } of gone) {
      const passage = make('p', {}, make('mark', tinted(colour), ...linesOf(quote.exact)), ` (${words.copyGone})`);
      list.append(make('blockquote', {}, passage, ...(note.trim() ? [make('p', {}, ...linesOf(note))] : [])));
    }
    body.append(list);
  },
};
