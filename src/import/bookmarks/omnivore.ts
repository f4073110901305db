/** Omnivore's export has each entry's article and highlights in files beside its lists. */
import type { MarkedPassage } from '../../model/library/bookmark.ts';
import type { Entry } from './entry.ts';

/** Reads a file by its path from the list's folder, if it is there. */
type ReadBeside = (path: string) => Promise<string | undefined>;

export async function withFilesBeside(entry: Entry, read: ReadBeside): Promise<Entry> {
  if (!entry.slug) return entry;
  const article = await read(`content/${entry.slug}.html`);
  const { notes, passages } = marksIn((await read(`highlights/${entry.slug}.md`)) ?? '');
  return {
    ...entry,
    article: article?.trim() ? article : entry.article,
    notes: [...(entry.notes ?? []), ...notes],
    passages: [...(entry.passages ?? []), ...passages],
  };
}

/** A highlight is a quotation, and the paragraphs after it are its labels and its note. */
function marksIn(markdown: string): { notes: string[]; passages: MarkedPassage[] } {
  const notes: string[] = [];
  const passages: MarkedPassage[] = [];
  for (const paragraph of markdown.split(/(?:\r?\n){2,}/)) {
    const latest = passages.at(-1);
    if (paragraph.startsWith('>')) passages.push({ quote: paragraph.replace(/^(> ?)+/gm, ''), note: '' });
    else if (latest) latest.note = `${latest.note}\n\n${paragraph}`.trim();
    else notes.push(paragraph);
  }
  return { notes, passages };
}
