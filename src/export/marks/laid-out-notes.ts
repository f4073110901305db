import english from '../../../_locales/en/copy.json' with { type: 'json' };
import { shortened } from '../../extract/text.ts';
import type { Anchored } from '../../marks/anchor.ts';
import { INK, TINTS } from '../../marks/colours.ts';
import listCss from './list.css?inline';
import { linesOf, make } from './make.ts';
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

/** For a copy that keeps the page's own layout. */
export const LAID_OUT: NoteStyle = {
  addNote(mark, { note, colour }) {
    const styles = [...NOTE_STYLES, `box-shadow:0 0 0 1.5px ${TINTS[colour]}`];
    const style = styles.map((declaration) => `${declaration}!important`).join(';');
    mark.after(make('stillpage-note', { role: 'note', dir: 'auto', style }, ...linesOf(note)));
  },

  /** The list floats over a corner, since many pages have no end to which a reader could scroll. */
  addList(body, pageNote, anchored) {
    const hasMore = pageNote !== '' || anchored.some(({ anchor }) => !anchor);
    const list = make('details', hasMore ? { open: '' } : {}, make('summary', {}, english.copyMarks));
    if (pageNote) list.append(make('p', { dir: 'auto' }, ...linesOf(pageNote)));
    list.append(...anchored.map(entryOf));
    const template = make('template', { shadowrootmode: 'open' }) as HTMLTemplateElement;
    template.content.append(make('style', {}, listCss), list);
    body.append(make('stillpage-notes', {}, template));
  },
};

function entryOf({ highlight: { quote, colour, note }, anchor }: Anchored, place: number): Element {
  const words = anchor && !anchor.isAltered ? shortened(quote.exact, LONGEST_LISTED) : quote.exact;
  const entry = make('p', { dir: 'auto', style: `border-color:${TINTS[colour]}` });
  entry.append(anchor ? make('a', { href: `#${idOfHighlight(place)}` }, words) : make('q', {}, words));
  if (!anchor || anchor.isAltered) entry.append(make('small', {}, anchor ? english.copyAltered : english.copyGone));
  if (note.trim()) entry.append(make('i', {}, ...linesOf(note)));
  return entry;
}
