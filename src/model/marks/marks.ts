/** What a user writes on a page. Marks belong to the page, so that they follow it from one version to the next. */
import * as v from 'valibot';
import type { Format } from '../archive/archive.ts';
import { traitsOf } from '../archive/format-traits.ts';
import { TimeSchema } from '../time.ts';

/** The highlighter's element in a page, which a copy leaves out. */
export const HIGHLIGHTER_TAG = 'stillpage-highlighter';

export const COLOURS = ['yellow', 'green', 'blue', 'pink'] as const;
export type Colour = (typeof COLOURS)[number];

const MADE = {
  added: TimeSchema,
  /** The `savedAt` of the version that was being read. Absent for a mark from the live page or from an import. */
  madeOn: v.optional(TimeSchema),
};

export const NoteSchema = v.object({ text: v.string(), ...MADE });

export type Note = v.InferOutput<typeof NoteSchema>;

/** A passage, with the text just before and after it. */
const QuoteSchema = v.object({ exact: v.string(), prefix: v.string(), suffix: v.string() });

export type Quote = v.InferOutput<typeof QuoteSchema>;

export const HighlightSchema = v.object({ quote: QuoteSchema, colour: v.picklist(COLOURS), note: v.string(), ...MADE });

export type Highlight = v.InferOutput<typeof HighlightSchema>;

export const MarksSchema = v.object({ notes: v.array(NoteSchema), highlights: v.optional(v.array(HighlightSchema)) });

export type Marks = v.InferOutput<typeof MarksSchema>;

/** The marks that a file is to carry. `pageId` is their page in the library, and is absent where only a tab had them. */
export const FileMarksSchema = v.object({ ...MarksSchema.entries, pageId: v.optional(v.number()) });

export type FileMarks = v.InferOutput<typeof FileMarksSchema>;

/** A page's notes are shown as one, and count as one. */
export function countMarks({ notes, highlights = [] }: Marks): number {
  return highlights.length + Math.min(notes.length, 1);
}

export function holdsMarks(format: Format): boolean {
  return traitsOf(format).marks !== 'none';
}

export function hasMarks({ notes, highlights = [] }: Marks): boolean {
  return notes.length + highlights.length > 0;
}

/** The notes and the highlighted words, one on each line. */
export function markedText({ notes, highlights = [] }: Marks): string {
  return [...notes.map(({ text }) => text), ...highlights.flatMap(({ quote, note }) => [quote.exact, note])].join('\n');
}

/** A page has one highlight for each quote. */
export function keyOf({ quote }: Pick<Highlight, 'quote'>): string {
  return JSON.stringify([quote.prefix, quote.exact, quote.suffix]);
}

/** The marks of both sides, merged. Nothing that was written on either side is lost. */
export function mergeMarks(ours: Marks, theirs: Marks): Required<Marks> {
  const notes = theirs.notes.filter((note) => !ours.notes.some(({ text }) => text.includes(note.text)));
  const highlights = new Map<string, Highlight>();
  for (const highlight of [...(ours.highlights ?? []), ...(theirs.highlights ?? [])]) {
    const known = highlights.get(keyOf(highlight)) ?? highlight;
    const note = known.note.includes(highlight.note) ? known.note : `${known.note}\n\n${highlight.note}`.trim();
    highlights.set(keyOf(highlight), { ...known, note });
  }
  return { notes: [...ours.notes, ...notes], highlights: [...highlights.values()] };
}

interface Saved {
  meta: { savedAt: string };
}

/** Whether a mark was made on this version. One from the live page counts for the versions on either side of it. */
export function isMarked(page: Marks & { versions: Saved[] }, { meta }: Saved): boolean {
  const times = page.versions.map((version) => version.meta.savedAt);
  return [...page.notes, ...(page.highlights ?? [])].some(({ added, madeOn }) => {
    if (madeOn) return madeOn === meta.savedAt;
    return [times.findLast((time) => time < added), times.find((time) => time >= added)].includes(meta.savedAt);
  });
}
