import { keepFirstNewlines } from '../../archive/html/keep-first-newlines.ts';
import { showsTextNow } from '../../archive/unseen/shows-text.ts';
import { anchorAll, type Anchored } from '../../marks/anchor.ts';
import { readPageText } from '../../marks/page-text.ts';
import type { Archive, Format } from '../../model/archive/archive.ts';
import { traitsOf } from '../../model/archive/format-traits.ts';
import type { Marks } from '../../model/marks/marks.ts';
import { FLOWING } from './flowing-notes.ts';
import { LAID_OUT } from './laid-out-notes.ts';
import { IN_ENGLISH, type MarkWords } from './mark-words.ts';
import { wrapHighlights } from './wrap-highlights.ts';

/** An archive with its highlights as `<mark>` and its notes written in, for the writer of this format. Needs a DOM. */
export function withMarks(archive: Archive, marks: Marks, format: Format, words: MarkWords = IN_ENGLISH): Archive {
  const page = new DOMParser().parseFromString(archive.html, 'text/html');
  // An image or form named "body" or "querySelector" would hide that property of the document.
  const find = (selector: string): HTMLElement | null =>
    Document.prototype.querySelector.call<Document, [string], HTMLElement | null>(page, selector);
  const [root, body] = [find('html'), find('body')];
  if (!root || !body) return archive;
  const notes = traitsOf(format).marks === 'laid-out' ? LAID_OUT : FLOWING;
  const text = readPageText(page);
  const anchored: Anchored[] = anchorAll(text, marks.highlights, showsTextNow());
  // In reverse, because each note is inserted directly after its paragraph, in front of the notes already there.
  for (const [highlight, mark] of [...wrapHighlights(text, anchored)].reverse())
    if (highlight.note.trim()) notes.addNote(mark, highlight, words);
  notes.addList(body, { notes: marks.notes, anchored, text }, words);
  keepFirstNewlines(root);
  return { ...archive, html: archive.html.slice(0, archive.html.indexOf('<html')) + root.outerHTML };
}
