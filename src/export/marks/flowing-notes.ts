import english from '../../../_locales/en/copy.json' with { type: 'json' };
import { shortened } from '../../extract/text.ts';
import { linesOf, make } from './make.ts';
import type { NoteStyle } from './note-style.ts';
import { tinted } from './wrap-highlights.ts';

const LONGEST_REMINDER = 40;

/** For Markdown and books, which keep only what elements mean. */
export const FLOWING: NoteStyle = {
  addNote(mark, { quote, note }) {
    const paragraph = mark.closest('p, pre, h1, h2, h3, h4, h5, h6');
    if (paragraph) {
      const label = english.copyNoteOn.replace('$1', () => shortened(quote.exact, LONGEST_REMINDER));
      paragraph.after(make('blockquote', {}, make('p', {}, make('b', {}, label), ' ', ...linesOf(note))));
      return;
    }
    // A cell or a list item has no room for a block.
    const bracketed = make('i', {}, ...linesOf(`[${english.copyNote} ${note.trim()}]`));
    (mark.closest('a, code, ruby') ?? mark).after(' ', bracketed);
  },

  addList(body, pageNote, anchored) {
    const gone = anchored.flatMap(({ highlight, anchor }) => (anchor ? [] : highlight));
    if (!pageNote && gone.length === 0) return;
    const list = make('section', {}, make('hr', {}), make('h3', {}, english.copyMarks));
    if (pageNote) list.append(make('p', {}, ...linesOf(pageNote)));
    for (const { quote, colour, note } of gone) {
      const words = make('p', {}, make('mark', tinted(colour), ...linesOf(quote.exact)), ` (${english.copyGone})`);
      list.append(make('blockquote', {}, words, ...(note.trim() ? [make('p', {}, ...linesOf(note))] : [])));
    }
    body.append(list);
  },
};
