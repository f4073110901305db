import { expect, test } from 'vitest';
import { noteOf, withEdits } from './mark-edit.ts';
import { isMarked, mergeMarks } from './marks.ts';

const day = (number) => `2026-03-0${number}T10:00:00.000Z`;
const highlight = (exact, note = '') => ({
  quote: { exact, prefix: '', suffix: '' },
  colour: 'yellow',
  note,
  added: day(1),
});

test('merging loses nothing that was written, and a second time adds nothing', () => {
  const ours = { notes: [{ text: 'Mine', added: day(1) }], highlights: [highlight('heron', 'Grey')] };
  const theirs = {
    notes: [{ text: 'Theirs', added: day(2) }],
    highlights: [highlight('heron', 'Tall'), highlight('owl')],
  };
  const merged = mergeMarks(ours, theirs);
  expect([noteOf(merged), ...merged.highlights.map(({ note }) => note)]).toEqual([
    'Mine\n\nTheirs',
    'Grey\n\nTall',
    '',
  ]);
  const edited = withEdits(merged, [
    { type: 'page-note', note: { text: `${noteOf(merged)}, read`, added: day(3) }, from: noteOf(merged) },
  ]);
  expect(mergeMarks(edited, theirs)).toEqual(edited);
});

test('a version is marked if it was the one being read, or was saved next to a mark on the live page', () => {
  const versions = [1, 2, 4, 5].map((number) => ({ meta: { savedAt: day(number) } }));
  const marked = (note) => versions.map((version) => isMarked({ notes: [note], versions }, version));
  expect(marked({ added: day(6), madeOn: day(1) })).toEqual([true, false, false, false]);
  expect(marked({ added: day(3) })).toEqual([false, true, true, false]);
});
