import * as v from 'valibot';
import { type Highlight, HighlightSchema, keyOf, type Marks, mergeMarks, NoteSchema } from './marks.ts';
import { mergeText } from './merge-text.ts';

/**
 * One change, which names only what it changes, so that two views of a page do not undo each other's work. `from` is the
 * note as the view showed it.
 */
export const MarkEditSchema = v.variant('type', [
  v.object({ type: v.literal('add'), highlight: HighlightSchema }),
  v.object({ type: v.literal('colour'), ...v.pick(HighlightSchema, ['quote', 'colour']).entries }),
  // The rest of the highlight is used only to bring it back, if another view has removed it.
  v.object({ type: v.literal('highlight-note'), highlight: HighlightSchema, from: v.string() }),
  v.object({ type: v.literal('remove'), quote: HighlightSchema.entries.quote, from: v.string() }),
  v.object({ type: v.literal('page-note'), note: NoteSchema, from: v.string() }),
]);

export type MarkEdit = v.InferOutput<typeof MarkEditSchema>;

/** A page's notes are shown and edited as one. */
export function noteOf({ notes }: Marks): string {
  return notes.map(({ text }) => text).join('\n\n');
}

export function withEdits({ notes, highlights }: Marks, edits: MarkEdit[]): Marks {
  return edits.reduce(withEdit, { notes, highlights });
}

function withEdit(marks: Marks, edit: MarkEdit): Marks {
  const { notes, highlights = [] } = marks;
  if (edit.type === 'page-note') {
    const text = mergeText(edit.from, noteOf(marks), edit.note.text);
    return { highlights, notes: text.trim() ? [{ ...(notes[0] ?? edit.note), text }] : [] };
  }
  const key = keyOf('highlight' in edit ? edit.highlight : edit);
  const place = highlights.findIndex((highlight) => keyOf(highlight) === key);
  const known = highlights[place];
  if (known) return { notes, highlights: highlights.toSpliced(place, 1, ...edited(known, edit)) };
  return { notes, highlights: 'highlight' in edit ? [...highlights, edit.highlight] : highlights };
}

/** What takes a highlight's place: itself with the edit, or nothing. */
function edited(known: Highlight, edit: Exclude<MarkEdit, { type: 'page-note' }>): Highlight[] {
  if (edit.type === 'colour') return [{ ...known, colour: edit.colour }];
  // It stays if its note has words that the remover did not see.
  if (edit.type === 'remove') return edit.from.includes(known.note.trim()) ? [] : [known];
  if (edit.type === 'highlight-note')
    return [{ ...known, note: mergeText(edit.from, known.note, edit.highlight.note) }];
  const recoloured = { ...known, colour: edit.highlight.colour };
  return mergeMarks({ notes: [], highlights: [recoloured] }, { notes: [], highlights: [edit.highlight] }).highlights;
}
