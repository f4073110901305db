/** Omnivore's export has each entry's article and highlights in files beside its lists. */
import type { MarkedPassage } from '../../model/library/bookmark.ts';
import { folderIn } from '../folder.ts';
import type { Content, FileLocation } from '../importer.ts';
import type { Entry } from './entry.ts';

export async function withFilesBeside(listed: Entry[], { folder, path }: FileLocation): Promise<Content> {
  const parts: string[] = [];
  async function read(name: string): Promise<string> {
    const part = folderIn(path) + name;
    // One that cannot be read is refused in its own turn, and costs only itself.
    const file = await folder
      .get(part)
      ?.read()
      .catch(() => undefined);
    if (file) parts.push(part);
    return file?.text() ?? '';
  }
  const entries: Entry[] = [];
  for (const entry of listed) entries.push(entry.slug ? await completed(entry, read) : entry);
  return { entries, parts };
}

async function completed(entry: Entry, read: (name: string) => Promise<string>): Promise<Entry> {
  const article = await read(`content/${entry.slug}.html`);
  const { notes, passages } = marksIn(await read(`highlights/${entry.slug}.md`));
  return {
    ...entry,
    article: article.trim() ? article : entry.article,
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
