import * as v from 'valibot';
import { HighlightSchema, keyOf, type Marks, NoteSchema } from './marks.ts';

/** One change, so that two windows which mark the same page do not undo each other's work. */
export const MarkEditSchema = v.variant('type', [
  v.object({ type: v.picklist(['put', 'remove']), highlight: HighlightSchema }),
  v.object({ type: v.literal('note'), note: NoteSchema }),
]);

export type MarkEdit = v.InferOutput<typeof MarkEditSchema>;

/** A page's notes are shown and edited as one. */
export function noteOf({ notes }: Marks): string {
  return notes.map(({ text }) => text).join('\n\n');
}

export function withEdit({ notes, highlights = [] }: Marks, edit: MarkEdit): Marks {
  if (edit.type === 'note') {
    const { text } = edit.note;
    return { highlights, notes: text.trim() ? [{ ...(notes[0] ?? edit.note), text }] : [] };
  }
  const place = highlights.findIndex((highlight) => keyOf(highlight) === keyOf(edit.highlight));
  const put = edit.type === 'put' ? [edit.highlight] : [];
  return { notes, highlights: highlights.toSpliced(place < 0 ? highlights.length : place, 1, ...put) };
}
