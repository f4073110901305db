import { shortened } from '../../extract/text.ts';
import type { Anchored } from '../../marks/anchor.ts';
import { INK, TINTS } from '../../marks/colours.ts';
import { lettersOf, type PageText } from '../../marks/page-text.ts';
import type { Note } from '../../model/marks/marks.ts';
import listCss from './list.css?inline';
import { linesOf, make } from './make.ts';
import type { MarkWords } from './mark-words.ts';
import type { NoteStyle } from './note-style.ts';
import { idOfHighlight } from './wrap-highlights.ts';

const LONGEST_LISTED = 140;
/** A note is inline, so it covers no text. It can wrap anywhere, so it never widens its box. */
const NOTE_STYLES = [
  'all:initial',
  'visibility:inherit',
  'box-decoration-break:clone',
  'margin-inline:4px',
  'padding:1px 6px',
  'border-radius:4px',
  'background:#fffdf5',
  `color:${INK}`,
  'font:italic 13px/1.5 system-ui,sans-serif',
  'overflow-wrap:anywhere',
  'unicode-bidi:isolate',
  'print-color-adjust:exact',
];

/** For a copy that keeps the page's own layout. `take-marks.ts` reads the list back when the file is imported. */
export const LAID_OUT: NoteStyle = {
  addNote(mark, { note, colour }) {
    const styles = [...NOTE_STYLES, `box-shadow:0 0 0 1.5px ${TINTS[colour]}`];
    const style = styles.map((declaration) => `${declaration}!important`).join(';');
    mark.after(make('stillpage-note', { role: 'note', dir: 'auto', style }, ...linesOf(note)));
  },

  /** The list floats over a corner, since many pages have no end to which a reader could scroll. */
  addList(body, { notes, anchored, text }, words) {
    const hasMore = notes.length > 0 || anchored.some(({ anchor }) => !anchor);
    const { lang, dir } = words;
    const list = make('details', { lang, dir, ...(hasMore && { open: '' }) }, make('summary', {}, words.copyMarks));
    list.append(...notes.map((note) => make('p', { dir: 'auto', ...timesOf(note) }, ...linesOf(note.text))));
    list.append(...anchored.map((highlight, place) => entryOf(highlight, place, text, words)));
    const template = make('template', { shadowrootmode: 'open' }) as HTMLTemplateElement;
    template.content.append(make('style', {}, listCss), list);
    body.append(make('stillpage-notes', {}, template));
  },
};

function entryOf({ highlight, anchor }: Anchored, place: number, text: PageText, words: MarkWords): Element {
  const { quote, colour, note } = highlight;
  const listed = anchor && !anchor.isAltered ? shortened(quote.exact, LONGEST_LISTED) : quote.exact;
  const entry = make('p', {
    dir: 'auto',
    style: `border-color:${TINTS[colour]}`,
    'data-colour': colour,
    ...timesOf(highlight),
  });
  if (listed !== quote.exact) entry.dataset.exact = quote.exact;
  // A quote's context may be from another version. A file holds no text that it does not show.
  for (const side of ['prefix', 'suffix'] as const)
    if (text.letters.includes(lettersOf(quote[side]))) entry.dataset[side] = quote[side];
  entry.append(anchor ? make('a', { href: `#${idOfHighlight(place)}` }, listed) : make('q', {}, listed));
  if (!anchor || anchor.isAltered)
    entry.append(make('small', { dir: words.dir }, anchor ? words.copyAltered : words.copyGone));
  if (note.trim()) entry.append(make('i', { dir: 'auto' }, ...linesOf(note)));
  return entry;
}

function timesOf({ added, madeOn }: Pick<Note, 'added' | 'madeOn'>): Record<string, string> {
  return { 'data-added': added, ...(madeOn && { 'data-made-on': madeOn }) };
}
