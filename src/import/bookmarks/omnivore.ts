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

/**
 * A highlight is a quotation, and the paragraphs after it are its labels and its note. A note on the whole page may
 * follow any of them, and shows only by the two more line feeds at its end.
 */
function marksIn(markdown: string): { notes: string[]; passages: MarkedPassage[] } {
  const notes: string[] = [];
  const passages: MarkedPassage[] = [];
  const stretches = markdown.replaceAll('\r\n', '\n').split(/\n{4,}|\n{2,}$/);
  for (const [place, stretch] of stretches.entries()) {
    const blocks = stretch.split(/\n{2,}(?=>)/);
    for (const [at, block] of blocks.entries()) {
      if (!block.startsWith('>')) {
        notes.push(block);
        continue;
      }
      const [quote = '', ...paragraphs] = block.split(/\n{2,}/);
      const endsWithPageNote = place < stretches.length - 1 && at === blocks.length - 1;
      if (endsWithPageNote) notes.push(paragraphs.splice(ownParagraphs(paragraphs)).join('\n\n'));
      passages.push({ quote: quote.replace(/^(> ?)+/gm, ''), note: paragraphs.join('\n\n').trim() });
    }
  }
  return { notes, passages };
}

/** How many paragraphs before a page's note are the highlight's: its labels, and the first of several others. */
function ownParagraphs(paragraphs: string[]): number {
  const labels = Number(/^#\S/.test(paragraphs[0] ?? ''));
  return paragraphs.length - labels > 1 ? labels + 1 : labels;
}
